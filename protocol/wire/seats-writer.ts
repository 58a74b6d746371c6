// The roster's part of a snapshot.
import { BitWriter } from "./bits";
import type { Layout } from "./layout";
import { writeChanges, writeRecord } from "./record-codec";
import { findById } from "./row";
import type { SeatRow, Snapshot } from "./snapshot";

const NONE: readonly never[] = [];

type Seats = Pick<Snapshot, "seats" | "closeSeats">;

/** The last two shared rosters that were compared. Nearly every reader of a snapshot asks about the same two. */
let compared: { base: readonly SeatRow[]; seats: readonly SeatRow[]; ids: readonly number[] } | undefined;
/** Their changes, for the readers who know none of those seats better than everyone does. Empty until one asks. */
const sharedBits = new BitWriter();

/** The ids, in order, that are in only one of two lists or whose rows are not the same. */
function differences(base: readonly SeatRow[], seats: readonly SeatRow[]): readonly number[] {
  if (base === seats) return NONE;
  const ids: number[] = [];
  for (let was = 0, now = 0; was < base.length || now < seats.length;) {
    const wasId = was < base.length ? base[was].id : Infinity;
    const nowId = now < seats.length ? seats[now].id : Infinity;
    if (wasId !== nowId || base[was] !== seats[now]) ids.push(Math.min(wasId, nowId));
    if (wasId <= nowId) was++;
    if (nowId <= wasId) now++;
  }
  return ids;
}

function seatIn({ seats, closeSeats = NONE }: Seats, id: number): SeatRow | undefined {
  return findById(closeSeats, id) ?? findById(seats, id);
}

export function writeSeats(writer: BitWriter, layout: Layout, base: Seats, snapshot: Seats): void {
  if (compared?.base !== base.seats || compared.seats !== snapshot.seats) {
    compared = { base: base.seats, seats: snapshot.seats, ids: differences(base.seats, snapshot.seats) };
    sharedBits.clear();
  }
  const shared = compared.ids;
  const { closeSeats = NONE } = snapshot;
  const close = differences(base.closeSeats ?? NONE, closeSeats);
  if (close.length === 0 && !shared.some((id) => findById(closeSeats, id))) {
    if (sharedBits.bitLength === 0) writeIds(sharedBits, layout, base, snapshot, shared);
    return writer.copy(sharedBits, 0, sharedBits.bitLength);
  }
  const isCovered = close.every((id) => shared.includes(id));
  writeIds(
    writer,
    layout,
    base,
    snapshot,
    isCovered ? shared : [...new Set([...shared, ...close])].sort((a, b) => a - b),
  );
}

/** The seats that left, then those that came or changed. */
function writeIds(writer: BitWriter, layout: Layout, base: Seats, snapshot: Seats, ids: readonly number[]): void {
  const seats = ids.map((id) => seatIn(snapshot, id));
  for (let i = 0; i < ids.length; i++) {
    if (seats[i]) continue;
    writer.flag(true);
    writer.unsigned(ids[i], 3);
  }
  writer.flag(false);
  for (const seat of seats) {
    if (!seat) continue;
    const was = seatIn(base, seat.id);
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
