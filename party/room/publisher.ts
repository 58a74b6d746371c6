import type { View } from "../../protocol/view/moment";
import { EVERYONE, OWNER, type Access } from "../../protocol/wire/layout";
import { pack, type Packed } from "../../protocol/wire/record";
import { packRow, type Row } from "../../protocol/wire/row";
import type { SeatRow } from "../../protocol/wire/snapshot";
import type { RoomEntity } from "./entities";
import { MAX_REWIND_MS } from "./rewind";
import type { RoomSeat, State } from "./state";
import { accessOf } from "./visibility";

interface EntityRows {
  /** Both are indexed by access. */
  readonly rows: (Row | undefined)[];
  readonly ticks: number[];
}

interface SeatRows {
  readonly rows: SeatRow[];
  /** The whole roster as this seat knows it, until any seat changes. */
  roster: readonly SeatRow[] | undefined;
}

/** Turns the state into rows once for each snapshot, for all seats to share, and keeps those that a rewind may need. */
export class Publisher {
  /** Every entity, at each recent snapshot. */
  readonly history: View[] = [];
  match: Packed = [];
  readonly #entities = new WeakMap<RoomEntity, EntityRows>();
  readonly #seats = new WeakMap<RoomSeat, SeatRows>();
  #seatList: readonly RoomSeat[] = [];

  constructor(private readonly state: State) {}

  /** Call it at each snapshot tick, before anything is asked for. */
  capture(): void {
    const { tick, layout, store, visibility } = this.state;
    visibility.survey();
    this.match = pack(layout.match, this.state.match, this.history.length > 0 ? this.match : undefined);
    this.#captureSeats();
    this.history.push({ tick, rows: store.all.map((entity) => this.#row(entity, EVERYONE)) });
    while (this.history.length > 1 && this.history[1].tick <= tick - MAX_REWIND_MS / layout.tickMs)
      this.history.shift();
  }

  rows(reader: RoomSeat, marginMetres: number): Row[] {
    const { state } = this;
    return state.visibility
      .known(reader, marginMetres)
      .map((entity) => this.#row(entity, accessOf(reader, state.seat(entity.owner))));
  }

  roster(reader: RoomSeat): readonly SeatRow[] {
    return (this.#seatRows(reader).roster ??= this.state.seats.map(
      (seat) => this.#seatRows(seat).rows[accessOf(reader, seat)],
    ));
  }

  #row(entity: RoomEntity, access: Access): Row {
    let cached = this.#entities.get(entity);
    if (!cached)
      this.#entities.set(entity, (cached = { rows: [undefined, undefined, undefined], ticks: [-1, -1, -1] }));
    const previous = cached.rows[access];
    if (previous && cached.ticks[access] === this.state.tick) return previous;
    cached.ticks[access] = this.state.tick;
    return (cached.rows[access] = packRow(this.state.layout, entity, access, previous));
  }

  #seatRows(seat: RoomSeat): SeatRows {
    let cached = this.#seats.get(seat);
    if (!cached) this.#seats.set(seat, (cached = { rows: [], roster: undefined }));
    return cached;
  }

  #captureSeats(): void {
    const { seats, layout } = this.state;
    let changed = seats !== this.#seatList;
    this.#seatList = seats;
    for (const seat of seats) {
      const { rows } = this.#seatRows(seat);
      const before = rows.at(OWNER)?.fields;
      if (pack(layout.seat[OWNER], seat, before) === before) continue;
      changed = true;
      layout.seat.forEach((shape, access) => {
        const previous = rows.at(access);
        const fields = pack(shape, seat, previous?.fields);
        if (fields !== previous?.fields) rows[access] = { id: seat.id, access: access as Access, fields };
      });
    }
    if (changed) for (const seat of seats) this.#seatRows(seat).roster = undefined;
  }
}
