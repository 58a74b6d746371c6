import { nextRandom, seedRandom, type RandomState } from "../math/random";
import type { LinkMode } from "./packet";

/** What a network does to frames in one direction. Shares are from 0 to 1. */
export interface Conditions {
  /** An ordered network is a TCP stream: it loses, doubles and reorders nothing. */
  readonly mode: LinkMode;
  readonly delayMs: number;
  /** Uniform, to either side of the delay. */
  readonly jitterMs: number;
  readonly loss?: number;
  readonly doubling?: number;
  /** The share of frames that are held back so that later ones overtake them. */
  readonly reordering?: number;
  /** The share of frames that stop the stream for `stallMs`, as a TCP retransmission does. */
  readonly stalls?: number;
  readonly stallMs?: number;
}

export const PROFILES = {
  lan: { mode: "ordered", delayMs: 5, jitterMs: 1 },
  wifi: { mode: "ordered", delayMs: 30, jitterMs: 10 },
  cellular: { mode: "ordered", delayMs: 60, jitterMs: 20, stalls: 0.01, stallMs: 200 },
  datagram: { mode: "lossy", delayMs: 60, jitterMs: 20, loss: 0.1 },
  awful: { mode: "lossy", delayMs: 150, jitterMs: 50, loss: 0.25 },
} as const satisfies Record<string, Conditions>;

export type ProfileName = keyof typeof PROFILES;
export const PERFECT: Conditions = { mode: "ordered", delayMs: 0, jitterMs: 0 };

const REORDER_MS = 100;
/** A link's window keeps far fewer than this under way. */
const MAX_HELD = 4096;

/** A seeded, one-way network under virtual time. */
export class Conditioner<Frame> {
  /** Sorted by time. */
  readonly #held: { frame: Frame; atMs: number }[] = [];
  readonly #random: RandomState;
  #stalledUntilMs = -Infinity;

  constructor(
    public conditions: Conditions,
    seed: number,
  ) {
    this.#random = seedRandom(seed);
  }

  /** When the next frame arrives, or Infinity. */
  get nextAtMs(): number {
    return this.#held.length > 0 ? this.#held[0].atMs : Infinity;
  }

  /** Lets nothing that is sent from now on arrive before a time. */
  stallUntil(atMs: number): void {
    this.#stalledUntilMs = atMs;
  }

  send(frame: Frame, nowMs: number): void {
    const { mode, loss, doubling, reordering, stalls, stallMs = 200 } = this.conditions;
    if (this.#held.length >= MAX_HELD) throw new RangeError(`More than ${MAX_HELD} frames are held in the conditioner`);
    const atMs = this.#arrival(nowMs);
    if (this.#chance(stalls)) this.#stalledUntilMs = Math.max(this.#stalledUntilMs, atMs + stallMs);
    if (mode === "ordered") return this.#hold(frame, Math.max(atMs, this.#held.at(-1)?.atMs ?? atMs));
    if (this.#chance(loss)) return;
    this.#hold(frame, this.#chance(reordering) ? atMs + REORDER_MS * nextRandom(this.#random) : atMs);
    if (this.#chance(doubling)) this.#hold(frame, this.#arrival(nowMs));
  }

  /** The next frame that has arrived by now. */
  receive(nowMs: number): Frame | undefined {
    return this.nextAtMs <= nowMs ? this.#held.shift()?.frame : undefined;
  }

  clear(): void {
    this.#held.length = 0;
  }

  #arrival(nowMs: number): number {
    const { delayMs, jitterMs } = this.conditions;
    return nowMs + Math.max(0, delayMs + jitterMs * (2 * nextRandom(this.#random) - 1));
  }

  #chance(share = 0): boolean {
    return share > 0 && nextRandom(this.#random) < share;
  }

  #hold(frame: Frame, arrivalMs: number): void {
    const atMs = Math.max(arrivalMs, this.#stalledUntilMs);
    let index = this.#held.length;
    while (index > 0 && this.#held[index - 1].atMs > atMs) index--;
    this.#held.splice(index, 0, { frame, atMs });
  }
}
