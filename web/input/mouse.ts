import { clamp } from "../../protocol/math/scalar";
import { MAX_THROW_METRES, MIN_THROW_METRES } from "../../game/shared/grenade";
import type { Intent, Situation } from "./intent";

const PRIMARY = 1;
const SECONDARY = 2;

export class Mouse {
  /** From the middle of the window. `undefined` until the mouse is used, and after another device takes over. */
  #place: { x: number; y: number } | undefined;
  #buttons = 0;
  /** A click may begin and end between two frames. */
  #clicked = false;

  constructor(surface: HTMLElement) {
    surface.addEventListener("mousedown", (event) => {
      this.#buttons = event.buttons;
      this.#clicked ||= event.button === 0;
    });
    // Each event says which buttons are really down, so a release that was missed is made good by the next move.
    for (const type of ["pointermove", "pointerdown", "pointerup"] as const) {
      addEventListener(
        type,
        (event) => {
          if (event.pointerType !== "mouse") return type === "pointerdown" ? this.forget() : undefined;
          this.#place = { x: event.clientX - innerWidth / 2, y: event.clientY - innerHeight / 2 };
          this.#buttons &= event.buttons;
        },
        true,
      );
    }
  }

  release(): void {
    this.#buttons = 0;
    this.#clicked = false;
  }

  forget(): void {
    this.#place = undefined;
    this.release();
  }

  read({ self, pixelsPerMetre }: Situation): Intent {
    if (!this.#place) return {};
    const fire = this.#clicked || (this.#buttons & PRIMARY) !== 0;
    this.#clicked = false;
    // The middle of the window is the middle of the circle of sight, which a scope moves away from the avatar.
    const x = this.#place.x / pixelsPerMetre + (self?.gazeX ?? 0);
    const y = this.#place.y / pixelsPerMetre + (self?.gazeY ?? 0);
    const reach = clamp((Math.hypot(x, y) - MIN_THROW_METRES) / (MAX_THROW_METRES - MIN_THROW_METRES), 0, 1);
    return { aim: Math.atan2(y, x), reach, fire, scope: (this.#buttons & SECONDARY) !== 0, aiming: true };
  }
}
