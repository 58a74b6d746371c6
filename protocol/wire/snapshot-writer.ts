import { BitWriter } from "./bits";
import type { Layout } from "./layout";
import { writeChanges, writeRecord } from "./record";
import { findById, isSameEntity, type Row } from "./row";
import { writeRow, writeRowDelta } from "./row-codec";
import type { Baseline, SeatRow, Snapshot } from "./snapshot";
import { blankBaseline, trendHolds } from "./baseline";

const writer = new BitWriter();

/**
 * Codes a snapshot against a baseline, or whole. `chained` says that the baseline is the snapshot which the client
 * will have received just before this one, so that one bit can name it.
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
    snapshot.seats === base.seats;
  if (writer.flag(!settled)) {
    writer.signed(snapshot.queueDepth - base.queueDepth);
    writer.signed(snapshot.worldSerial - base.worldSerial);
    writeChanges(writer, layout.match, base.match, snapshot.match);
    writeSeats(layout, base.seats, snapshot.seats);
  }
  const priors = writeRows(layout, from, snapshot.rows, ticks);
  return { body: writer.finish(), baseline: { snapshot, ticks, priors } };
}

/** The seats that left, then those that came or changed. */
function writeSeats(layout: Layout, base: readonly SeatRow[], seats: readonly SeatRow[]): void {
  for (const { id } of base) {
    if (findById(seats, id)) continue;
    writer.flag(true);
    writer.unsigned(id, 3);
  }
  writer.flag(false);
  for (const seat of seats) {
    const was = findById(base, seat.id);
    const known = was?.access === seat.access;
    if (known && was.fields.every((quantum, i) => quantum === seat.fields[i])) continue;
    writer.flag(true);
    writer.unsigned(seat.id, 3);
    if (writer.flag(known) && was) writeChanges(writer, layout.seat[seat.access], was.fields, seat.fields);
    else {
      writer.unsigned(seat.access);
      writeRecord(writer, layout.seat[seat.access], seat.fields);
    }
  }
  writer.flag(false);
}

/** The rows that left, a delta for each that stayed, and those that came. Returns the new baseline's priors. */
function writeRows(layout: Layout, baseline: Baseline, rows: readonly Row[], ticks: number): Row[] {
  const base = baseline.snapshot.rows;
  const left: number[] = [];
  const sources: number[] = [];
  let next = 0;
  for (const row of rows) {
    while (next < base.length && base[next].id < row.id) left.push(next++);
    const stays = next < base.length && isSameEntity(base[next], row) && base[next].access === row.access;
    sources.push(stays ? next++ : -1);
  }
  while (next < base.length) left.push(next++);

  const came = rows.length - (base.length - left.length);
  if (writer.flag(left.length > 0 || came > 0)) {
    writer.unsigned(left.length);
    left.forEach((index, i) => writer.unsigned(i === 0 ? index : index - left[i - 1] - 1, 2));
    writer.unsigned(came);
    rows.forEach((row, i) => sources[i] < 0 && writeRow(writer, layout, row));
  }

  const trends = trendHolds(baseline, ticks) ? baseline.priors : base;
  return rows.map((row, i) => {
    const source = sources[i];
    if (source < 0) return row;
    writeRowDelta(writer, layout, trends[source], base[source], row, ticks);
    return base[source];
  });
}
