import type { Grid } from "./grid";
import { distance, length, type Point } from "./point";
import { clamp } from "./scalar";

/** A line that is to graze a corner passes this far outside it. */
const GRAZE_METRES = 0.0001;
/** A slit counts if it shows a place this near the body: more than anyone moves between two snapshots. */
const SLIT_SLACK_METRES = 0.25;

/** True line of sight to a round body: to its centre or to either shoulder, with the centre in range. */
export function inSight(grid: Grid, eye: Point, target: Point, rangeMetres: number, radius = 0): boolean {
  const metres = distance(eye, target);
  if (metres > rangeMetres) return false;
  if (grid.isClear(eye.x, eye.y, target.x, target.y)) return true;
  if (radius === 0 || metres === 0) return false;
  const sideX = ((eye.y - target.y) / metres) * radius;
  const sideY = ((target.x - eye.x) / metres) * radius;
  return (
    grid.isClear(eye.x, eye.y, target.x + sideX, target.y + sideY) ||
    grid.isClear(eye.x, eye.y, target.x - sideX, target.y - sideY)
  );
}

/**
 * Whether the two could be in sight of each other after each moved by up to `marginMetres`, neither through a wall.
 * It says yes only when it has found such a pair of places.
 *
 * What can be seen from a place is bounded by the rays that graze wall corners. So for each of a few places of the
 * target, it is enough to ask whether one of those rays passes within the margin of the eye. A slit may show none of
 * those places and still show the body, so the lines that graze two corners are tried as well.
 */
export function nearlyInSight(
  grid: Grid,
  eye: Point,
  target: Point,
  rangeMetres: number,
  marginMetres: number,
  radius = 0,
): boolean {
  const metres = distance(eye, target);
  if (metres > rangeMetres + 2 * marginMetres) return false;
  if (grid.isClear(eye.x, eye.y, target.x, target.y)) return true;
  if (metres === 0) return false;
  const search = new SightSearch(grid, eye, target, rangeMetres, marginMetres);
  const shoulder = Math.min(radius, marginMetres);
  return (
    search.hasCorners &&
    (search.fromAside(0) ||
      search.fromAside(marginMetres) ||
      search.fromAside(-marginMetres) ||
      search.fromAside(shoulder) ||
      search.fromAside(-shoulder) ||
      search.throughSlit(Math.min(radius + SLIT_SLACK_METRES, marginMetres)))
  );
}

/** Looks for a free line from near a hidden target to near an eye. */
class SightSearch {
  readonly #eye: Point;
  readonly #target: Point;
  /** The unit direction across the line between the two. */
  readonly #side: Point;
  /** Just outside each corner that is within the margin of that line. */
  readonly #corners: Point[] = [];

  constructor(
    private readonly grid: Grid,
    { x: eyeX, y: eyeY }: Point,
    { x, y }: Point,
    private readonly range: number,
    private readonly margin: number,
  ) {
    this.#eye = { x: eyeX, y: eyeY };
    this.#target = { x, y };
    const metres = length(x - eyeX, y - eyeY);
    const side = (this.#side = { x: (eyeY - y) / metres, y: (x - eyeX) / metres });
    const left = Math.min(eyeX, x) - margin;
    const top = Math.min(eyeY, y) - margin;
    for (const corner of grid.cornersNear(left, top, Math.max(eyeX, x) + margin, Math.max(eyeY, y) + margin)) {
      const along = (corner.x - eyeX) * side.y - (corner.y - eyeY) * side.x;
      const aside = (corner.x - eyeX) * side.x + (corner.y - eyeY) * side.y;
      if (Math.abs(aside) <= margin && along >= -margin && along <= metres + margin)
        this.#corners.push({ x: corner.x + corner.outX * GRAZE_METRES, y: corner.y + corner.outY * GRAZE_METRES });
    }
  }

  get hasCorners(): boolean {
    return this.#corners.length > 0;
  }

  /** Tries the rays from where the target would be after a step to its side, cut short by any wall. */
  fromAside(metres: number): boolean {
    const { x, y } = this.#target;
    const dx = metres < 0 ? -this.#side.x : this.#side.x;
    const dy = metres < 0 ? -this.#side.y : this.#side.y;
    const step = Math.max(0, this.grid.cast(x, y, dx, dy, Math.abs(metres)) - GRAZE_METRES);
    const fromX = x + dx * step;
    const fromY = y + dy * step;
    if (this.#rayPassesEye(fromX, fromY, step, this.#eye)) return true;
    for (const corner of this.#corners) if (this.#rayPassesEye(fromX, fromY, step, corner)) return true;
    return false;
  }

  /** Tries the lines through two corners that pass within `nearMetres` of the target. */
  throughSlit(nearMetres: number): boolean {
    const corners = this.#corners;
    const { x, y } = this.#target;
    for (let first = 1; first < corners.length; first++) {
      for (let second = 0; second < first; second++) {
        const a = corners[first];
        const b = corners[second];
        const squared = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
        const miss = (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
        if (miss * miss > nearMetres * nearMetres * squared) continue;
        const apart = Math.sqrt(squared);
        const dx = (b.x - a.x) / apart;
        const dy = (b.y - a.y) / apart;
        const step = Math.abs(miss) / apart;
        const along = (x - a.x) * dx + (y - a.y) * dy;
        const fromX = a.x + dx * along;
        const fromY = a.y + dy * along;
        const farther = along > apart / 2 ? a : b;
        if (this.#rayPassesEye(fromX, fromY, step, farther) && this.grid.isClear(x, y, fromX, fromY)) return true;
      }
    }
    return false;
  }

  /** Whether a ray through `via`, from a place `step` away from the target, runs free to one that the eye can step to. */
  #rayPassesEye(fromX: number, fromY: number, step: number, via: Point): boolean {
    const { grid, margin } = this;
    const eye = this.#eye;
    const viaX = via.x - fromX;
    const viaY = via.y - fromY;
    // Most rays miss the eye by more than the margin, which takes no root or division to tell.
    const squared = viaX * viaX + viaY * viaY;
    const miss = (eye.x - fromX) * viaY - (eye.y - fromY) * viaX;
    if (squared === 0 || miss * miss > margin * margin * squared) return false;
    const toVia = Math.sqrt(squared);
    const dx = viaX / toVia;
    const dy = viaY / toVia;
    const abreast = (eye.x - fromX) * dx + (eye.y - fromY) * dy;
    const reach = this.range + margin - step;
    const free = grid.cast(fromX, fromY, dx, dy, clamp(Math.max(abreast, toVia), 0, reach)) - GRAZE_METRES;
    if (free <= 0) return false;
    const x = fromX + dx * free;
    const y = fromY + dy * free;
    return length(x - eye.x, y - eye.y) <= margin && grid.isClear(eye.x, eye.y, x, y);
  }
}
