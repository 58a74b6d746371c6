import { WireError } from "../wire/bits";
import { MESSAGE_WINDOW } from "./outbox";
import { FRAGMENT_BYTES, type Piece } from "./packet";

/** One message, as its fragments come in. */
class Assembly {
  readonly #fragments = new Map<number, Uint8Array>();

  constructor(private readonly totalBytes: number) {}

  add(piece: Piece): void {
    if (piece.totalBytes !== this.totalBytes) throw new WireError("fragments of one message disagree on its length");
    this.#fragments.set(piece.index, piece.bytes);
  }

  whole(): Uint8Array | undefined {
    if (this.#fragments.size * FRAGMENT_BYTES < this.totalBytes) return undefined;
    if (this.#fragments.size === 1) return this.#fragments.get(0);
    const bytes = new Uint8Array(this.totalBytes);
    for (const [index, fragment] of this.#fragments) bytes.set(fragment, index * FRAGMENT_BYTES);
    return bytes;
  }
}

/** Delivers every message once and in order. Holds at most `MESSAGE_WINDOW` that are early or incomplete. */
export class OrderedInbox {
  readonly #held = new Map<number, Assembly>();
  #nextId = 0;

  accept(piece: Piece, deliver: (message: Uint8Array) => void): void {
    if (piece.id < this.#nextId) return;
    if (piece.id >= this.#nextId + MESSAGE_WINDOW) throw new WireError("a reliable message is too far ahead");
    const assembly = this.#held.get(piece.id) ?? new Assembly(piece.totalBytes);
    this.#held.set(piece.id, assembly);
    assembly.add(piece);
    for (let message; (message = this.#held.get(this.#nextId)?.whole());) {
      this.#held.delete(this.#nextId++);
      deliver(message);
    }
  }
}

/** Delivers a message as soon as it is whole, and never twice. Forgets those more than `window` ids behind. */
export class OnceInbox {
  readonly #held = new Map<number, Assembly | "delivered">();
  #newestId = -1;

  constructor(private readonly window: number) {}

  accept(piece: Piece, deliver: (message: Uint8Array) => void): void {
    if (piece.id <= this.#newestId - this.window) return;
    if (piece.id > this.#newestId) {
      const lastStale = Math.min(this.#newestId, piece.id - this.window);
      for (let id = this.#newestId - this.window + 1; id <= lastStale; id++) this.#held.delete(id);
      this.#newestId = piece.id;
    }
    const assembly = this.#held.get(piece.id) ?? new Assembly(piece.totalBytes);
    if (assembly === "delivered") return;
    assembly.add(piece);
    const message = assembly.whole();
    this.#held.set(piece.id, message ? "delivered" : assembly);
    if (message) deliver(message);
  }
}
