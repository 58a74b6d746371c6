import { clamp, decay } from "../../protocol/math/scalar";

/** Even the latest commands should reach the room this long before their tick. */
const WANTED_DEPTH_TICKS = 0.4;
/** The change of rate for each tick by which the queue is too short, or too long. */
const HURRY_PER_TICK = 0.06;
const EASE_PER_TICK = 0.007;
/** The room reports the worst of over a second, so what has been gained takes about this long to show there. */
const REPORT_HALF_LIFE_MS = 1200;
const MAX_TRIM = 0.1;
/** After a longer pause of the page, the time is let go: input was not being read. */
const MAX_CATCH_UP_MS = 250;

/** Says when to make a command: at the room's tick rate, trimmed to keep the room's queue short but not empty. */
export class CommandClock {
  /** How far the time has gone towards the next command, from 0 to 1. */
  fraction = 0;
  #lackTicks = 0;
  /** Ticks gained by hurrying that the room's reports do not show yet. To gain them again would overshoot. */
  #unreportedTicks = 0;
  #lastNowMs: number | undefined;

  constructor(private readonly tickMs: number) {}

  trim(queueDepthTicks: number): void {
    this.#lackTicks = WANTED_DEPTH_TICKS - queueDepthTicks;
  }

  /** How many commands have come due since the last call. */
  advance(nowMs: number): number {
    const elapsedMs = clamp(nowMs - (this.#lastNowMs ?? nowMs - this.tickMs), 0, MAX_CATCH_UP_MS);
    this.#lastNowMs = nowMs;
    const hurry = clamp((this.#lackTicks - this.#unreportedTicks) * HURRY_PER_TICK, 0, MAX_TRIM);
    const ease = clamp(-this.#lackTicks * EASE_PER_TICK, 0, MAX_TRIM);
    const elapsedTicks = elapsedMs / this.tickMs;
    this.#unreportedTicks = this.#unreportedTicks * decay(elapsedMs, REPORT_HALF_LIFE_MS) + hurry * elapsedTicks;
    const ticks = this.fraction + elapsedTicks * (1 + hurry - ease);
    this.fraction = ticks % 1;
    return Math.floor(ticks);
  }
}
