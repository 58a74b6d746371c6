import type { LinkMode } from "../../protocol/link/packet";
import { Recent } from "../../protocol/math/recent";
import { clamp } from "../../protocol/math/scalar";

/** The share of snapshots that the buffer waits for. The rest are stalls: hiding those would use up the rewind. */
const COVERED_SHARE: Record<LinkMode, number> = { ordered: 0.85, lossy: 0.95 };
const SAFETY_MS = 6;
/** The least delay of about half a second follows a new route or a drifting clock, and outlasts a stall. */
const FLOOR_SAMPLES = 16;
const SPREAD_SAMPLES = 180;
/** Nor do those that were held up behind it, which come this close together. */
const BURST_MS = 4;
/** New jitter shows sooner in the newest few samples alone. */
const FRESH_SAMPLES = 20;
const FRESH_SHARE = 0.85;
/** The buffer shrinks only once less has been enough for this many snapshots in a row. */
const HOLD_SAMPLES = 15;
/** A snapshot later than this met a stall or a new route, and says nothing of the jitter. */
const MAX_SPREAD_MS = 160;
/** Time runs up to this much slow to grow the buffer, and fast to shrink it, closing the gap over the time given. */
const GROW = { stretch: 0.25, overMs: 150 };
const SHRINK = { stretch: 0.06, overMs: 350 };
/** A gap that stretching would take too long over: the room has been away, and there is no motion to keep smooth. */
const JUMP_MS = 1000;

/** The room's time as it is drawn: far enough behind the snapshots to have one to move towards, and no further. */
export class DrawClock {
  /** Replaces the adaptive buffer, to show what that buys. */
  fixedBufferMs: number | undefined;
  readonly #delays = new Recent(FLOOR_SAMPLES);
  readonly #spreads = new Recent(SPREAD_SAMPLES);
  readonly #freshSpreads = new Recent(FRESH_SAMPLES);
  /** What `#behindMs` should be, as it seemed at each recent snapshot. */
  readonly #needs = new Recent(HOLD_SAMPLES);
  #newestTick: number | undefined;
  #stalledAtMs = -Infinity;
  #meanDelayMs = 0;
  /** The page's time less the drawn time. Like the delays, it includes the unknown gap between the two clocks. */
  #behindMs: number | undefined;
  #lastNowMs = 0;

  constructor(
    private readonly tickMs: number,
    private readonly snapshotTicks: number,
  ) {}

  /** How far the drawn time is behind a snapshot that arrives with the mean delay. */
  get bufferMs(): number {
    return (this.#behindMs ?? this.#meanDelayMs) - this.#meanDelayMs;
  }

  /** Notes the arrival of a snapshot that is newer than all before it. */
  observe(tick: number, arrivedAtMs: number, mode: LinkMode): void {
    const delayMs = arrivedAtMs - tick * this.tickMs;
    this.#delays.add(delayMs);
    // It was needed from the moment that the drawn time reached the snapshot before it.
    const gapMs = (this.#newestTick === undefined ? this.snapshotTicks : tick - this.#newestTick) * this.tickMs;
    const floorMs = this.#delays.quantile(0);
    const spreadMs = delayMs + gapMs - floorMs;
    const stalled = spreadMs > MAX_SPREAD_MS || arrivedAtMs - this.#stalledAtMs < BURST_MS;
    if (stalled) this.#stalledAtMs = arrivedAtMs;
    if (!stalled || this.#spreads.count === 0) {
      this.#spreads.add(spreadMs);
      this.#freshSpreads.add(spreadMs);
    }
    const coveredMs = Math.max(this.#spreads.quantile(COVERED_SHARE[mode]), this.#freshSpreads.quantile(FRESH_SHARE));
    this.#needs.add(floorMs + coveredMs + SAFETY_MS);
    this.#meanDelayMs += (delayMs - this.#meanDelayMs) / this.#delays.count;
    this.#newestTick = tick;
  }

  /** The time to draw, in ticks. */
  advance(nowMs: number): number {
    const wantedMs =
      this.fixedBufferMs === undefined ? this.#needs.quantile(1) : this.#meanDelayMs + this.fixedBufferMs;
    const gapMs = wantedMs - (this.#behindMs ?? -Infinity);
    const { stretch, overMs } = gapMs > 0 ? GROW : SHRINK;
    const elapsedMs = clamp(nowMs - this.#lastNowMs, 0, overMs);
    this.#behindMs =
      Math.abs(gapMs) > JUMP_MS ? wantedMs : wantedMs - gapMs + clamp(gapMs / overMs, -stretch, stretch) * elapsedMs;
    this.#lastNowMs = nowMs;
    return (nowMs - this.#behindMs) / this.tickMs;
  }
}
