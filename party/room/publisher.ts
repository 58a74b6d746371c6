import type { View } from "../../protocol/view/moment";
import { OWNER, type Access } from "../../protocol/wire/layout";
import { pack, type Packed } from "../../protocol/wire/record";
import type { Row } from "../../protocol/wire/row";
import type { SeatRow } from "../../protocol/wire/snapshot";
import type { RoomEntity } from "./entities";
import { EntityRows } from "./entity-rows";
import { MAX_REWIND_MS } from "./rewind";
import type { RoomSeat, State } from "./state";
import { accessOf } from "./visibility";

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
  /** One for each entity of `#entityList`. */
  #entities: readonly EntityRows[] = [];
  #entityList: readonly RoomEntity[] = [];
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
    const { id, team } = reader;
    for (let i = 0; i < known.length; i++) {
      const entity = this.#entities[known[i]];
      if (entity.ownerId === id) rows[i] = entity.owner;
      else rows[i] = team !== 0 && entity.ownerTeam === team ? entity.team : entity.everyone;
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
    const { surveyed } = state.visibility;
    if (surveyed !== this.#entityList) {
      const old = this.#entities;
      let next = 0;
      this.#entities = (this.#entityList = surveyed).map((entity) => {
        while (next < old.length && old[next].owner.id < entity.id) next++;
        return old.at(next)?.entity === entity ? old[next] : new EntityRows(state.layout, entity);
      });
    }
    return this.#entities.map((rows) => {
      rows.update();
      rows.ownerId = rows.entity.owner;
      rows.ownerTeam = rows.ownerId === 0 ? 0 : (state.seat(rows.ownerId)?.team ?? 0);
      return rows.everyone;
    });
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
