import type { GameEvent } from "../../protocol/wire/schema";
import { ATTACKERS } from "../../game/shared/objective";
import type { Shooter } from "../../game/shared/schema";
import { TICK_RATE } from "../../game/shared/weapons";
import { element, setHidden, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { secondsLeft } from "./gauges";
import { words } from "./words";

type Lines = readonly [title: string, detail?: string];

const BRIEF_MS = 2800;

/** The one thing that the player most needs to know just now. */
export class Banner {
  readonly #title = element("h2");
  readonly #detail = element("p");
  readonly root = element("div.banner", { role: "status", hidden: true }, this.#title, this.#detail);
  #brief: { lines: Lines; untilMs: number } | undefined;
  #killer: string | undefined;

  /** Shows something for a moment, unless there is something more pressing. */
  flash(lines: Lines, nowMs: number, durationMs = BRIEF_MS): void {
    this.#brief = { lines, untilMs: nowMs + durationMs };
  }

  onKill({ killer, victim }: GameEvent<Shooter, "kill">, outlook: Outlook, nowMs: number): void {
    const { seatId, match } = outlook.frame;
    if (killer === seatId) this.flash(["", words.youGot(outlook.seatOf(victim)?.name ?? "")], nowMs, BRIEF_MS / 2);
    if (victim !== seatId) return;
    this.#killer = outlook.seatOf(killer)?.name;
    if (match.mode === "bomb") this.flash([this.#death()], nowMs);
  }

  update(outlook: Outlook, nowMs: number): void {
    const brief = this.#brief && nowMs < this.#brief.untilMs ? this.#brief.lines : undefined;
    const [title, detail = ""] = this.#pressing(outlook) ?? brief ?? watching(outlook) ?? [""];
    setHidden(this.root, title === "" && detail === "");
    setText(this.#title, title);
    setText(this.#detail, detail);
  }

  #death(): string {
    return this.#killer === undefined ? words.died : words.killedBy(this.#killer);
  }

  #pressing(outlook: Outlook): Lines | undefined {
    const { match, self } = outlook.frame;
    const team = outlook.seat?.team ?? 0;
    if (match.phase === "over") return [verdict(outlook), words.nextMatch(secondsLeft(outlook, match.endTick))];
    if (match.phase === "roundOver") {
      const title =
        team === 0
          ? words.teamWins(words.teams[match.winner])
          : team === match.winner
            ? words.roundWon
            : words.roundLost;
      return [title, words.reasons[match.reason]];
    }
    if (match.phase === "freeze") {
      const title = match.round === match.scoreLimit ? words.halfTime : words.round(match.round);
      const sites = outlook.frame.world.sites.map(({ name }) => name);
      if (team === 0) return [title];
      if (sites.length === 0) return [title, words.eliminate];
      return [title, (self?.hasBomb ? words.youHaveBomb : team === ATTACKERS ? words.attack : words.defend)(sites)];
    }
    if (match.mode === "deathmatch" && self?.alive === false) {
      return [this.#death(), words.backIn(Math.max(1, secondsLeft(outlook, outlook.seat?.respawnTick ?? 0)))];
    }
    return undefined;
  }
}

export function verdict({ frame: { match }, seat }: Outlook): string {
  if (match.winner === 0) return words.draw;
  return !seat?.team
    ? words.teamWins(words.teams[match.winner])
    : seat.team === match.winner
      ? words.victory
      : words.defeat;
}

function watching(outlook: Outlook): Lines | undefined {
  const { seat, frame, eye } = outlook;
  if (frame.self?.alive) return undefined;
  const watched = eye && outlook.seatOf(seat?.watching ?? 0);
  const behind = seat?.behindTicks ? words.delayed(seat.behindTicks / TICK_RATE) : undefined;
  const late = seat?.team && !frame.self ? words.nextRound : undefined;
  return ["", [watched && words.watching(watched.name), behind, late].filter(Boolean).join(" · ")];
}
