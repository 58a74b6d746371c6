import { clamp } from "../../protocol/math/scalar";

/** Even the latest commands should reach the room this long before their tick. */
const WANTED_DEPTH_TICKS = 0.4;
/** The change of rate for each tick by which the queue is too short, or too long. */
const HURRY_PER_TICK = 0.016;
const EASE_PER_TICK = 0.012;
const MAX_TRIM = 0.1;
/** After a longer pause of the page, the time is let go: input was not being read. */
const MAX_CATCH_UP_MS = 250;

/** Says when to make a command: at the room's tick rate, trimmed to keep the room's queue short but not empty. */
export class CommandClock {
  /** How far the time has gone towards the next command, from 0 to 1. */
  fraction = 0;
  #rate = 1;
  #lastNowMs: number | undefined;

  constructor(private readonly tickMs: number) {}

  trim(queueDepthTicks: number): void {
    const lack = WANTED_DEPTH_TICKS - queueDepthTicks;
    this.#rate = 1 + clamp(lack * (lack > 0 ? HURRY_PER_TICK : EASE_PER_TICK), -MAX_TRIM, MAX_TRIM);
  }

  /** How many commands have come due since the last call. */
  advance(nowMs: number): number {
    const elapsedMs = clamp(nowMs - (this.#lastNowMs ?? nowMs - this.tickMs), 0, MAX_CATCH_UP_MS);
    this.#lastNowMs = nowMs;
    const ticks = this.fraction + (elapsedMs * this.#rate) / this.tickMs;
    this.fraction = ticks % 1;
    return Math.floor(ticks);
  }
}
