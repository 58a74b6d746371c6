// Rows are shared between seats and never change, so an entity's delta is coded once and spliced into each snapshot.
import { BitWriter } from "./bits";
import type { Layout } from "./layout";
import { FIRST_FREE_ID, type Row } from "./row";
import { writeRowDelta } from "./row-codec";

/** Where a delta is in `deltas`. */
export interface Delta {
  readonly startBit: number;
  readonly bitLength: number;
}

interface Slot extends Delta {
  readonly prior: Row;
  readonly base: Row;
  readonly row: Row;
  readonly ticks: number;
}

/** Every seat's avatar has slots of its own. Other entities may share one, and are then coded again. */
const SHARED_SLOTS = 4096;
const LEVELS = 3;
/** Once `deltas` holds this much, it starts again. */
const MAX_BITS = 8 * 256 * 1024;

/** All rooms in an isolate share these. A slot answers only for the very rows that it was coded from. */
const slots = new Array<Slot | undefined>((FIRST_FREE_ID + SHARED_SLOTS) * LEVELS).fill(undefined);
export const deltas = new BitWriter();

/** The bits of `writeRowDelta`, which hold until the next call. */
export function codeDelta(layout: Layout, prior: Row, base: Row, row: Row, ticks: number): Delta {
  const index = (row.id < FIRST_FREE_ID ? row.id : FIRST_FREE_ID + (row.id % SHARED_SLOTS)) * LEVELS + row.access;
  const slot = slots[index];
  if (slot !== undefined && slot.row === row && slot.base === base && slot.prior === prior && slot.ticks === ticks)
    return slot;
  return (slots[index] = fill(layout, prior, base, row, ticks));
}

function fill(layout: Layout, prior: Row, base: Row, row: Row, ticks: number): Slot {
  if (deltas.bitLength > MAX_BITS) {
    deltas.clear();
    slots.fill(undefined);
  }
  const startBit = deltas.bitLength;
  writeRowDelta(deltas, layout, prior, base, row, ticks);
  return { prior, base, row, ticks, startBit, bitLength: deltas.bitLength - startBit };
}
