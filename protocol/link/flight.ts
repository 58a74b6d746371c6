import { Recent } from "../math/recent";
import { WireError } from "../wire/bits";
import type { Parcel } from "./outbox";
import { HOLD_STEP_MS, HOLD_UNKNOWN } from "./packet";

export interface SentFrame {
  readonly sequence: number;
  readonly sentAtMs: number;
  readonly bytes: number;
  readonly parcels: readonly Parcel[];
  /** The tag of the body that it carried, if any. */
  readonly tag: number | undefined;
  /** Whether it still counts against the window. */
  flying: boolean;
  acked: boolean;
}

/** About two seconds of snapshots, or a burst that 32 ack bits can still cover. */
const WINDOW_FRAMES = 64;
const WINDOW_BYTES = 16 * 1024;
/** Frames are remembered beyond their timeout, since a late ack still counts. */
const MEMORY_FRAMES = 512;
/** A frame counts as overtaken once one this much later is acked; jitter alone reorders fewer. */
const OVERTAKEN_FRAMES = 4;
const FIRST_TIMEOUT_MS = 1000;
/** An ack waits for the peer's next frame. */
const ACK_WAIT_MS = 70;

/** This socket's frames that the peer has not acked. It is all the flow control there is, and it times the round trip. */
export class Flight {
  /** The sequence number of the newest frame sent, and of the newest acked. */
  sent = 0;
  acked = 0;
  readonly #frames: SentFrame[] = [];
  readonly #roundTrips = new Recent(31);
  #flyingFrames = 0;
  #flyingBytes = 0;
  #sentSinceAck = 0;

  /** The median of about the last second, which a short stall does not move. */
  get roundTripMs(): number {
    return this.#roundTrips.quantile(0.5);
  }

  get timeoutMs(): number {
    return this.#roundTrips.count === 0 ? FIRST_TIMEOUT_MS : this.#roundTrips.quantile(0.9) + ACK_WAIT_MS;
  }

  get full(): boolean {
    return (
      this.#flyingFrames >= WINDOW_FRAMES || this.#flyingBytes >= WINDOW_BYTES || this.#sentSinceAck >= WINDOW_FRAMES
    );
  }

  add(sentAtMs: number, bytes: number, parcels: readonly Parcel[], tag: number | undefined): void {
    this.#frames.push({ sequence: ++this.sent, sentAtMs, bytes, parcels, tag, flying: true, acked: false });
    this.#flyingFrames++;
    this.#flyingBytes += bytes;
    this.#sentSinceAck++;
    if (this.#frames.length > MEMORY_FRAMES) this.#forgetOldest();
  }

  /** Takes in an ack. Without `ackBits` it covers every frame up to `ack`. */
  acknowledge(
    ack: number,
    ackBits: number | undefined,
    hold: number,
    nowMs: number,
    onAcked: (frame: SentFrame) => void,
  ): void {
    if (ack > this.sent) throw new WireError("an ack names a frame that was never sent");
    const fresh = ack > this.acked;
    if (fresh) {
      this.acked = ack;
      this.#sentSinceAck = 0;
    }
    for (const frame of this.#frames) {
      const behind = ack - frame.sequence;
      if (behind < 0) break;
      if (frame.acked) continue;
      if (behind === 0 && fresh && hold !== HOLD_UNKNOWN) {
        this.#roundTrips.add(Math.max(0, nowMs - frame.sentAtMs - hold * HOLD_STEP_MS));
      }
      frame.acked = ackBits === undefined || behind === 0 || (behind <= 32 && ((ackBits >>> (behind - 1)) & 1) === 1);
      if (frame.acked || behind >= OVERTAKEN_FRAMES) this.#land(frame);
      if (frame.acked) onAcked(frame);
    }
    while (this.#frames.length > 0 && (this.#frames[0].acked || this.#frames[0].sequence < ack - 32))
      this.#forgetOldest();
  }

  /** Stops counting the frames that have timed out, so that loss cannot wedge the link. */
  expire(nowMs: number): void {
    const sentBeforeMs = nowMs - 2 * this.timeoutMs;
    for (const frame of this.#frames) {
      if (frame.sentAtMs >= sentBeforeMs) break;
      this.#land(frame);
    }
  }

  /** Gives up on every frame, so that no later ack is taken to cover it. */
  abandon(): void {
    while (this.#frames.length > 0) this.#forgetOldest();
  }

  #forgetOldest(): void {
    this.#land(this.#frames[0]);
    this.#frames.shift();
  }

  #land(frame: SentFrame): void {
    if (!frame.flying) return;
    frame.flying = false;
    this.#flyingFrames--;
    this.#flyingBytes -= frame.bytes;
  }
}
