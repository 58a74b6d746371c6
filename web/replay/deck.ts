import { element, onPress, setText } from "../kit/dom";
import type { ShooterSeat } from "../types";
import { nameOf } from "../ui/parts";
import type { Kill } from "./film";
import { replayGlyph, type ReplayGlyph } from "./glyphs";
import type { Playback } from "./playback";
import { Timeline } from "./timeline";
import { replayWords } from "./words";

const SKIP_SECONDS = 5;

export interface Views {
  /** Whose point of view is chosen, or 0 for the free camera. */
  readonly seatId: number;
  watch(seatId: number): void;
  choose(): void;
}

function label(button: HTMLElement, text: string): void {
  button.title = text;
  button.setAttribute("aria-label", text);
}

export function control(kind: string, text: string, action: () => void, ...content: Node[]): HTMLButtonElement {
  const button = onPress(element(`button.${kind}`, { type: "button" }, ...content), action);
  label(button, text);
  return button;
}

/** The controls along the bottom, and their keys. */
export class Deck {
  readonly root: HTMLElement;
  readonly #timeline: Timeline;
  readonly #toggle = control("primary", replayWords.pause, () => this.playback.toggle());
  readonly #speed = control("speed", replayWords.speed, () => this.playback.changeSpeed(1, true));
  readonly #view = control("view", replayWords.view, () => this.views.choose());
  #shown = { toggle: "", view: "" };

  constructor(
    private readonly playback: Playback,
    private readonly kills: readonly Kill[],
    private readonly views: Views,
  ) {
    this.#timeline = new Timeline(playback, kills);
    this.root = element(
      "div.deck",
      {},
      control("jump", replayWords.lastKill, () => this.#jump(-1), replayGlyph("back")),
      this.#toggle,
      control("jump", replayWords.nextKill, () => this.#jump(1), replayGlyph("on")),
      this.#timeline.root,
      this.#speed,
      this.#view,
    );
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** `seat` is the chosen one, if it is in the match just now. */
  update(seat: ShooterSeat | undefined): void {
    const { playback, views } = this;
    this.#timeline.update(views.seatId);
    setText(this.#speed, `${{ 0.25: "¼", 0.5: "½" }[playback.speed] ?? playback.speed}×`);
    const toggle = (playback.isOver ? "again" : playback.isPlaying ? "pause" : "play") satisfies ReplayGlyph;
    if (toggle !== this.#shown.toggle) {
      this.#toggle.replaceChildren(replayGlyph(toggle));
      label(this.#toggle, replayWords[toggle]);
    }
    const view = `${seat?.team} ${seat?.name}`;
    if (view !== this.#shown.view) {
      const name = seat ? nameOf(seat) : element("span.name", {}, replayWords.freeCamera);
      this.#view.replaceChildren(replayGlyph(seat ? "eye" : "camera"), name);
      label(this.#view, `${replayWords.view}: ${name.textContent}`);
    }
    this.#shown = { toggle, view };
  }

  /** Among the kills of the player who is watched, if they have any. */
  #jump(direction: 1 | -1): void {
    const own = this.kills.filter(({ event }) => this.views.seatId !== 0 && event.killer === this.views.seatId);
    const ticks = (own.length > 0 ? own : this.kills).map(({ tick }) => tick);
    this.playback.jump(ticks, direction);
  }

  #onKey(event: KeyboardEvent): void {
    const { playback } = this;
    const actions: Partial<Record<string, () => void>> = {
      Space: () => playback.toggle(),
      ArrowLeft: () => playback.skip(-SKIP_SECONDS),
      ArrowRight: () => playback.skip(SKIP_SECONDS),
      ArrowUp: () => playback.changeSpeed(1),
      ArrowDown: () => playback.changeSpeed(-1),
      Home: () => playback.seekShare(0),
      End: () => playback.seekShare(1),
      Comma: () => this.#jump(-1),
      Period: () => this.#jump(1),
      KeyF: () => this.views.watch(0),
    };
    const action = actions[event.code];
    const pressesButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
