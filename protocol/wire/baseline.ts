import type { Layout } from "./layout";
import { pack } from "./record";
import type { Row } from "./row";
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

/** For each of the baseline's rows, the prior that a delta over `ticks` takes into its guess. */
export function trendsOf(baseline: Baseline, ticks: number): readonly Row[] {
  return ticks === baseline.ticks && ticks <= MAX_TREND_TICKS ? baseline.priors : baseline.snapshot.rows;
}

/** How old a row is at `tick`, whose baseline is `ticks` old. */
export function ticksSince(base: Row, tick: number, ticks: number): number {
  return base.heldSince === undefined ? ticks : tick - base.heldSince;
}

/** The prior of a row that was coded against `base`. A step across a hold is no trend. */
export function priorOf(base: Row, row: Row): Row {
  return base.heldSince === undefined ? base : row;
}
