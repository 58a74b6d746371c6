import { unwrap } from "../math/scalar";
import { WireError } from "../wire/bits";
import { Refusal } from "../wire/handshake";
import { Arrivals } from "./arrivals";
import { Flight, type SentFrame } from "./flight";
import { OnceInbox, OrderedInbox } from "./inbox";
import { Outbox, type Parcel } from "./outbox";
import {
  BOUNDED,
  LATEST,
  MAX_ACK_STEP,
  MAX_CONTENT_BYTES,
  pieceBytes,
  readPacket,
  RELIABLE,
  SEQUENCE_PERIOD,
  writePacket,
  type Header,
  type LinkMode,
} from "./packet";

export interface LinkOptions {
  readonly mode: LinkMode;
  /** The room's end takes on whichever mode the client's frames are in. */
  readonly followsPeer: boolean;
  /** The largest message that this end accepts. */
  readonly maxMessageBytes: number;
  /** How often a bounded message is sent, and a full snapshot's fragment resent, at most. 3 unless given. */
  readonly maxSends?: number;
}

export interface LinkListener {
  reliable(message: Uint8Array): void;
  bounded(message: Uint8Array): void;
  /** Bodies come as they arrive: in lossy mode, not always in order. */
  latest(body: Uint8Array): void;
  latestAcked?(tag: number): void;
}

/** Running totals. */
export interface LinkCounts {
  bytesIn: number;
  bytesOut: number;
  framesIn: number;
  /** The peer's frames that have not come, though later ones have. */
  framesMissed: number;
  resends: number;
}

export const MAX_RELIABLE_MESSAGES = 1024;
const MAX_RELIABLE_BYTES = 1024 * 1024;
export const MAX_BOUNDED_MESSAGES = 32;
const BOUNDED_MEMORY = 128;
const LATEST_MEMORY = 8;
const MAX_BACKOFF = 4;
/** Stalls inflate the timeout, and a lost map must not keep a player waiting long after the network is back. */
const MAX_BACKOFF_MS = 1500;
const HEARTBEAT_MS = 100;
const PROBE_MS = 250;
const NO_PARCELS: readonly Parcel[] = [];

/**
 * One end of the conversation between a client and its seat. It has no socket and no clock: `receive` takes frames
 * in, and `poll` hands frames out. Reliable messages outlast a socket; all else starts afresh on `reconnect`.
 */
export class Link {
  readonly counts: LinkCounts = { bytesIn: 0, bytesOut: 0, framesIn: 0, framesMissed: 0, resends: 0 };
  /** The tag of the newest body that the peer is certain to hold: the last sent in ordered mode, else the last acked. */
  certainTag: number | undefined;
  #mode: LinkMode;
  /** The mode of the peer's newest frame. */
  #peerMode: LinkMode;
  /** The sequence number of the first frame since the mode last changed, or 0. */
  #switchedAt = 0;
  readonly #maxSends: number;
  readonly #outboxes = [new Outbox(RELIABLE), new Outbox(BOUNDED), new Outbox(LATEST)] as const;
  readonly #inboxes = [new OrderedInbox(), new OnceInbox(BOUNDED_MEMORY), new OnceInbox(LATEST_MEMORY)] as const;
  #flight = new Flight();
  #arrivals = new Arrivals();
  #body: { bytes: Uint8Array; tag: number } | undefined;
  /** The ack in the last frame sent, or `undefined` if the next header must be long. */
  #lastAck: number | undefined;
  #lastSentAtMs = -Infinity;

  constructor(
    private readonly options: LinkOptions,
    private readonly listener: LinkListener,
  ) {
    this.#mode = this.#peerMode = options.mode;
    this.#maxSends = options.maxSends ?? 3;
  }

  get mode(): LinkMode {
    return this.#mode;
  }

  /**
   * Whether the path may lose frames. It is not enough that both ends are in lossy mode: after two quick changes, the
   * peer may have yet to follow the first.
   */
  get toleratesLoss(): boolean {
    return this.#mode === "lossy" && this.#peerMode === "lossy" && this.#flight.acked >= this.#switchedAt;
  }

  get roundTripMs(): number {
    return this.#flight.roundTripMs;
  }

  /** Whether the peer has acked every reliable message. */
  get isSettled(): boolean {
    return this.#outboxes[RELIABLE].count === 0;
  }

