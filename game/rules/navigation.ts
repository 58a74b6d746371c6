import type { Point } from "../../protocol/math/point";
import { placesOf, type World } from "../shared/map";

const UNREACHABLE = 0xffff;
/** Each is 2 bytes a square. They are only a cache: what they hold follows from the map. */
const MAX_FIELDS = 96;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
const AROUND = [...SIDES, [1, 1], [1, -1], [-1, 1], [-1, -1]] as const;

/** Ways through a map, worked out from its walls alone. */
export class Navigation {
  /** The centre of every square that can be walked to from a team's start. */
  readonly places: readonly Point[];
  readonly #fields = new Map<number, Uint16Array>();

  constructor(private readonly world: World) {
    const open = placesOf(world, ".,12AB");
    const field = this.#field(placesOf(world, "12")[0] ?? open[0]);
    this.places = open.filter((place) => field[this.#index(place)] !== UNREACHABLE);
  }

  /** In steps along the grid. */
  stepsBetween(from: Point, goal: Point): number {
    const steps = this.#field(goal)[this.#index(from)];
    return steps === UNREACHABLE ? Infinity : steps;
  }

  /** The centre of the next square on the shortest way, or `undefined` at the goal or where there is no way. */
  next(from: Point, goal: Point): Point | undefined {
    const { grid } = this.world;
    const field = this.#field(goal);
    const column = Math.floor(from.x);
    const row = Math.floor(from.y);
    let least = field[this.#index(from)];
    let next: Point | undefined;
    for (const [dx, dy] of AROUND) {
      if (grid.isWall(column + dx, row + dy) || grid.isWall(column + dx, row) || grid.isWall(column, row + dy))
        continue;
      const steps = field[(row + dy) * grid.width + column + dx];
      if (steps < least) [least, next] = [steps, { x: column + dx + 0.5, y: row + dy + 0.5 }];
    }
    return next;
  }

  #index({ x, y }: Point): number {
    return Math.floor(y) * this.world.grid.width + Math.floor(x);
  }

  /** The steps from every square to the goal. */
  #field(goal: Point): Uint16Array {
    const { grid } = this.world;
    const start = this.#index(goal);
    const field = this.#fields.get(start) ?? this.#flood(start, grid.width, grid.height);
    this.#fields.delete(start);
    this.#fields.set(start, field);
    for (const oldest of this.#fields.keys()) {
      if (this.#fields.size <= MAX_FIELDS) break;
      this.#fields.delete(oldest);
    }
    return field;
  }

  #flood(start: number, width: number, height: number): Uint16Array {
    const field = new Uint16Array(width * height).fill(UNREACHABLE);
    const queue = [start];
    field[start] = 0;
    for (const index of queue) {
      const column = index % width;
      const row = (index - column) / width;
      for (const [dx, dy] of SIDES) {
        const beside = index + dy * width + dx;
        if (this.world.grid.isWall(column + dx, row + dy) || field[beside] !== UNREACHABLE) continue;
        field[beside] = field[index] + 1;
        queue.push(beside);
      }
    }
    return field;
  }
}

const navigations = new WeakMap<World, Navigation>();

export function navigationOf(world: World): Navigation {
  const navigation = navigations.get(world) ?? new Navigation(world);
  navigations.set(world, navigation);
  return navigation;
}
