// Rows are shared between seats and never change, so an entity's delta is coded once and spliced into each snapshot.
import { BitWriter } from "./bits";
import type { Layout } from "./layout";
import type { Row } from "./row";
import { writeRowDelta } from "./row-codec";

interface Slot {
  prior: Row;
  base: Row;
  row: Row;
  ticks: number;
  readonly code: BitWriter;
}

/** Every seat's avatar has slots of its own. Other entities may share one, and are then coded again. */
const SLOT_IDS = 1024;
const LEVELS = 3;
/** Most deltas take two bytes. */
const CODE_BYTES = 16;

/** All rooms in an isolate share these. A slot answers only for the very rows that it was coded from. */
const slots = new Array<Slot | undefined>(SLOT_IDS * LEVELS).fill(undefined);

/** The bits of `writeRowDelta`, which hold until the next call. */
export function codeDelta(layout: Layout, prior: Row, base: Row, row: Row, ticks: number): BitWriter {
  const index = (row.id % SLOT_IDS) * LEVELS + row.access;
  let slot = slots[index];
  if (slot?.row === row && slot.base === base && slot.prior === prior && slot.ticks === ticks) return slot.code;
  slot ??= slots[index] = { prior, base, row, ticks, code: new BitWriter(CODE_BYTES) };
  slot.prior = prior;
  slot.base = base;
  slot.row = row;
  slot.ticks = ticks;
  slot.code.clear();
  writeRowDelta(slot.code, layout, prior, base, row, ticks);
  return slot.code;
}
