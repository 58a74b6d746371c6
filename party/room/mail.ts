import { fingerprint, keyedHash, type Secret } from "../../protocol/math/hash";
import { WORD_RANGE } from "../../protocol/math/random";
import type { AnyEvent } from "../../protocol/wire/events";

export interface Letter {
  /** The same each time that the command string is run, so that a client can drop what it has had before. */
  readonly stamp: number;
  readonly sender: number;
  readonly event: AnyEvent;
  /** The seats that may not have it yet. */
  readers: number[];
}

/** A minute of lively chat. Beyond it, a reader whose link is lost misses the oldest of the busiest sender. */
export const MAX_LETTERS = 64;

/**
 * The reliable events that command strings have caused, such as chat, until their readers have them. They are in the
 * checkpoint, so that they outlast the links that were to carry them.
 */
export class Mail {
  letters: Letter[] = [];
  #cause: { sender: number; key: Secret; id: number; counts: Map<number, number> } | undefined;

  get isCollecting(): boolean {
    return this.#cause !== undefined;
  }

  /** Runs a command string. Stamps depend on its sender's token, and tell nothing of it. */
  collect(sender: number, token: string, id: number, run: () => void): void {
    const digits = fingerprint(token);
    const key = [parseInt(digits.slice(0, 8), 16), parseInt(digits.slice(8), 16), 0, 0] as const;
    this.#cause = { sender, key, id, counts: new Map() };
    try {
      run();
    } finally {
      this.#cause = undefined;
    }
  }

  /** Returns the stamp, if a command string is running. */
  post(reader: number, event: AnyEvent): number | undefined {
    if (!this.#cause) return undefined;
    const { sender, key, id, counts } = this.#cause;
    const count = counts.get(reader) ?? 0;
    counts.set(reader, count + 1);
    const stamp = keyedHash(key, id % WORD_RANGE, Math.floor(id / WORD_RANGE), count, 0);
    const twin = this.letters.findLast((letter) => letter.stamp === stamp);
    if (twin && JSON.stringify(twin.event) === JSON.stringify(event)) twin.readers.push(reader);
    else if (this.letters.push({ stamp, sender, event, readers: [reader] }) > MAX_LETTERS) this.#evict();
    return stamp;
  }

  waitingFor(reader: number): Letter[] {
    return this.letters.filter(({ readers }) => readers.includes(reader));
  }

  /** For a seat that has acked all that it was sent, or has gone for good. */
  clear(reader: number): void {
    if (this.letters.length === 0) return;
    for (const letter of this.letters) letter.readers = letter.readers.filter((id) => id !== reader);
    this.letters = this.letters.filter(({ readers }) => readers.length > 0);
  }

  /** One seat's flood must not push out what others have said. */
  #evict(): void {
    const counts = new Map<number, number>();
    for (const { sender } of this.letters) counts.set(sender, (counts.get(sender) ?? 0) + 1);
    const most = Math.max(...counts.values());
    this.letters.splice(
      this.letters.findIndex(({ sender }) => counts.get(sender) === most),
      1,
    );
  }
}
