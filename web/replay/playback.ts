import { clamp } from "../../protocol/math/scalar";
import type { Recording } from "../../protocol/recording/recording";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** A jump to a kill lands this long before it, to show how it came about. */
const LEAD_SECONDS = 3;
/** Going back passes over a kill that was jumped to this recently, or the button would never get past it. */
const GRACE_SECONDS = 1;

/** Where the viewer is in a recording, and how it moves on. Times are in ticks. */
export class Playback {
  time: number;
  speed = 1;
  isPlaying = true;
  /** While the timeline is held, it stands still. */
  isHeld = false;
  #hasJumped = true;

  constructor(readonly span: Pick<Recording, "firstTick" | "lastTick" | "tickRate">) {
    this.time = span.firstTick;
  }

  get isOver(): boolean {
    return this.time >= this.span.lastTick;
  }

  /** How far into the recording a time is, from 0 to 1. */
  shareAt(time: number): number {
    return (time - this.span.firstTick) / Math.max(1, this.span.lastTick - this.span.firstTick);
  }

  secondsAt(time: number): number {
    return (time - this.span.firstTick) / this.span.tickRate;
  }

  toggle(): void {
    this.isPlaying = this.isOver || !this.isPlaying;
    if (this.isOver) this.seek(this.span.firstTick);
  }

  seek(time: number): void {
    this.time = clamp(time, this.span.firstTick, this.span.lastTick);
    this.#hasJumped = true;
  }

  seekShare(share: number): void {
    this.seek(this.span.firstTick + share * (this.span.lastTick - this.span.firstTick));
  }

  skip(seconds: number): void {
    this.seek(this.time + seconds * this.span.tickRate);
  }

  /** Goes to just before the next or the previous of some ticks, which are in order. */
  jump(ticks: readonly number[], direction: 1 | -1): void {
    const { firstTick, tickRate } = this.span;
    const starts = ticks.map((tick) => Math.max(firstTick, tick - LEAD_SECONDS * tickRate));
    const before = this.time - (this.isPlaying ? GRACE_SECONDS * tickRate : 0);
    if (direction < 0) this.seek(starts.findLast((start) => start < before) ?? firstTick);
    else this.seek(starts.find((start) => start > this.time) ?? this.time);
  }

  /** `wraps` goes on from the fastest to the slowest, for a single button. */
  changeSpeed(step: 1 | -1, wraps = false): void {
    const index = SPEEDS.indexOf(this.speed) + step;
    this.speed = SPEEDS[wraps ? index % SPEEDS.length : clamp(index, 0, SPEEDS.length - 1)];
  }

  /** Moves on by one drawn frame. Returns the time that it has come from, or `undefined` after a jump. */
  advance(elapsedMs: number): number | undefined {
    const from = this.#hasJumped ? undefined : this.time;
    this.#hasJumped = false;
    if (from !== undefined && this.isPlaying && !this.isHeld)
      this.time = Math.min(this.span.lastTick, from + (elapsedMs * this.speed * this.span.tickRate) / 1000);
    return from;
  }
}
