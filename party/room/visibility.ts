import type { Point } from "../../protocol/math/point";
import { EVERYONE, OWNER, TEAM, type Access } from "../../protocol/wire/layout";
import type { SeatBase } from "../../protocol/wire/schema";
import type { RoomEntity } from "./entities";
import { IndexSet } from "./index-set";
import type { RoomSeat, State } from "./state";

const MAX_MARGIN_METRES = 4;
const MARGIN_EXTRA_MS = 100;
/** The limit that is promised has 0.5 m here. The rest of it is kept for error in the measured round trip. */
const MARGIN_EXTRA_METRES = 0.3;
const CELL_METRES = 12;
const CELLS_ACROSS = 1 << 14;
const NONE: readonly number[] = [];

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

function listIn(lists: Map<number, number[]>, key: number): number[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

/** Works out which entities each seat may know. It names them by their indices in `surveyed`. */
export class Visibility {
  /** The entities at the last survey, sorted by id. */
  surveyed: readonly RoomEntity[] = [];
  #everything: readonly number[] = [];
  /** Copied out, since entities come in many shapes and are slow to read. */
  readonly #xs: number[] = [];
  readonly #ys: number[] = [];
  readonly #cells = new Map<number, number[]>();
  readonly #owned = new Map<number, number[]>();
  readonly #teams = new Map<number, number[]>();
  readonly #known = new IndexSet();

  constructor(private readonly state: State) {}

  /** Sorts the entities by place, owner and team. Call it after they have changed, before `known`. */
  survey(): void {
    const entities = (this.surveyed = this.state.store.all);
    if (!this.state.rules.sight) {
      if (this.#everything.length !== entities.length) this.#everything = entities.map((_, index) => index);
      return;
    }

    for (const lists of [this.#cells, this.#owned, this.#teams]) lists.clear();
    for (let index = 0; index < entities.length; index++) {
      const { id, owner, x, y } = entities[index];
      this.#xs[index] = x;
      this.#ys[index] = y;
      listIn(this.#cells, cellOf(y) * CELLS_ACROSS + cellOf(x)).push(index);
      if (owner === 0) continue;
      const team = id === owner ? (this.state.seat(owner)?.team ?? 0) : 0;
      listIn(team === 0 ? this.#owned : this.#teams, team === 0 ? owner : team).push(index);
    }
  }

  /** In order, so that the order tells nothing. */
  known(seat: RoomSeat, marginMetres: number): ArrayLike<number> {
    const { state } = this;
    const { sight } = state.rules;
    if (!sight) return this.#everything;
    const known = this.#known;
    known.reset(this.surveyed.length);
    for (const index of this.#teams.get(seat.team) ?? NONE) known.add(index);
    for (const index of this.#owned.get(seat.id) ?? NONE) known.add(index);
    const eye = this.eye(seat);
    if (!eye) return known.list();
    const { x, y } = eye;
    const reach = Math.min(sight.rangeMetres, sight.rangeFrom?.(eye, state) ?? Infinity) + 2 * marginMetres;

    for (let row = cellOf(y - reach); row <= cellOf(y + reach); row++) {
      for (let column = cellOf(x - reach); column <= cellOf(x + reach); column++) {
        for (const index of this.#cells.get(row * CELLS_ACROSS + column) ?? NONE) {
          const dx = this.#xs[index] - x;
          const dy = this.#ys[index] - y;
          if (dx * dx + dy * dy > reach * reach || known.has(index)) continue;
          if (sight.sees(eye, this.surveyed[index], marginMetres, state.world, state, seat)) known.add(index);
        }
      }
    }
    return known.list();
  }

  /** For one entity as it stands now, with no margin. */
  knows(seat: RoomSeat, entity: RoomEntity): boolean {
    const { sight } = this.state.rules;
    if (!sight || this.#alwaysKnows(seat, entity)) return true;
    const eye = this.eye(seat);
    if (!eye) return false;
    const dx = entity.x - eye.x;
    const dy = entity.y - eye.y;
    const isInRange = dx * dx + dy * dy <= sight.rangeMetres * sight.rangeMetres;
    return isInRange && sight.sees(eye, entity, 0, this.state.world, this.state, seat);
  }

  eye(seat: RoomSeat): Point | undefined {
    const { sight } = this.state.rules;
    return sight?.eye ? sight.eye(this.state, seat) : this.state.avatar(seat);
  }

  #alwaysKnows(seat: RoomSeat, entity: RoomEntity): boolean {
    if (entity.owner === seat.id) return true;
    return seat.team !== 0 && entity.id === entity.owner && this.state.seat(entity.owner)?.team === seat.team;
  }
}
