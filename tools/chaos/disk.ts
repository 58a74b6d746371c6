import { readCheckpoint, type SavedRoom } from "../../party/room/checkpoint";
import type { Dice } from "./dice";

export const DISK_FAULT = "The disk failed on purpose";
const MAX_WRITE_MS = 400;
const FAILURE_SHARE = 0.05;

/** Storage that is slow, sometimes fails, and in a crash keeps only some of what it had not confirmed. */
export class Disk {
  healthy = true;
  #durable: string | undefined;
  #pending: { text: string; done: (error?: unknown) => void; dueAtMs: number }[] = [];
  #nowMs = 0;

  constructor(private readonly dice: Dice) {}

  readonly store = (text: string, done: (error?: unknown) => void): void => {
    this.#pending.push({ text, done, dueAtMs: this.#nowMs + this.dice.between(0, this.healthy ? 20 : MAX_WRITE_MS) });
  };

  update(nowMs: number): void {
    this.#nowMs = nowMs;
    while (this.#pending[0]?.dueAtMs <= nowMs) {
      const [{ text, done }] = this.#pending.splice(0, 1);
      const fails = !this.healthy && this.dice.chance(FAILURE_SHARE);
      if (!fails) this.#durable = text;
      done(fails ? DISK_FAULT : undefined);
    }
  }

  crash(): SavedRoom | undefined {
    if (this.dice.chance(0.5)) this.#durable = this.#pending.at(0)?.text ?? this.#durable;
    this.#pending = [];
    return this.#durable === undefined ? undefined : readCheckpoint(this.#durable);
  }
}
