import { EVERYONE, OWNER, TEAM, type Access, type Layout } from "../../protocol/wire/layout";
import { pack } from "../../protocol/wire/record";
import type { SeatRow } from "../../protocol/wire/snapshot";
import type { RoomSeat } from "./state";

interface Entry {
  readonly seat: RoomSeat;
  team: number;
  /** Indexed by access. */
  readonly rows: SeatRow[];
  /** What it knows of itself and its team, until one of those changes. */
  close: readonly SeatRow[] | undefined;
}

/** The seats as rows. Each list stays the same array for as long as nothing in it changes. */
export class Roster {
  /** What everyone knows. */
  everyone: readonly SeatRow[] = [];
  #seats: readonly RoomSeat[] = [];
  #entries: readonly Entry[] = [];
  /** By seat id. */
  #byId: (Entry | undefined)[] = [];
  #teams = new Map<number, Entry[]>();

  constructor(private readonly layout: Layout) {}

  capture(seats: readonly RoomSeat[]): void {
    let regrouped = seats !== this.#seats;
    if (regrouped) this.#reseat(seats);
    let changed = regrouped;
    for (const entry of this.#entries) {
      const before = entry.rows[OWNER]?.fields;
      if (pack(this.layout.seat[OWNER], entry.seat, before) === before) continue;
      regrouped ||= entry.team !== entry.seat.team;
      entry.team = entry.seat.team;
      if (this.#repack(entry, EVERYONE)) changed = true;
      if (this.#repack(entry, TEAM)) for (const mate of this.#teams.get(entry.team) ?? []) mate.close = undefined;
      if (this.#repack(entry, OWNER)) entry.close = undefined;
    }
    if (regrouped) this.#regroup();
    if (changed) this.everyone = this.#entries.map(({ rows }) => rows[EVERYONE]);
  }

  /** The rows that a seat knows better than everyone does: its own and its team's. */
  closeTo({ id }: RoomSeat): readonly SeatRow[] {
    const reader = this.#byId[id];
    if (!reader) return [];
    return (reader.close ??= (this.#teams.get(reader.team) ?? [reader]).map(
      (entry) => entry.rows[entry === reader ? OWNER : TEAM],
    ));
  }

  /** Returns whether the row has changed. */
  #repack({ seat, rows }: Entry, access: Access): boolean {
    const previous = rows.at(access)?.fields;
    const fields = pack(this.layout.seat[access], seat, previous);
    if (fields !== previous) rows[access] = { id: seat.id, access, fields };
    return fields !== previous;
  }

  #reseat(seats: readonly RoomSeat[]): void {
    const old = this.#byId;
    this.#seats = seats;
    this.#byId = [];
    this.#entries = seats.map((seat) => {
      const kept = old[seat.id];
      return (this.#byId[seat.id] = kept?.seat === seat ? kept : { seat, team: 0, rows: [], close: undefined });
    });
  }

  #regroup(): void {
    this.#teams = new Map();
    for (const entry of this.#entries) {
      entry.close = undefined;
      if (entry.team === 0) continue;
      const team = this.#teams.get(entry.team);
      if (team) team.push(entry);
      else this.#teams.set(entry.team, [entry]);
    }
  }
}
