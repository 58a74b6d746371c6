import { distance, length, type Point } from "../../protocol/math/point";
import { placesOf, type World } from "../shared/map";
import { PLAYER_RADIUS } from "../shared/movement";
import { MinHeap } from "./min-heap";

/** The sides come first: a diagonal step is allowed only where both of its sides are open. */
const STEP_X = [1, -1, 0, 0, 1, 1, -1, -1];
const STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1];
/** A little less than a body, so that one who leans on a wall can still walk along it. */
const CLEARANCE_METRES = PLAYER_RADIUS - 0.02;
/** A square beside a wall counts as this much longer, which keeps routes in the middle of a lane. */
const WALL_TOLL = 0.6;
/** A taste makes each district of this size up to `TASTE_TOLL` longer to cross. */
const DISTRICT_METRES = 8;
const TASTE_TOLL = 2;
/** The search overrates the way that is left by this much. It gives up the very shortest route to look at less. */
const HASTE = 1.4;

function dislike(taste: number, column: number, row: number): number {
  const district = Math.floor(column / DISTRICT_METRES) * 64 + Math.floor(row / DISTRICT_METRES) + 1;
  const mixed = Math.imul(taste, Math.imul(district, 0x9e3779b1));
  return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 24) / 256;
}

/** Ways through a map, worked out from its walls alone. */
export class Navigation {
  /** The centre of every square that can be walked to from a team's start. */
  readonly places: readonly Point[];
  /** For each square, a bit for each step that can be taken from it. */
  readonly #exits: Uint8Array;
  /** 1 for each square of `places`. */
  readonly #reachable: Uint8Array;
  /** Scratch for a search: the cheapest way found to each square, and the square before it. */
  readonly #costs: Float64Array;
  readonly #parents: Int32Array;

  constructor(private readonly world: World) {
    const { grid } = world;
    this.#exits = Uint8Array.from({ length: grid.width * grid.height }, (_, square) => {
      const [x, y] = [square % grid.width, Math.floor(square / grid.width)];
      return STEP_X.reduce((exits, dx, step) => {
        const dy = STEP_Y[step];
        const shut = grid.isWall(x + dx, y + dy) || grid.isWall(x + dx, y) || grid.isWall(x, y + dy);
        return shut ? exits : exits | (1 << step);
      }, 0);
    });
    this.#costs = new Float64Array(this.#exits.length);
    this.#parents = new Int32Array(this.#exits.length);
    const open = placesOf(world, ".,12AB");
    this.#search(placesOf(world, "12")[0] ?? open[0], { x: -1, y: -1 }, 0);
    this.#reachable = Uint8Array.from(this.#costs, (cost) => +(cost < Infinity));
    this.places = open.filter((place) => this.canReach(place));
  }

  /** False in a wall, outside the map, and in a pocket that walls seal off. */
  canReach(place: Point): boolean {
    const isWall = this.world.grid.isWall(Math.floor(place.x), Math.floor(place.y));
    return !isWall && this.#reachable[this.#squareOf(place)] === 1;
  }

  /** Whether a player can walk straight from one place to the other. */
  isWalkable(from: Point, to: Point): boolean {
    const { grid } = this.world;
    const scale = CLEARANCE_METRES / (distance(from, to) || 1);
    const sideX = (from.y - to.y) * scale;
    const sideY = (to.x - from.x) * scale;
    return (
      grid.isClear(from.x + sideX, from.y + sideY, to.x + sideX, to.y + sideY) &&
      grid.isClear(from.x - sideX, from.y - sideY, to.x - sideX, to.y - sideY)
    );
  }

  /**
   * The corners of a way to the goal, ending with the goal; empty if there is none. Those who have different tastes
   * (any whole number but 0) take different lanes.
   */
  route(from: Point, goal: Point, taste = 0): Point[] {
    const end = { x: goal.x, y: goal.y };
    if (this.world.grid.isWall(Math.floor(goal.x), Math.floor(goal.y))) return [];
    if (this.isWalkable(from, goal)) return [end];
    // A search for a sealed pocket would go through the whole map.
    if (this.canReach(from) !== this.canReach(goal) || !this.#search(from, goal, taste)) return [];
    const { width } = this.world.grid;
    const squares = [end];
    for (let square = this.#squareOf(goal); square >= 0; square = this.#parents[square])
      squares.push({ x: (square % width) + 0.5, y: Math.floor(square / width) + 0.5 });
    squares.reverse();
    const corners: Point[] = [];
    for (let i = 0; i + 1 < squares.length; i++)
      if (!this.isWalkable(corners.at(-1) ?? from, squares[i + 1])) corners.push(squares[i]);
    return [...corners, end];
  }

  #squareOf({ x, y }: Point): number {
    return Math.floor(y) * this.world.grid.width + Math.floor(x);
  }

  /** A*. Returns whether it reached the goal; if not, it has been to every square that can be reached. */
  #search(from: Point, goal: Point, taste: number): boolean {
    const { width } = this.world.grid;
    const costs = this.#costs.fill(Infinity);
    const end = this.#squareOf(goal);
    const frontier = new MinHeap();
    let square: number | undefined = this.#squareOf(from);
    costs[square] = 0;
    this.#parents[square] = -1;
    for (; square !== undefined && square !== end; square = frontier.pop()) {
      const column = square % width;
      const row = (square - column) / width;
      const exits = this.#exits[square];
      const toll = 1 + (exits === 0xff ? 0 : WALL_TOLL) + TASTE_TOLL * dislike(taste, column, row);
      for (let step = 0; step < STEP_X.length; step++) {
        const next = square + STEP_Y[step] * width + STEP_X[step];
        if (!(exits & (1 << step)) || costs[next] < Infinity) continue;
        costs[next] = costs[square] + toll * (step < 4 ? 1 : Math.SQRT2);
        this.#parents[next] = square;
        frontier.push(next, costs[next] + HASTE * length(goal.x - column - STEP_X[step], goal.y - row - STEP_Y[step]));
      }
    }
    return square === end;
  }
}

const navigations = new WeakMap<World, Navigation>();

export function navigationOf(world: World): Navigation {
  const navigation = navigations.get(world) ?? new Navigation(world);
  navigations.set(world, navigation);
  return navigation;
}
