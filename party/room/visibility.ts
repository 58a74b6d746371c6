import type { Point } from "../../protocol/math/point";
import { EVERYONE, OWNER, TEAM, type Access } from "../../protocol/wire/layout";
import type { SeatBase } from "../../protocol/wire/schema";
import type { RoomEntity } from "./entities";
import type { RoomSeat, State } from "./state";

const MAX_MARGIN_METRES = 4;
const MARGIN_EXTRA_MS = 100;
/** The limit that is promised has 0.5 m here. The rest of it is kept for error in the measured round trip. */
const MARGIN_EXTRA_METRES = 0.3;
const CELL_METRES = 12;
const CELLS_ACROSS = 1 << 14;

/** How far a seat's sight is widened, so that nobody pops in at a corner while a snapshot is on its way. */
export function sightMargin(topSpeed: number, roundTripMs: number, bufferMs: number): number {
  return Math.min(
    MAX_MARGIN_METRES,
    (topSpeed * (roundTripMs + bufferMs + MARGIN_EXTRA_MS)) / 1000 + MARGIN_EXTRA_METRES,
  );
}

export function accessOf(reader: SeatBase, owner: SeatBase | undefined): Access {
  if (owner === reader) return OWNER;
  return reader.team !== 0 && owner?.team === reader.team ? TEAM : EVERYONE;
}

function cellOf(metres: number): number {
  return Math.floor(metres / CELL_METRES);
}

function listIn<Item>(lists: Map<number, Item[]>, key: number): Item[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

/** Works out which entities each seat may know. */
export class Visibility {
  readonly #cells = new Map<number, RoomEntity[]>();
  readonly #owned = new Map<number, RoomEntity[]>();
  readonly #teams = new Map<number, RoomEntity[]>();

  constructor(private readonly state: State) {}

  /** Sorts the entities by place, owner and team. Call it after they have changed, before `known`. */
  survey(): void {
    if (!this.state.rules.sight) return;
    for (const lists of [this.#cells, this.#owned, this.#teams]) for (const list of lists.values()) list.length = 0;
    for (const entity of this.state.store.all) {
      listIn(this.#cells, cellOf(entity.y) * CELLS_ACROSS + cellOf(entity.x)).push(entity);
      if (entity.owner === 0) continue;
      const team = entity.id === entity.owner ? (this.state.seat(entity.owner)?.team ?? 0) : 0;
      listIn(team === 0 ? this.#owned : this.#teams, team === 0 ? entity.owner : team).push(entity);
    }
  }

  /** Sorted by id, so that the order tells nothing. */
  known(seat: RoomSeat, marginMetres: number): readonly RoomEntity[] {
    const { state } = this;
    const { sight } = state.rules;
    if (!sight) return state.store.all;
    const known = [...(this.#teams.get(seat.team) ?? []), ...(this.#owned.get(seat.id) ?? [])];
    const eye = this.#eye(seat);
    if (eye) {
      const reach = sight.rangeMetres + 2 * marginMetres;
      for (let row = cellOf(eye.y - reach); row <= cellOf(eye.y + reach); row++) {
        for (let column = cellOf(eye.x - reach); column <= cellOf(eye.x + reach); column++) {
          for (const entity of this.#cells.get(row * CELLS_ACROSS + column) ?? []) {
            if (!this.#alwaysKnows(seat, entity) && this.#sees(seat, eye, entity, marginMetres)) known.push(entity);
          }
        }
      }
    }
    return known.sort((a, b) => a.id - b.id);
  }

  /** For one entity as it stands now, with no margin. */
  knows(seat: RoomSeat, entity: RoomEntity): boolean {
    if (!this.state.rules.sight || this.#alwaysKnows(seat, entity)) return true;
    const eye = this.#eye(seat);
    return eye !== undefined && this.#sees(seat, eye, entity, 0);
  }

  #eye(seat: RoomSeat): Point | undefined {
    const { sight } = this.state.rules;
    return sight?.eye ? sight.eye(this.state, seat) : this.state.avatar(seat);
  }

  #alwaysKnows(seat: RoomSeat, entity: RoomEntity): boolean {
    if (entity.owner === seat.id) return true;
    return seat.team !== 0 && entity.id === entity.owner && this.state.seat(entity.owner)?.team === seat.team;
  }

  #sees(seat: RoomSeat, eye: Point, entity: RoomEntity, marginMetres: number): boolean {
    const { sight } = this.state.rules;
    if (!sight) return true;
    const reach = sight.rangeMetres + 2 * marginMetres;
    const dx = entity.x - eye.x;
    const dy = entity.y - eye.y;
    return (
      dx * dx + dy * dy <= reach * reach && sight.sees(eye, entity, marginMetres, this.state.world, this.state, seat)
    );
  }
}
