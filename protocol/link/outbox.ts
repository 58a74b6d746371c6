import { FRAGMENT_BYTES, type Kind, type Piece } from "./packet";

/** A piece that waits to be sent or acked. */
export interface Parcel extends Piece {
  readonly message: Message;
  sends: number;
  dueAtMs: number;
  acked: boolean;
}

export interface Message {
  readonly id: number;
  readonly tag: number;
  readonly bytes: number;
  readonly maxSends: number;
  readonly parcels: Parcel[];
  unacked: number;
}

/** A sender keeps within this many ids of its oldest unfinished message, and a receiver holds no more. */
export const MESSAGE_WINDOW = 64;

/** The messages of one kind that are still on their way. */
export class Outbox {
  /** Of its messages, with any that have ended since the last `prune`. */
  count = 0;
  bytes = 0;
  #messages: Message[] = [];
  #nextId = 0;

  constructor(private readonly kind: Kind) {}

  add(bytes: Uint8Array, maxSends: number, tag = 0): void {
    if (bytes.length === 0) throw new RangeError("A message cannot be empty");
    const id = this.#nextId++;
    const unacked = Math.ceil(bytes.length / FRAGMENT_BYTES);
    const message: Message = { id, tag, bytes: bytes.length, maxSends, parcels: new Array<Parcel>(unacked), unacked };
    for (let index = 0; index < unacked; index++) {
      const fragment = unacked === 1 ? bytes : bytes.subarray(index * FRAGMENT_BYTES, (index + 1) * FRAGMENT_BYTES);
      message.parcels[index] = {
        kind: this.kind,
        id,
        totalBytes: bytes.length,
        index,
        bytes: fragment,
        message,
        sends: 0,
        dueAtMs: -Infinity,
        acked: false,
      };
    }
    this.count = this.#messages.push(message);
    this.bytes += bytes.length;
  }

  /** Forgets the messages that are acked or out of sends, and adds the parcels that are due to `due`. */
  collect(nowMs: number, due: Parcel[]): void {
    if (this.count === 0) return;
    this.prune();
    for (const message of this.#messages) {
      if (message.id >= this.#messages[0].id + MESSAGE_WINDOW) break;
      for (const parcel of message.parcels) if (isLive(parcel) && parcel.dueAtMs <= nowMs) due.push(parcel);
    }
  }

  prune(): void {
    if (this.count === 0) return;
    const messages = this.#messages;
    let kept = 0;
    for (const message of messages) {
      if (message.unacked > 0 && (message.maxSends === Infinity || message.parcels.some(isLive)))
        messages[kept++] = message;
      else this.bytes -= message.bytes;
    }
    while (messages.length > kept) messages.pop();
    this.count = kept;
  }

  /** Makes everything that is not acked due at once. */
  hasten(): void {
    for (const { parcels } of this.#messages) for (const parcel of parcels) parcel.dueAtMs = -Infinity;
  }

  /** The same, and forgets the back-off, which was earned on another socket. */
  restart(): void {
    this.hasten();
    for (const { parcels } of this.#messages) for (const parcel of parcels) parcel.sends = 0;
  }

  /** Drops the oldest messages until `count` are left. */
  keepNewest(count: number): void {
    if (this.count <= count) return;
    for (const message of this.#messages.splice(0, this.count - count)) this.bytes -= message.bytes;
    this.count = count;
  }
}

function isLive(parcel: Parcel): boolean {
  return !parcel.acked && parcel.sends < parcel.message.maxSends;
}
