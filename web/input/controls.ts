import type { Slot } from "../../game/shared/weapons";
import { onInterruption } from "../kit/interruptions";
import { isTyping, Keys } from "../kit/keys";
import { Pad } from "./gamepad";
import { nextSlot, SLOTS, type Intent, type Situation } from "./intent";
import { Mouse } from "./mouse";
import { Touch } from "./touch";

/** A choice of weapon is repeated for this long, since not every frame makes a command. */
const SELECT_MS = 80;
const WHEEL_PAUSE_MS = 150;

/** Every device, as one input. */
export class Controls {
  readonly touch: Touch;
  readonly pad = new Pad();
  /** Set while a button on the screen is held. */
  using = false;
  readonly #keys = new Keys();
  readonly #mouse: Mouse;
  #tapped: Intent = {};
  #selected: { slot: Slot; untilMs: number } | undefined;
  #wheel: 1 | -1 | undefined;
  #wheeledAtMs = 0;
  #aim = 0;
  #life: number | undefined;

  constructor(surface: HTMLElement) {
    this.touch = new Touch(surface);
    this.#mouse = new Mouse(surface);
    onInterruption(() => this.release());
    addEventListener("keydown", (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey) return;
      const slot = SLOTS.at(Number(/^Digit([1-6])$/.exec(event.code)?.[1] ?? Infinity) - 1);
      if (slot) this.tap({ select: slot });
      if (event.code === "KeyR") this.tap({ reload: true });
      if (event.code === "KeyE") this.tap({ use: true });
    });
    surface.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        if (event.deltaY === 0 || event.timeStamp - this.#wheeledAtMs < WHEEL_PAUSE_MS) return;
        this.#wheel = event.deltaY > 0 ? 1 : -1;
        this.#wheeledAtMs = event.timeStamp;
      },
      { passive: false },
    );
  }

  /** Counts in the next frame, however short the press was. */
  tap(intent: Intent): void {
    Object.assign(this.#tapped, intent);
  }

  release(): void {
    this.#keys.release();
    this.#mouse.release();
    this.touch.release();
    this.#tapped = {};
    this.using = false;
  }

  /** While a menu is open, `enabled` is false, and the avatar only keeps its aim. */
  read(situation: Situation, enabled: boolean): Intent {
    const { self, nowMs } = situation;
    const tapped = this.#tapped;
    this.#tapped = {};
    // Until a device says otherwise, the avatar faces as it was spawned.
    if (self && self.life !== this.#life) [this.#life, this.#aim] = [self.life, self.rotation];
    if (!enabled) return { aim: this.#aim };

    const keys = this.#keys;
    const { x, y } = keys.direction;
    const pad = this.pad.read(situation);
    if (pad.aiming) this.#mouse.forget();
    const intent: Intent = {
      aim: this.#aim,
      moveX: x,
      moveY: y,
      walk: keys.isHeld("ShiftLeft", "ShiftRight"),
      reload: keys.isHeld("KeyR"),
      use: this.using || keys.isHeld("KeyE"),
      ...this.#mouse.read(situation),
      ...this.touch.read(situation),
      ...pad,
      ...tapped,
    };
    if (self && this.#wheel) intent.select = nextSlot(self, this.#wheel);
    this.#wheel = undefined;
    if (intent.select && intent.select !== "none") this.#selected = { slot: intent.select, untilMs: nowMs + SELECT_MS };
    if (this.#selected && nowMs <= this.#selected.untilMs) intent.select = this.#selected.slot;
    this.#aim = intent.aim ?? this.#aim;
    return intent;
  }
}
