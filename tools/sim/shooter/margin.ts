import { metresBetween } from "../checks/screen";
import type { Body, Truth } from "../checks/truth";
import { SIGHT_METRES, type Place, type Walls } from "./walls";

/** The design's margin: top speed × (round trip + buffer + 100 ms) + 0.5 m, at most 4 m. */
export function designMargin(topSpeed: number, roundTripMs: number, bufferMs: number): number {
  return Math.min(4, (topSpeed * (roundTripMs + bufferMs + 100)) / 1000 + 0.5);
}

/** Ever finer sets of moves to try, as shares of the margin: x is along the line between the two, and y across it. */
const SEARCHES: Place[][] = [
  [4, 1],
  [8, 2],
  [16, 3],
  [48, 8],
].map(([directions, rings]) => [
  { x: 0, y: 0 },
  ...Array.from({ length: directions * rings }, (_, index) => {
    const angle = (2 * Math.PI * index) / directions;
    const share = (Math.floor(index / directions) + 1) / rings;
    return { x: Math.cos(angle) * share, y: Math.sin(angle) * share };
  }),
]);

/** Says what one seat may be told of: whatever would be in true sight if the two each moved by up to the margin. */
export class Margin {
  metres = 0;
  /** For each entity, the last two places from which there was sight. They usually serve for a while. */
  readonly #witnesses = new Map<number, [Place, Place]>();

  constructor(
    private readonly truth: Truth,
    private readonly walls: Walls,
  ) {}

  allows(seatId: number, tick: number, entityId: number): boolean {
    const eye = this.truth.body(tick, seatId);
    const body = this.truth.body(tick, entityId);
    if (!body) return false;
    if (body.owner === seatId || (body.id === body.owner && this.truth.areAllies(seatId, body.owner))) return true;
    return eye !== undefined && (this.walls.sees(eye, body) || this.#couldSee(eye, body));
  }

  #couldSee(eye: Body, body: Body): boolean {
    const apart = metresBetween(eye, body);
    if (apart > SIGHT_METRES + 2 * this.metres) return false;
    const witness = this.#witnesses.get(body.id);
    if (witness && this.#reaches(eye, witness[0]) && this.#reaches(body, witness[1])) return true;

    const along = { x: (body.x - eye.x) / apart, y: (body.y - eye.y) / apart };
    for (const moves of SEARCHES) {
      const targets = this.#placesAround(body, along, moves);
      for (const from of this.#placesAround(eye, along, moves)) {
        const to = targets.find((target) => this.walls.sees(from, target));
        if (!to) continue;
        this.#witnesses.set(body.id, [from, to]);
        return true;
      }
    }
    return false;
  }

  #placesAround(centre: Place, along: Place, moves: readonly Place[]): Place[] {
    const places: Place[] = [];
    for (const move of moves) {
      const x = centre.x + (along.x * move.x - along.y * move.y) * this.metres;
      const y = centre.y + (along.y * move.x + along.x * move.y) * this.metres;
      if (this.walls.isOpen(centre.x, centre.y, x, y)) places.push({ x, y });
    }
    return places;
  }

  #reaches(from: Place, to: Place): boolean {
    return metresBetween(from, to) <= this.metres && this.walls.isOpen(from.x, from.y, to.x, to.y);
  }
}