  /** How much it holds, for a check that all is within its bound. */
  get held(): { reliable: number; bounded: number; latest: number } {
    const [reliable, bounded, latest] = this.#outboxes.map(({ count }) => count);
    return { reliable, bounded, latest };
  }

  /** False while the window is full or a fragmented body is under way. A body made later is then the better one. */
  get readyForLatest(): boolean {
    this.#outboxes[LATEST].prune();
    return !this.#flight.full && this.#outboxes[LATEST].count === 0;
  }

  /** The path must stop losing frames before a switch to ordered, and start only once `toleratesLoss` is set. */
  setMode(mode: LinkMode): void {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#lastAck = undefined;
    this.#switchedAt = this.#flight.sent + 1;
    if (mode === "ordered") this.#flight.abandon();
    // A waiting body may be coded for the old mode, and one that is partly sent may have lost a fragment.
    this.#body = undefined;
    this.#outboxes[LATEST].keepNewest(0);
    for (const outbox of this.#outboxes) outbox.hasten();
  }

  /** Goes on over a new socket. */
  reconnect(mode: LinkMode): void {
    this.#mode = this.#peerMode = mode;
    this.#switchedAt = 0;
    this.#flight = new Flight();
    this.#arrivals = new Arrivals();
    this.#body = this.#lastAck = this.certainTag = undefined;
    this.#outboxes[RELIABLE].restart();
    this.#outboxes[BOUNDED].keepNewest(0);
    this.#outboxes[LATEST].keepNewest(0);
  }

  /** Throws a `Refusal`, and keeps what it has, if too much is waiting already. */
  sendReliable(message: Uint8Array): void {
    const outbox = this.#outboxes[RELIABLE];
    const isFull = (): boolean =>
      outbox.count >= MAX_RELIABLE_MESSAGES || outbox.bytes + message.length > MAX_RELIABLE_BYTES;
    if (isFull()) outbox.prune();
    if (isFull()) throw new Refusal("quota", "Too many messages are waiting to be acknowledged.");
    outbox.add(message, Infinity);
  }

  sendBounded(message: Uint8Array): void {
    this.#outboxes[BOUNDED].add(message, this.#maxSends);
    this.#outboxes[BOUNDED].keepNewest(MAX_BOUNDED_MESSAGES);
  }

  /** Replaces any body that has not gone yet. Tags must rise. With `insist`, missing fragments are resent. */
  sendLatest(bytes: Uint8Array, tag: number, insist = false): void {
    const whole = bytes.length <= MAX_CONTENT_BYTES;
    this.#body = whole ? { bytes, tag } : undefined;
    this.#outboxes[LATEST].keepNewest(0);
    if (!whole) this.#outboxes[LATEST].add(bytes, insist && this.#mode === "lossy" ? 1 + this.#maxSends : 1, tag);
  }

  /** Throws a `WireError` for a frame that no honest peer sends. */
  receive(frame: Uint8Array, nowMs: number): void {
    const { header, pieces, body } = readPacket(frame);
    const arrivals = this.#arrivals;
    const missedBefore = arrivals.newest - arrivals.count;
    const sequence = arrivals.note(header, nowMs);
    this.counts.bytesIn += frame.length;
    if (sequence === 0) return;
    this.counts.framesIn++;
    this.counts.framesMissed += arrivals.newest - arrivals.count - missedBefore;
    if (sequence === arrivals.newest) {
      this.#peerMode = header.long ? header.mode : "ordered";
      if (this.options.followsPeer) this.setMode(this.#peerMode);
    }

    for (const piece of pieces) {
      if (piece.totalBytes > this.options.maxMessageBytes) throw new WireError("a message is too large");
      this.#inboxes[piece.kind].accept(piece, (message) => {
        if (piece.kind === RELIABLE) this.listener.reliable(message);
        else if (piece.kind === BOUNDED) this.listener.bounded(message);
        else this.listener.latest(message);
      });
    }
    if (body) this.listener.latest(body);

    const flight = this.#flight;
    const ack = header.long ? unwrap(header.ack, flight.acked, SEQUENCE_PERIOD) : flight.acked + header.ackStep;
    const ackBits = header.long && header.mode === "lossy" ? header.ackBits : undefined;
    flight.acknowledge(ack, ackBits, header.hold, nowMs, this.#onAcked);
  }

  /** The frames to send now. When there is nothing to say, that is an empty one now and then, to carry acks. */
  poll(nowMs: number): Uint8Array<ArrayBuffer>[] {
    if (this.#mode === "lossy") this.#flight.expire(nowMs);
    // The usual case, which needs no lists to be grown.
    const only = this.#body;
    const outboxes = this.#outboxes;
    if (
      only &&
      outboxes[RELIABLE].count + outboxes[BOUNDED].count + outboxes[LATEST].count === 0 &&
      !this.#flight.full
    ) {
      this.#body = undefined;
      return [this.#frame(nowMs, NO_PARCELS, only)];
    }
    return this.#pollAll(nowMs);
  }

  #pollAll(nowMs: number): Uint8Array<ArrayBuffer>[] {
    const due: Parcel[] = [];
    for (const outbox of this.#outboxes) outbox.collect(nowMs, due);
    const frames: Uint8Array<ArrayBuffer>[] = [];
    for (let next = 0; (next < due.length || this.#body) && !this.#flight.full;) {
      const first = next;
      let space = MAX_CONTENT_BYTES;
      for (; next < due.length && pieceBytes(due[next]) <= space; next++) space -= pieceBytes(due[next]);
      const body = this.#body && this.#body.bytes.length <= space ? this.#body : undefined;
      if (body) this.#body = undefined;
      frames.push(this.#frame(nowMs, first === next ? NO_PARCELS : due.slice(first, next), body));
    }
    if (nowMs - this.#lastSentAtMs >= (this.#flight.full ? PROBE_MS : HEARTBEAT_MS)) {
      frames.push(this.#frame(nowMs, NO_PARCELS, undefined));
    }
    return frames;
  }

  #frame(
    nowMs: number,
    parcels: readonly Parcel[],
    body: { bytes: Uint8Array; tag: number } | undefined,
  ): Uint8Array<ArrayBuffer> {
    const frame = writePacket({ header: this.#header(nowMs), pieces: parcels, body: body?.bytes });
    this.#flight.add(nowMs, frame.length, parcels, body?.tag);
    for (let i = 0; i < parcels.length; i++) this.#onSent(parcels[i], nowMs);
    if (body && this.#mode === "ordered") this.certainTag = body.tag;
    this.#lastSentAtMs = nowMs;
    this.counts.bytesOut += frame.length;
    return frame;
  }

  #header(nowMs: number): Header {
    const { newest: ack, bits: ackBits } = this.#arrivals;
    const hold = this.#arrivals.hold(nowMs);
    const ackStep = ack - (this.#lastAck ?? -Infinity);
    this.#lastAck = ack;
    if (this.#mode === "ordered" && ackStep <= MAX_ACK_STEP) return { hold, long: false, ackStep };
    return { hold, long: true, mode: this.#mode, sequence: this.#flight.sent + 1, ack, ackBits };
  }

  #onSent(parcel: Parcel, nowMs: number): void {
    if (parcel.sends++ > 0) this.counts.resends++;
    if (this.#mode === "ordered") {
      parcel.dueAtMs = Infinity;
      if (
        parcel.kind === LATEST &&
        parcel.index === parcel.message.parcels.length - 1 &&
        parcel.message.maxSends === 1
      ) {
        this.certainTag = parcel.message.tag;
      }
      return;
    }
    // A bounded message is soon worthless, so it does not wait out a whole timeout.
    const timeouts =
      parcel.kind === BOUNDED
        ? 0.5
        : parcel.kind === LATEST
          ? 1
          : Math.min(MAX_BACKOFF, 1 << Math.min(parcel.sends - 1, 8));
    const { timeoutMs } = this.#flight;
    parcel.dueAtMs = nowMs + Math.min(timeoutMs * timeouts, Math.max(timeoutMs, MAX_BACKOFF_MS));
  }

  readonly #onAcked = (frame: SentFrame): void => {
    if (frame.tag !== undefined) this.#onLatestAcked(frame.tag);
    for (const parcel of frame.parcels) {
      if (parcel.acked) continue;
      parcel.acked = true;
      if (--parcel.message.unacked === 0 && parcel.kind === LATEST) this.#onLatestAcked(parcel.message.tag);
    }
  };

  #onLatestAcked(tag: number): void {
    this.certainTag = Math.max(tag, this.certainTag ?? tag);
    this.listener.latestAcked?.(tag);
  }
}
