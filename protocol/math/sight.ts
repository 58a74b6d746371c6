import { Grid, type Corner } from "./grid";
import { distance, length, type Point } from "./point";
import { clamp } from "./scalar";

/** A line that is to graze a corner passes this far outside it. */
const GRAZE_METRES = 0.0001;
/** A slit counts if it shows a place this near the body: more than anyone moves between two snapshots. */
const SLIT_SLACK_METRES = 0.25;

const NO_WALLS = new Grid(0, 0, () => false);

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
  return search.run(grid, eye, target, rangeMetres, marginMetres, radius);
}

/** Looks for a free line from near a hidden target to near an eye. A full room asks 30,000 times a second. */
class SightSearch {
  #grid = NO_WALLS;
  #eyeX = 0;
  #eyeY = 0;
  #x = 0;
  #y = 0;
  /** The unit direction across the line between the two. */
  #sideX = 0;
  #sideY = 0;
  #range = 0;
  #margin = 0;
  /** Just outside each corner that is within the margin of that line. */
  readonly #cornerXs: number[] = [];
  readonly #cornerYs: number[] = [];
  /** The sign of the slope of a ray that runs straight into each, and so cannot graze it. */
  readonly #cornerSlopes: number[] = [];
  #corners = 0;
  readonly #near: Corner[] = [];

