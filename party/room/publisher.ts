import type { View } from "../../protocol/view/moment";
import { pack, type Packed } from "../../protocol/wire/record";
import type { Row } from "../../protocol/wire/row";
import type { RoomEntity } from "./entities";
import { EntityRows } from "./entity-rows";
import { MAX_REWIND_MS } from "./rewind";
import { Roster } from "./roster";
import type { RoomSeat, State } from "./state";

/** Turns the state into rows once for each snapshot, for all seats to share, and keeps those that a rewind may need. */
export class Publisher {
  /** Every entity, at each recent snapshot. */
  readonly history: View[] = [];
  readonly roster: Roster;
  match: Packed = [];
  /** The tick of the last capture, and the rows of each entity then, sorted by id. */
  tick = -1;
  entities: readonly EntityRows[] = [];
  #entityList: readonly RoomEntity[] = [];
  constructor(private readonly state: State) {
    this.roster = new Roster(state.layout);
  }

  /** Call it at each snapshot tick, before anything is asked for. */
  capture(): void {
    const { tick, layout, visibility } = this.state;
    visibility.survey();
    this.match = pack(layout.match, this.state.match, this.history.length > 0 ? this.match : undefined);
    this.roster.capture(this.state.seats);
    this.history.push({ tick, rows: this.#captureEntities() });
    while (this.history.length > 1 && this.history[1].tick <= tick - MAX_REWIND_MS / layout.tickMs)
      this.history.shift();
    this.tick = tick;
  }

  rows(reader: RoomSeat, marginMetres: number): Row[] {
    const known = this.state.visibility.known(reader, marginMetres);
    const rows = new Array<Row>(known.length);
    const { id, team } = reader;
    for (let i = 0; i < known.length; i++) {
      const entity = this.entities[known[i]];
      if (entity.ownerId === id) rows[i] = entity.owner;
      else rows[i] = team !== 0 && entity.ownerTeam === team ? entity.team : entity.everyone;
    }
    return rows;
  }

  #captureEntities(): Row[] {
    const { state } = this;
    const { surveyed } = state.visibility;
    if (surveyed !== this.#entityList) {
      const old = this.entities;
      let next = 0;
      this.entities = (this.#entityList = surveyed).map((entity) => {
        while (next < old.length && old[next].owner.id < entity.id) next++;
        return old.at(next)?.entity === entity ? old[next] : new EntityRows(state.layout, entity);
      });
    }
    return this.entities.map((rows) => {
      const { owner } = rows.entity;
      rows.update(owner === 0 ? 0 : (state.seat(owner)?.team ?? 0));
      return rows.everyone;
    });
  }
}
