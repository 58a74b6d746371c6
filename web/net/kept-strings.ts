import { Refusal } from "../../protocol/wire/handshake";
import { MAX_COMMAND_STRING_BYTES } from "../../protocol/wire/notices";
import { cutText } from "../../protocol/wire/text";

export type KeptString = readonly [id: number, text: string];

/** What a page hands on to the one that takes its place. */
export interface Handover {
  /** The last number that was used, for a page or for a command string. */
  readonly lastId: number;
  readonly waiting: readonly KeptString[];
}

/** More than the room takes between two checkpoints. */
export const MAX_KEPT_STRINGS = 128;

/**
 * Where a new page starts. Its number is above all that earlier pages with its token have used: for certain if it has
 * their handover, and otherwise because it is the time.
 */
export function takeOver(time: number, earlier?: Handover): Handover {
  return { lastId: Math.max(Math.floor(time), (earlier?.lastId ?? 0) + 1), waiting: earlier?.waiting ?? [] };
}

/** The command strings that no durable checkpoint covers yet. Each new link is sent them again. */
export class KeptStrings implements Handover {
  lastId: number;
  waiting: readonly KeptString[];

  constructor({ lastId, waiting }: Handover) {
    this.lastId = lastId;
    this.waiting = waiting;
  }

  get isFull(): boolean {
    return this.waiting.length >= MAX_KEPT_STRINGS;
  }

  add(text: string): KeptString {
    if (this.isFull) throw new Refusal("quota", "Too many messages are waiting.");
    const kept = [++this.lastId, cutText(text, MAX_COMMAND_STRING_BYTES)] as const;
    this.waiting = [...this.waiting, kept];
    return kept;
  }

  confirm(storedId: number): void {
    this.waiting = this.waiting.filter(([id]) => id > storedId);
  }
}