  run(grid: Grid, eye: Point, target: Point, range: number, margin: number, radius: number): boolean {
    const { x, y } = target;
    const metres = length(x - eye.x, y - eye.y);
    if (metres > range + 2 * margin) return false;
    if (metres === 0) return grid.isClear(x, y, x, y);
    const dx = (x - eye.x) / metres;
    const dy = (y - eye.y) / metres;
    const free = grid.cast(eye.x, eye.y, dx, dy, metres);
    if (free >= metres) return true;

    this.#grid = grid;
    this.#eyeX = eye.x;
    this.#eyeY = eye.y;
    this.#x = x;
    this.#y = y;
    this.#sideX = -dy;
    this.#sideY = dx;
    this.#range = range;
    this.#margin = margin;
    if (this.#isWalledOff(free, metres) || !this.#findCorners(eye, target, metres)) return false;
    const shoulder = Math.min(radius, margin);
    return (
      this.#fromAside(0) ||
      this.#fromAside(margin) ||
      this.#fromAside(-margin) ||
      (shoulder > 0 && (this.#fromAside(shoulder) || this.#fromAside(-shoulder))) ||
      this.#throughSlit(Math.min(radius + SLIT_SLACK_METRES, margin))
    );
  }

  /** Whether a straight wall on the line cuts across all that is within the margin of it. That saves most searches. */
  #isWalledOff(firstWallMetres: number, metres: number): boolean {
    const grid = this.#grid;
    for (let along = firstWallMetres + GRAZE_METRES; along < metres; along += 1) {
      const column = Math.floor(this.#eyeX + this.#sideY * along);
      const row = Math.floor(this.#eyeY - this.#sideX * along);
      if (grid.isWall(column, row) && (this.#isCut(row, true) || this.#isCut(column, false))) return true;
    }
    return false;
  }

  /** Whether the two are on either side of a row or a column, which is wall wherever it is within the margin. */
  #isCut(line: number, isRow: boolean): boolean {
    const from = (isRow ? this.#eyeY : this.#eyeX) - (line + 0.5);
    const to = (isRow ? this.#y : this.#x) - (line + 0.5);
    if (from * to >= 0) return false;
    const start = isRow ? this.#eyeX : this.#eyeY;
    const end = isRow ? this.#x : this.#y;
    const margin = this.#margin + GRAZE_METRES;
    const crossing = start + ((end - start) * from) / (from - to);
    const reach = margin / Math.abs(isRow ? this.#sideX : this.#sideY);
    const first = Math.floor(Math.max(crossing - reach, Math.min(start, end) - margin));
    const last = Math.floor(Math.min(crossing + reach, Math.max(start, end) + margin));
    for (let cell = first; cell <= last; cell++)
      if (!(isRow ? this.#grid.isWall(cell, line) : this.#grid.isWall(line, cell))) return false;
    return true;
  }

  #findCorners(eye: Point, target: Point, metres: number): boolean {
    const margin = this.#margin;
    const eyeX = this.#eyeX;
    const eyeY = this.#eyeY;
    let count = 0;
    for (let i = 0, near = this.#grid.cornersAlong(eye, target, margin, this.#near); i < near; i++) {
      const corner = this.#near[i];
      const along = (corner.x - eyeX) * this.#sideY - (corner.y - eyeY) * this.#sideX;
      const aside = (corner.x - eyeX) * this.#sideX + (corner.y - eyeY) * this.#sideY;
      if (Math.abs(aside) > margin || along < -margin || along > metres + margin) continue;
      this.#cornerXs[count] = corner.x + corner.outX * GRAZE_METRES;
      this.#cornerSlopes[count] = corner.outX * corner.outY;
      this.#cornerYs[count++] = corner.y + corner.outY * GRAZE_METRES;
    }
    return (this.#corners = count) > 0;
  }

  /** Tries the rays from where the target would be after a step to its side, cut short by any wall. */
  #fromAside(metres: number): boolean {
    const dx = metres < 0 ? -this.#sideX : this.#sideX;
    const dy = metres < 0 ? -this.#sideY : this.#sideY;
    const step = Math.max(0, this.#grid.cast(this.#x, this.#y, dx, dy, Math.abs(metres)) - GRAZE_METRES);
    const fromX = this.#x + dx * step;
    const fromY = this.#y + dy * step;
    // With no step, the ray straight to the eye is the one that was blocked.
    for (let i = step > 0 ? -1 : 0; i < this.#corners; i++) {
      const viaX = (i < 0 ? this.#eyeX : this.#cornerXs[i]) - fromX;
      const viaY = (i < 0 ? this.#eyeY : this.#cornerYs[i]) - fromY;
      if (i >= 0 && viaX * viaY * this.#cornerSlopes[i] > 0) continue;
      if (this.#rayPassesEye(fromX, fromY, step, viaX, viaY)) return true;
    }
    return false;
  }

  /** Tries the lines through two corners that pass within `nearMetres` of the target. */
  #throughSlit(nearMetres: number): boolean {
    const xs = this.#cornerXs;
    const ys = this.#cornerYs;
    const x = this.#x;
    const y = this.#y;
    for (let a = 1; a < this.#corners; a++) {
      for (let b = 0; b < a; b++) {
        const spanX = xs[b] - xs[a];
        const spanY = ys[b] - ys[a];
        const squared = spanX * spanX + spanY * spanY;
        const miss = (x - xs[a]) * spanY - (y - ys[a]) * spanX;
        if (miss * miss > nearMetres * nearMetres * squared) continue;
        const apart = Math.sqrt(squared);
        const dx = spanX / apart;
        const dy = spanY / apart;
        const along = (x - xs[a]) * dx + (y - ys[a]) * dy;
        const fromX = xs[a] + dx * along;
        const fromY = ys[a] + dy * along;
        const farther = along > apart / 2 ? a : b;
        const passes = this.#rayPassesEye(
          fromX,
          fromY,
          Math.abs(miss) / apart,
          xs[farther] - fromX,
          ys[farther] - fromY,
        );
        if (passes && this.#grid.isClear(x, y, fromX, fromY)) return true;
      }
    }
    return false;
  }

  /** Whether a ray along `via`, from a place `step` away from the target, runs free to one that the eye can step to. */
  #rayPassesEye(fromX: number, fromY: number, step: number, viaX: number, viaY: number): boolean {
    const margin = this.#margin;
    const toEyeX = this.#eyeX - fromX;
    const toEyeY = this.#eyeY - fromY;
    // Most rays miss the eye by more than the margin, which takes no root or division to tell.
    const squared = viaX * viaX + viaY * viaY;
    const miss = toEyeX * viaY - toEyeY * viaX;
    if (squared === 0 || miss * miss > margin * margin * squared) return false;
    const toVia = Math.sqrt(squared);
    const dx = viaX / toVia;
    const dy = viaY / toVia;
    const metres = clamp(Math.max(toEyeX * dx + toEyeY * dy, toVia), 0, this.#range + margin - step);
    const free = this.#grid.cast(fromX, fromY, dx, dy, metres) - GRAZE_METRES;
    if (free <= 0) return false;
    const x = fromX + dx * free;
    const y = fromY + dy * free;
    return length(x - this.#eyeX, y - this.#eyeY) <= margin && this.#grid.isClear(this.#eyeX, this.#eyeY, x, y);
  }
}

const search = new SightSearch();
