import type { View } from "../../protocol/view/moment";
import type { Baseline } from "../../protocol/wire/snapshot";

export interface SentView extends View {
  /** Let go once a later view is certain, so that it dies young and costs the collector nothing. */
  baseline: Baseline | undefined;
  /** The number of the newest command that had come when this was acked. Infinity until then. */
  ackedAtCommand: number;
}

/** Twice what a link lets go unacked. */
const MAX_VIEWS = 128;

/** The snapshots that one seat was sent: the baselines of its deltas, and the stuff of its screen. */
export class SentViews {
  /** Sorted by tick. */
  readonly all: SentView[] = [];

  get newest(): SentView | undefined {
    return this.all.at(-1);
  }

  find(tick: number | undefined): SentView | undefined {
    for (let i = this.all.length - 1; i >= 0; i--) if (this.all[i].tick === tick) return this.all[i];
    return undefined;
  }

  /** No view before this one will be a baseline again. */
  retire(certain: SentView): void {
    for (let i = this.all.lastIndexOf(certain) - 1; i >= 0 && this.all[i].baseline; i--)
      this.all[i].baseline = undefined;
  }

  /** Adds one, and forgets those before `neededTick` but for the one just before it. */
  add(baseline: Baseline, neededTick: number): void {
    const { tick, rows } = baseline.snapshot;
    this.all.push({ tick, rows, baseline, ackedAtCommand: Infinity });
    while (this.all.length > MAX_VIEWS || (this.all.length > 1 && this.all[1].tick <= neededTick)) this.all.shift();
  }
}
