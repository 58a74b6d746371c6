import { blankBaseline, priorOf, ticksSince, trendsOf } from "./baseline";
import { BitWriter } from "./bits";
import { codeDelta, deltas } from "./delta-cache";
import type { Layout } from "./layout";
import { writeChanges } from "./record-codec";
import { continues, type Row } from "./row";
import { writeRow } from "./row-codec";
import { writeSeats } from "./seats-writer";
import type { Baseline, Snapshot } from "./snapshot";

const writer = new BitWriter();
/** For each row that is being written, its index in the baseline, or -1. Kept, so that a snapshot makes no list. */
const sources: number[] = [];

/**
 * Codes a snapshot against a baseline, or whole. `chained` says that the baseline is the snapshot which the client
 * will have received just before this one, so that one bit can name it. A row that is held must be the baseline's.
 */
export function writeSnapshot(
  layout: Layout,
  snapshot: Snapshot,
  baseline: Baseline | undefined,
  chained: boolean,
): { body: Uint8Array; baseline: Baseline } {
  const ticks = baseline ? snapshot.tick - baseline.snapshot.tick : 0;
  if (!writer.flag(chained && ticks === baseline?.ticks)) {
    writer.unsigned(snapshot.tick, 12);
    writer.unsigned(ticks, 2);
  }
  const from = baseline ?? blankBaseline(layout);
  const base = from.snapshot;
  writer.signed(snapshot.command - base.command - ticks);

  const settled =
    snapshot.queueDepth === base.queueDepth &&
    snapshot.worldSerial === base.worldSerial &&
    snapshot.match === base.match &&
    snapshot.seats === base.seats &&
    snapshot.closeSeats === base.closeSeats;
  if (writer.flag(!settled)) {
    writer.signed(snapshot.queueDepth - base.queueDepth);
    writer.signed(snapshot.worldSerial - base.worldSerial);
    writeChanges(writer, layout.match, base.match, snapshot.match);
    writeSeats(writer, layout, base, snapshot);
  }
  const priors = writeRows(layout, from, snapshot, ticks);
  return { body: writer.finish(), baseline: { snapshot, ticks, priors } };
}

/** The rows that left and came, and a delta for each that stayed and is not held. Returns the new baseline's priors. */
function writeRows(layout: Layout, baseline: Baseline, { tick, rows }: Snapshot, ticks: number): readonly Row[] {
  const base = baseline.snapshot.rows;
  const trends = trendsOf(baseline, ticks);
  if (isSteady(base, rows)) {
    writer.flag(false);
    for (let i = 0; i < rows.length; i++) splice(layout, trends[i], base[i], rows[i], ticks);
    return base;
  }

  writeComings(layout, base, rows);
  const priors = rows.slice();
  for (let i = 0; i < rows.length; i++) {
    const source = sources[i];
    if (source < 0 || rows[i].heldSince !== undefined) continue;
    const was = base[source];
    splice(layout, trends[source], was, rows[i], ticksSince(was, tick, ticks));
    priors[i] = priorOf(was, rows[i]);
  }
  return priors;
}

/** The usual case: the same entities as in the baseline, and none held in either. */
function isSteady(base: readonly Row[], rows: readonly Row[]): boolean {
  if (base.length !== rows.length) return false;
  for (let i = 0; i < rows.length; i++)
    if (!continues(base[i], rows[i]) || base[i].heldSince !== undefined || rows[i].heldSince !== undefined)
      return false;
  return true;
}

function splice(layout: Layout, prior: Row, base: Row, row: Row, ticks: number): void {
  const { startBit, bitLength } = codeDelta(layout, prior, base, row, ticks);
  writer.copy(deltas, startBit, bitLength);
}

/** Which rows left, came and are held. It fills `sources`. */
function writeComings(layout: Layout, base: readonly Row[], rows: readonly Row[]): void {
  const left: number[] = [];
  let holds = false;
  let next = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    while (next < base.length && base[next].id < row.id) left.push(next++);
    sources[i] = next < base.length && continues(base[next], row) ? next++ : -1;
    holds ||= row.heldSince !== undefined;
  }
  while (next < base.length) left.push(next++);

  const came = rows.length - (base.length - left.length);
  if (!writer.flag(left.length > 0 || came > 0 || holds)) return;
  writeIndices(left);
  writer.unsigned(came);
  for (let i = 0; i < rows.length; i++) if (sources[i] < 0) writeRow(writer, layout, rows[i]);
  if (writer.flag(holds))
    writeIndices(sources.slice(0, rows.length).filter((source, i) => source >= 0 && rows[i].heldSince === undefined));
}

function writeIndices(indices: readonly number[]): void {
  writer.unsigned(indices.length);
  for (let i = 0; i < indices.length; i++) writer.unsigned(i === 0 ? indices[0] : indices[i] - indices[i - 1] - 1, 2);
}
