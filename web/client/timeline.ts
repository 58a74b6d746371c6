import type { LinkMode } from "../../protocol/link/packet";
import type { Stepper } from "../../protocol/stepper";
import { momentAt, TIME_STEPS, type Moment } from "../../protocol/view/moment";
import { QUEUE_DEPTH_STEPS, type Snapshot } from "../../protocol/wire/snapshot";
import { CommandClock } from "./command-clock";
import { DrawClock } from "./draw-clock";
import { Predictor } from "./predictor";

/** More than a second of them. Older ones are behind any buffer. */
const MAX_SNAPSHOTS = 80;

/** All that a client holds for one socket: its snapshots, its two clocks and its prediction. */
export class Timeline {
  readonly drawClock: DrawClock;
  readonly commandClock: CommandClock;
  readonly predictor: Predictor;
  /** Sorted by tick. */
  readonly #snapshots: Snapshot[] = [];
  #reconciled: Snapshot | undefined;

  constructor(
    stepper: Stepper,
    readonly socket: number,
    readonly seatId: number,
    snapshotTicks: number,
  ) {
    this.drawClock = new DrawClock(stepper.layout.tickMs, snapshotTicks);
    this.commandClock = new CommandClock(stepper.layout.tickMs);
    this.predictor = new Predictor(stepper, seatId);
  }

  get newest(): Snapshot | undefined {
    return this.#snapshots.at(-1);
  }

  add(snapshot: Snapshot, arrivedAtMs: number, mode: LinkMode): void {
    const snapshots = this.#snapshots;
    const index = snapshots.findLastIndex(({ tick }) => tick <= snapshot.tick) + 1;
    if (snapshots[index - 1]?.tick === snapshot.tick) return;
    if (index === snapshots.length) {
      this.drawClock.observe(snapshot.tick, arrivedAtMs, mode);
      if (snapshot.command > 0) this.commandClock.trim(snapshot.queueDepth / QUEUE_DEPTH_STEPS);
    }
    snapshots.splice(index, 0, snapshot);
    if (snapshots.length > MAX_SNAPSHOTS) snapshots.shift();
  }

  /** Brings the prediction in line with the newest snapshot, if it is not yet. Returns whether that corrected it. */
  reconcile(world: unknown): boolean {
    const { newest } = this;
    if (!newest || newest === this.#reconciled) return false;
    this.#reconciled = newest;
    return this.predictor.reconcile(newest, world);
  }

  /** What to draw now. Call it only when there is a snapshot. */
  advance(nowMs: number): Moment<Snapshot> {
    return momentAt(this.#snapshots, Math.floor(this.drawClock.advance(nowMs) * TIME_STEPS) / TIME_STEPS);
  }
}
