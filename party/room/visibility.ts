import type { Point } from "../../protocol/math/point";
import { EVERYONE, OWNER, TEAM, type Access } from "../../protocol/wire/layout";
import { FIRST_FREE_ID } from "../../protocol/wire/row";
import type { SeatBase } from "../../protocol/wire/schema";
import type { RoomEntity } from "./entities";
import type { RoomSeat, State } from "./state";

const MAX_MARGIN_METRES = 4;
const MARGIN_EXTRA_MS = 100;
/** The limit that is promised has 0.5 m here. The rest of it is kept for error in the measured round trip. */
const MARGIN_EXTRA_METRES = 0.3;
const CELL_METRES = 12;
const CELLS_ACROSS = 1 << 14;
const NONE: readonly RoomEntity[] = [];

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

function byId(a: RoomEntity, b: RoomEntity): number {
  return a.id - b.id;
}

/** Both lists are sorted by id. A team is most of a large room's view, and is in order already. */
function merge(a: readonly RoomEntity[], b: readonly RoomEntity[]): readonly RoomEntity[] {
  if (a.length === 0) return b;
  const merged = new Array<RoomEntity>(a.length + b.length);
  for (let i = 0, j = 0; i + j < merged.length;)
    merged[i + j] = j === b.length || (i < a.length && a[i].id < b[j].id) ? a[i++] : b[j++];
  return merged;
}

/** Works out which entities each seat may know. */
export class Visibility {
  readonly #cells = new Map<number, RoomEntity[]>();
  readonly #owned = new Map<number, RoomEntity[]>();
  readonly #teams = new Map<number, RoomEntity[]>();

  /** By id, the team of each avatar at the last survey. */
  readonly #teamOf = new Uint16Array(FIRST_FREE_ID);

  constructor(private readonly state: State) {}

  /** Sorts the entities by place, owner and team. Call it after they have changed, before `known`. */
  survey(): void {
    if (!this.state.rules.sight) return;
    for (const lists of [this.#cells, this.#owned, this.#teams]) for (const list of lists.values()) list.length = 0;
    for (const entity of this.state.store.all) {
      listIn(this.#cells, cellOf(entity.y) * CELLS_ACROSS + cellOf(entity.x)).push(entity);
      if (entity.owner === 0) continue;
      const team = entity.id === entity.owner ? (this.state.seat(entity.owner)?.team ?? 0) : 0;
      if (entity.id === entity.owner) this.#teamOf[entity.id] = team;
      listIn(team === 0 ? this.#owned : this.#teams, team === 0 ? entity.owner : team).push(entity);
    }
  }

  /** Sorted by id, so that the order tells nothing. */
  known(seat: RoomSeat, marginMetres: number): readonly RoomEntity[] {
    const { state } = this;
    const { sight } = state.rules;
    if (!sight) return state.store.all;
    const team = this.#teams.get(seat.team) ?? NONE;
    const known = (this.#owned.get(seat.id) ?? NONE).slice();
    const eye = this.eye(seat);
    if (eye) {
      const reach = sight.rangeMetres + 2 * marginMetres;
      for (let row = cellOf(eye.y - reach); row <= cellOf(eye.y + reach); row++) {
        for (let column = cellOf(eye.x - reach); column <= cellOf(eye.x + reach); column++) {
          for (const entity of this.#cells.get(row * CELLS_ACROSS + column) ?? NONE) {
            const dx = entity.x - eye.x;
            const dy = entity.y - eye.y;
            if (dx * dx + dy * dy > reach * reach || entity.owner === seat.id) continue;
            if (seat.team !== 0 && entity.id === entity.owner && this.#teamOf[entity.id] === seat.team) continue;
            if (sight.sees(eye, entity, marginMetres, state.world, state, seat)) known.push(entity);
          }
        }
      }
    }
    return merge(team, known.sort(byId));
  }

  /** For one entity as it stands now, with no margin. */
  knows(seat: RoomSeat, entity: RoomEntity): boolean {
    if (!this.state.rules.sight || this.#alwaysKnows(seat, entity)) return true;
    const eye = this.eye(seat);
    return eye !== undefined && this.#sees(seat, eye, entity);
  }

  eye(seat: RoomSeat): Point | undefined {
    const { sight } = this.state.rules;
    return sight?.eye ? sight.eye(this.state, seat) : this.state.avatar(seat);
  }

  #alwaysKnows(seat: RoomSeat, entity: RoomEntity): boolean {
    if (entity.owner === seat.id) return true;
    return seat.team !== 0 && entity.id === entity.owner && this.state.seat(entity.owner)?.team === seat.team;
  }

  #sees(seat: RoomSeat, eye: Point, entity: RoomEntity): boolean {
    const { sight } = this.state.rules;
    if (!sight) return true;
    const reach = sight.rangeMetres;
    const dx = entity.x - eye.x;
    const dy = entity.y - eye.y;
    return dx * dx + dy * dy <= reach * reach && sight.sees(eye, entity, 0, this.state.world, this.state, seat);
  }
}
