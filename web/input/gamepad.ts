import { clamp } from "../../protocol/math/scalar";
import { nextSlot, type Intent, type Situation } from "./intent";

const DEAD_TILT = 0.25;
/** Asking the browser is dear, so while there is no pad it is asked on one frame in this many. */
const SEARCH_FRAMES = 15;
/** The buttons of the standard mapping. */
const PAD = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  previous: 4,
  next: 5,
  scope: 6,
  fire: 7,
  back: 8,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
} as const;
export type PadButton = keyof typeof PAD;

function firstPad(): Gamepad | undefined {
  try {
    return document.hasFocus() ? (navigator.getGamepads().find((pad) => pad?.connected) ?? undefined) : undefined;
  } catch {
    // Missing on an insecure origin, and refused by some frames.
    return undefined;
  }
}

export class Pad {
  /** The buttons that have gone down since the last `poll`. */
  pressed: PadButton[] = [];
  #pad: Gamepad | undefined;
  #held: PadButton[] = [];

  #frames = 0;

  poll(): void {
    if (!this.#pad && this.#frames++ % SEARCH_FRAMES !== 0) return;
    const pad = (this.#pad = firstPad());
    const held = pad ? (Object.keys(PAD) as PadButton[]).filter((name) => pad.buttons[PAD[name]]?.pressed) : [];
    this.pressed = held.filter((name) => !this.#held.includes(name));
    this.#held = held;
  }

  read({ self }: Situation): Intent {
    if (!this.#pad) return {};
    const [moveX = 0, moveY = 0, aimX = 0, aimY = 0] = this.#pad.axes;
    const intent: Intent = {};
    if (Math.hypot(moveX, moveY) > DEAD_TILT) Object.assign(intent, { moveX, moveY });
    const tilt = Math.hypot(aimX, aimY);
    if (tilt > DEAD_TILT)
      Object.assign(intent, {
        aim: Math.atan2(aimY, aimX),
        reach: clamp((tilt - DEAD_TILT) / (1 - DEAD_TILT), 0, 1),
        aiming: true,
      });
    for (const [button, action] of [
      ["fire", "fire"],
      ["scope", "scope"],
      ["x", "reload"],
      ["a", "use"],
    ] as const) {
      if (this.#held.includes(button)) intent[action] = true;
    }
    if (self && this.pressed.includes("next")) intent.select = nextSlot(self, 1);
    if (self && this.pressed.includes("previous")) intent.select = nextSlot(self, -1);
    return intent;
  }
}
