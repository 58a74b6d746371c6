import { element } from "./dom";
import { onInterruption } from "./interruptions";
import "./sticks.css";

/** A floating stick: its centre is wherever the finger lands. */
export class Stick {
  /** From -1 to 1, and together no longer than 1. */
  x = 0;
  y = 0;
  /** @internal */
  pointerId: number | undefined;
  /** Called when the finger lifts, with the stick still as it was. An interruption does not count. */
  onLift: (() => void) | undefined;
  readonly #knob = element("div");
  /** @internal */
  readonly ring = element("div.stick", { hidden: true }, this.#knob);
  #centreX = 0;
  #centreY = 0;

  get held(): boolean {
    return this.pointerId !== undefined;
  }

  get tilt(): number {
    return Math.hypot(this.x, this.y);
  }

  /** @internal */
  grab(event: PointerEvent, radiusPx: number): void {
    this.pointerId = event.pointerId;
    this.#centreX = event.clientX;
    this.#centreY = event.clientY;
    this.ring.style.setProperty("--radius", `${radiusPx}px`);
    this.ring.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
    this.ring.hidden = false;
    this.drag(event, radiusPx);
  }

  /** @internal */
  drag({ clientX, clientY }: PointerEvent, radiusPx: number): void {
    const scale = 1 / Math.max(radiusPx, Math.hypot(clientX - this.#centreX, clientY - this.#centreY));
    this.x = (clientX - this.#centreX) * scale;
    this.y = (clientY - this.#centreY) * scale;
    this.#knob.style.transform = `translate(${this.x * radiusPx}px, ${this.y * radiusPx}px)`;
    this.ring.classList.toggle("edge", this.tilt > 0.99);
  }

  release(): void {
    this.pointerId = undefined;
    this.x = this.y = 0;
    this.ring.hidden = true;
  }
}

/**
 * A stick for each half of a surface that fills the window. They are built on DOM pointer events, which report
 * `pointercancel`; Pixi's do not.
 */
export class Sticks {
  readonly left = new Stick();
  readonly right = new Stick();
  radiusPx = 56;

  constructor(surface: HTMLElement) {
    const holder = ({ pointerId }: PointerEvent): Stick | undefined =>
      [this.left, this.right].find((stick) => stick.pointerId === pointerId);
    surface.style.touchAction = "none";
    surface.append(this.left.ring, this.right.ring);
    surface.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") return;
      // The primary pointer is the only one down, so a stick that is still held has lost its finger unannounced.
      if (event.isPrimary) this.release();
      const stick = event.clientX < innerWidth / 2 ? this.left : this.right;
      if (!stick.held) stick.grab(event, this.radiusPx);
    });
    addEventListener("pointermove", (event) => holder(event)?.drag(event, this.radiusPx), true);
    addEventListener(
      "pointerup",
      (event) => {
        const stick = holder(event);
        stick?.onLift?.();
        stick?.release();
      },
      true,
    );
    for (const type of ["pointercancel", "lostpointercapture"] as const)
      addEventListener(type, (event) => holder(event)?.release(), true);
    // Safari ignores `touch-action` for its magnifier and its pinch.
    surface.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    onInterruption(() => this.release());
  }

  release(): void {
    this.left.release();
    this.right.release();
  }
}
