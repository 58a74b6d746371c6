import { Mean } from "./mean";
import type { Truth } from "../../testing/checks/truth";

/** Times one client's screen against the room's clock, in any game. */
export class Playback {
  /** How far the drawn time is behind the room's, and how long snapshots take to come. */
  readonly behindMs = new Mean();
  readonly delayMs = new Mean();
  readonly starved = new Mean();
  /** The buffer at the last frame. */
  bufferMs = 0;
  #newestTick = 0;

  constructor(private readonly truth: Truth) {}

  onSnapshot(tick: number, nowMs: number): void {
    this.delayMs.add(nowMs - this.truth.msOf(tick));
    this.#newestTick = Math.max(this.#newestTick, tick);
  }

  onFrame(drawnTime: number, nowMs: number): void {
    const behindMs = nowMs - this.truth.msOf(drawnTime);
    this.behindMs.add(behindMs);
    this.bufferMs = behindMs - this.delayMs.value;
    this.starved.add(drawnTime >= this.#newestTick);
  }
}
