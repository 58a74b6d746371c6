import { describeError, type Log } from "./log";
import type { Footage } from "./recorder";

/**
 * Writes a checkpoint, and calls `done` once it is durable or has failed. Writes must take effect in order. The footage
 * is given only once, so a store whose write fails must keep it for the next.
 */
export type Store = (checkpoint: string, done: (error?: unknown) => void, footage: readonly Footage[]) => void;

/** Leaves half a second for the write, so that at most two seconds are ever lost. */
export const CHECKPOINT_MS = 1500;
/** The least time between two checkpoints that a client can bring about, as by joining. */
const HURRIED_MS = 250;
const WRITE_TIMEOUT_MS = 10_000;
const MAX_FAILURES_IN_A_ROW = 5;

export interface Draft {
  readonly footage: readonly Footage[];
  text(): string;
  onStored(): void;
}

/** Decides when a checkpoint is written, and knows which are durable. */
export class Keeper {
  /** Set once the store has failed too often, or for too long. */
  broken = false;
  #changed = false;
  #hurried = false;
  #startedAtMs = -Infinity;
  #failures = 0;
  /** Checkpoints are numbered from 1. */
  #started = 0;
  #ended = 0;
  #stored = 0;
  #awaited = 0;
  /** What has not been given to the store, as when a checkpoint could not be put into text. */
  readonly #footage: Footage[] = [];

  /** With no store, a checkpoint counts as durable at once. */
  constructor(
    private readonly store: Store | undefined,
    private readonly draft: () => Draft,
    private readonly log: Log,
  ) {}

  /** Whether something has happened that nobody may be told until it is stored. */
  get isAwaited(): boolean {
    return this.#awaited > this.#stored;
  }

  touch(): void {
    this.#changed = true;
  }

  hurry(): void {
    this.#hurried = true;
  }

  commit(nowMs: number): void {
    this.#awaited = this.#started + 1;
    this.#write(nowMs);
  }

  update(nowMs: number): void {
    const elapsedMs = nowMs - this.#startedAtMs;
    if (this.#ended < this.#started) this.broken ||= elapsedMs > WRITE_TIMEOUT_MS;
    else if (elapsedMs >= (this.#hurried ? HURRIED_MS : CHECKPOINT_MS)) this.flush(nowMs);
  }

  flush(nowMs: number): void {
    if (this.#changed) this.#write(nowMs);
  }

  #write(nowMs: number): void {
    const number = ++this.#started;
    const draft = this.draft();
    this.#startedAtMs = nowMs;
    this.#changed = this.#hurried = false;
    const done = (error?: unknown): void => {
      this.#ended = Math.max(this.#ended, number);
      if (error !== undefined) return this.#onFailure(error);
      this.#failures = 0;
      this.#stored = Math.max(this.#stored, number);
      draft.onStored();
    };
    try {
      if (!this.store) return done();
      this.#footage.push(...draft.footage);
      this.store(draft.text(), done, this.#footage.splice(0));
    } catch (error) {
      done(error);
    }
  }

  #onFailure(error: unknown): void {
    this.log("error", "checkpoint-failed", describeError(error));
    this.#changed = this.#hurried = true;
    this.broken ||= ++this.#failures >= MAX_FAILURES_IN_A_ROW;
  }
}
