import { element, setText } from "../kit/dom";
import { svg } from "../ui/parts";
import type { Kill } from "./film";
import type { Playback } from "./playback";
import { replayWords } from "./words";

/** The marks are drawn in a box of this width by 40, and stretched. */
const WIDTH = 1000;
/** Any more would run together on a phone. */
const MAX_BOLD_MARKS = 80;

function clockOf(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The bar to seek with. Amber's kills are marked above it and Blue's below. */
export class Timeline {
  readonly #marks = element("div.marks");
  readonly #played = element("i");
  readonly #knob = element("b");
  readonly #track = element("div.track", {}, this.#played);
  readonly #slider = element(
    "div.slider",
    { role: "slider", tabindex: 0, "aria-label": replayWords.timeline, "aria-valuemin": 0 },
    this.#marks,
    this.#track,
    element("div.rail", {}, this.#knob),
  );
  readonly #clock = element("time");
  readonly root: HTMLElement;
  #markedFor: number | undefined;

  constructor(
    private readonly playback: Playback,
    private readonly kills: readonly Kill[],
  ) {
    const seconds = Math.round(playback.secondsAt(playback.span.lastTick));
    this.#marks.style.setProperty("--mark-width", kills.length > MAX_BOLD_MARKS ? "1px" : "2px");
    this.#slider.setAttribute("aria-valuemax", String(seconds));
    this.root = element("div.timeline", {}, this.#clock, this.#slider, element("time", {}, clockOf(seconds)));
    const seekTo = ({ clientX }: PointerEvent): void => {
      const { left, width } = this.#track.getBoundingClientRect();
      playback.seekShare((clientX - left) / width);
    };
    this.#slider.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      this.#slider.setPointerCapture(event.pointerId);
      playback.isHeld = true;
      seekTo(event);
    });
    this.#slider.addEventListener("pointermove", (event) => {
      if (this.#slider.hasPointerCapture(event.pointerId)) seekTo(event);
    });
    for (const type of ["pointerup", "pointercancel"])
      this.#slider.addEventListener(type, () => (playback.isHeld = false));
  }

  /** The kills of `seatId` stand out, unless that is 0. */
  update(seatId: number): void {
    const { playback } = this;
    if (seatId !== this.#markedFor) this.#mark((this.#markedFor = seatId));
    const share = playback.shareAt(playback.time);
    this.#played.style.transform = `scaleX(${share})`;
    this.#knob.style.transform = `translateX(${100 * share}%)`;
    const seconds = Math[playback.isOver ? "round" : "floor"](playback.secondsAt(playback.time));
    if (this.#clock.textContent === clockOf(seconds)) return;
    setText(this.#clock, clockOf(seconds));
    this.#slider.setAttribute("aria-valuenow", String(seconds));
    this.#slider.setAttribute("aria-valuetext", clockOf(seconds));
  }

  #mark(seatId: number): void {
    const layers = [0, 1, 2].flatMap((team) =>
      [false, true].flatMap((isOwn) => {
        const length = seatId === 0 ? 9 : isOwn ? 13 : 5;
        const path = this.kills
          .filter((kill) => kill.team === team && (seatId !== 0 && kill.event.killer === seatId) === isOwn)
          .map(({ tick }) => (WIDTH * this.playback.shareAt(tick)).toFixed(1))
          .map((x) => (team === 2 ? `M${x} 25v${length}` : `M${x} 15v-${length}`));
        if (path.length === 0) return [];
        const layer = svg(`0 0 ${WIDTH} 40`, path.join(""), `team${team}${seatId !== 0 && !isOwn ? " dim" : ""}`);
        layer.setAttribute("preserveAspectRatio", "none");
        return [layer];
      }),
    );
    this.#marks.replaceChildren(...layers);
  }
}
