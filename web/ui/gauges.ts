import { TICK_RATE } from "../../game/shared/weapons";
import { element, setHidden, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { button, silhouette } from "./parts";
import { words } from "./words";

const LOW_HP = 30;
/** Blindness clears over this many of its last ticks. */
const RECOVERY_TICKS = 20;

export function secondsLeft(outlook: Outlook, endTick: number): number {
  return Math.max(0, Math.ceil((endTick - outlook.time) / TICK_RATE));
}

/** The figures that are always on screen: the score and the clock, health and money, and the veils over the picture. */
export class Gauges {
  readonly #scores = [element("b.team1"), element("b.team2")];
  readonly #clock = element("span");
  readonly #living = element("small");
  readonly score: HTMLElement;
  readonly #hp = element("b");
  readonly #hpBar = element("i");
  readonly #armourBar = element("i.armour");
  readonly #money = element("span.money");
  readonly #bomb = element("span.carried", {}, silhouette("bomb"));
  readonly vitals = element(
    "div.vitals",
    { "aria-label": words.health, hidden: true },
    this.#hp,
    element("div", {}, this.#hpBar, this.#armourBar),
    this.#money,
    this.#bomb,
  );
  readonly #wounded = element("div.wounded", { hidden: true });
  readonly #blind = element("div.blind", { hidden: true });
  readonly veils = [this.#wounded, this.#blind];

  constructor(showScores: () => void) {
    this.score = button(
      "score",
      showScores,
      this.#scores[0],
      element("div", {}, this.#clock, this.#living),
      this.#scores[1],
    );
    this.score.ariaLabel = words.scores;
  }

  update(outlook: Outlook): void {
    const { eye, seat, frame } = outlook;
    const { match, self, seats } = frame;
    const seconds = match.phase === "over" ? 0 : secondsLeft(outlook, match.endTick);
    const living = (team: number): number => seats.filter((other) => other.team === team && other.alive).length;
    setText(this.#scores[0], String(match.scoreOne));
    setText(this.#scores[1], String(match.scoreTwo));
    setText(this.#clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    setText(this.#living, match.mode === "bomb" ? `${living(1)} v ${living(2)}` : words.upTo(match.scoreLimit));
    this.score.classList.toggle("urgent", match.phase === "planted" || (match.phase === "live" && seconds <= 10));
    this.#scores.forEach((score, index) => score.classList.toggle("own", seat?.team === index + 1));

    const hp = eye?.alive ? eye.hp : undefined;
    setHidden(this.vitals, hp === undefined);
    setText(this.#hp, String(hp ?? 0));
    this.#hpBar.style.width = `${hp ?? 0}%`;
    this.#armourBar.style.width = `${eye?.armour ?? 0}%`;
    this.vitals.classList.toggle("low", (hp ?? 100) <= LOW_HP);
    setText(this.#money, match.mode === "bomb" && self?.alive ? `$${seat?.money ?? 0}` : "");
    setHidden(this.#bomb, !eye?.hasBomb);
    setHidden(this.#wounded, !eye || (eye.alive && (hp ?? 100) > LOW_HP));
    setHidden(this.#blind, !eye?.blindTicks);
    if (eye?.blindTicks) this.#blind.style.opacity = String(Math.min(0.97, 0.3 + eye.blindTicks / RECOVERY_TICKS));
  }
}
