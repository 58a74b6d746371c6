import { unwrap } from "../math/scalar";
import { HOLD_STEP_MS, HOLD_UNKNOWN, SEQUENCE_PERIOD, type Header } from "./packet";

/** A frame this far behind the newest is dropped unread: it can no longer be told from a double. */
const MEMORY_FRAMES = 256;

/** Which of the peer's frames have come in on this socket. */
export class Arrivals {
  /** Sequence numbers count from 1. */
  newest = 0;
  /** Bit n is set if the frame n + 1 before the newest has come. */
  bits = 0;
  /** Frames that have come, doubles aside. */
  count = 0;
  #newestAtMs = -Infinity;
  readonly #seen = new Float64Array(MEMORY_FRAMES);

  /** Notes a frame, and returns its sequence number, or 0 for one that must be ignored. */
  note(header: Header, nowMs: number): number {
    const sequence = header.long ? unwrap(header.sequence, this.newest, SEQUENCE_PERIOD) : this.newest + 1;
    const ahead = sequence - this.newest;
    if (sequence < 1 || ahead <= -MEMORY_FRAMES || this.#seen[sequence % MEMORY_FRAMES] === sequence) return 0;
    this.#seen[sequence % MEMORY_FRAMES] = sequence;
    this.count++;
    if (ahead > 0) {
      this.bits = ahead > 32 ? 0 : (((this.bits << 1) | +(this.newest > 0)) << (ahead - 1)) >>> 0;
      this.newest = sequence;
      this.#newestAtMs = nowMs;
    } else if (ahead >= -32) this.bits = (this.bits | (1 << (-ahead - 1))) >>> 0;
    return sequence;
  }

  /** How long the newest frame has waited for its ack, which the peer takes off the round trip. */
  hold(nowMs: number): number {
    return Math.max(0, Math.min(HOLD_UNKNOWN, Math.round((nowMs - this.#newestAtMs) / HOLD_STEP_MS)));
  }
}
