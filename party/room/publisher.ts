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
  readonly entity: RoomEntity;
  owner: RoomSeat | undefined;
  /** Both are indexed by access. */
  readonly rows: (Row | undefined)[];
  readonly ticks: number[];
}

interface SeatRows {
  /** Its place in the roster. */
  index: number;
  team: number;
  readonly rows: SeatRow[];
  /** The whole roster as this seat knows it, and the edition that it is of. */
  roster: readonly SeatRow[];
  edition: number;
}

/** Turns the state into rows once for each snapshot, for all seats to share, and keeps those that a rewind may need. */
export class Publisher {
  /** Every entity, at each recent snapshot. */
  readonly history: View[] = [];
  match: Packed = [];
  /** By id. */
  readonly #entities = new Map<number, EntityRows>();
  readonly #seats = new WeakMap<RoomSeat, SeatRows>();
  #seatList: readonly RoomSeat[] = [];
  /** Counts the snapshots at which any seat had changed. */
  #edition = 0;
  /** The seats that changed in this edition, or `undefined` if seats came, went or changed team. */
  #changed: RoomSeat[] | undefined;

  constructor(private readonly state: State) {}

  /** Call it at each snapshot tick, before anything is asked for. */
  capture(): void {
    const { tick, layout, visibility } = this.state;
    visibility.survey();
    this.match = pack(layout.match, this.state.match, this.history.length > 0 ? this.match : undefined);
    this.#captureSeats();
    this.history.push({ tick, rows: this.#captureEntities() });
    while (this.history.length > 1 && this.history[1].tick <= tick - MAX_REWIND_MS / layout.tickMs)
      this.history.shift();
  }

  rows(reader: RoomSeat, marginMetres: number): Row[] {
    const known = this.state.visibility.known(reader, marginMetres);
    const rows = new Array<Row>(known.length);
    for (let i = 0; i < known.length; i++) {
      const cached = this.#entities.get(known[i].id) as EntityRows;
      rows[i] = this.#row(cached, accessOf(reader, cached.owner));
    }
    return rows;
  }

  /** The same array for as long as nothing changes that the reader may know. */
  roster(reader: RoomSeat): readonly SeatRow[] {
    const mine = this.#seatRows(reader);
    if (mine.edition === this.#edition) return mine.roster;
    if (this.#changed && mine.edition === this.#edition - 1) {
      let patched: SeatRow[] | undefined;
      for (const seat of this.#changed) {
        const { index, rows } = this.#seatRows(seat);
        const row = rows[accessOf(reader, seat)];
        if (row !== mine.roster[index]) (patched ??= mine.roster.slice())[index] = row;
      }
      mine.roster = patched ?? mine.roster;
    } else mine.roster = this.#seatList.map((seat) => this.#seatRows(seat).rows[accessOf(reader, seat)]);
    mine.edition = this.#edition;
    return mine.roster;
  }

  #captureEntities(): Row[] {
    const { state } = this;
    const entities = this.#entities;
    const rows = state.store.all.map((entity) => {
      let cached = entities.get(entity.id);
      if (cached?.entity !== entity) {
        cached = { entity, owner: undefined, rows: [undefined, undefined, undefined], ticks: [-1, -1, -1] };
        entities.set(entity.id, cached);
      }
      if (!cached.owner || cached.owner.id !== entity.owner) cached.owner = state.seat(entity.owner);
      return this.#row(cached, EVERYONE);
    });
    if (entities.size > rows.length) for (const id of entities.keys()) if (!state.store.get(id)) entities.delete(id);
    return rows;
  }

  #row({ entity, rows, ticks }: EntityRows, access: Access): Row {
    const previous = rows[access];
    if (previous && ticks[access] === this.state.tick) return previous;
    ticks[access] = this.state.tick;
    return (rows[access] = packRow(this.state.layout, entity, access, previous));
  }

  #seatRows(seat: RoomSeat): SeatRows {
    let cached = this.#seats.get(seat);
    if (!cached) this.#seats.set(seat, (cached = { index: 0, team: 0, rows: [], roster: [], edition: -1 }));
    return cached;
  }

  #captureSeats(): void {
    const { seats, layout } = this.state;
    const changed: RoomSeat[] = [];
    let regrouped = seats !== this.#seatList;
    this.#seatList = seats;
    seats.forEach((seat, index) => {
      const cached = this.#seatRows(seat);
      cached.index = index;
      const before = cached.rows.at(OWNER)?.fields;
      if (pack(layout.seat[OWNER], seat, before) === before) return;
      changed.push(seat);
      regrouped ||= cached.team !== seat.team;
      cached.team = seat.team;
      layout.seat.forEach((shape, access) => {
        const previous = cached.rows.at(access);
        const fields = pack(shape, seat, previous?.fields);
        if (fields !== previous?.fields) cached.rows[access] = { id: seat.id, access: access as Access, fields };
      });
    });
    if (!regrouped && changed.length === 0) return;
    this.#edition++;
    this.#changed = regrouped ? undefined : changed;
  }
}
