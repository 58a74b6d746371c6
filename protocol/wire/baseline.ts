import type { Layout } from "./layout";
import { pack } from "./record";
import type { Baseline } from "./snapshot";

/** Over a longer time, how an entity last accelerated and turned says little about how it goes on. */
const MAX_TREND_TICKS = 4;

/** A full snapshot is a delta against this. */
export function blankBaseline(layout: Layout): Baseline {
  const match = pack(layout.match, {});
  return {
    snapshot: { tick: 0, command: 0, queueDepth: 0, worldSerial: 0, match, seats: [], rows: [] },
    ticks: 0,
    priors: [],
  };
}

/** Whether a delta over `ticks` takes the baseline's priors into its guess. */
export function trendHolds(baseline: Baseline, ticks: number): boolean {
  return ticks === baseline.ticks && ticks <= MAX_TREND_TICKS;
}
