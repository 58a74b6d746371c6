import { length, type Point } from "./point";
import { clamp } from "./scalar";

/** A place where a wall juts out. (outX, outY) points diagonally away from the wall. */
export interface Corner extends Point {
  outX: number;
  outY: number;
}

const BUCKET_METRES = 2;

function bucketOf(metres: number, size: number): number {
  return (clamp(metres, 0, size - 1) / BUCKET_METRES) | 0;
}

/** Walls, as square cells of one metre. Everything outside the grid is wall. */
export class Grid {
  /** With a rim of wall all round, at which every ray stops. */
  readonly #cells: Uint8Array;
  /** Sorted by bucket, row by row. */
  readonly #corners: Corner[];
  /** For each bucket, the index of its first corner. */
  readonly #firstCorners: Int32Array;
  readonly #bucketsAcross: number;

  constructor(
    readonly width: number,
    readonly height: number,
    isWall: (column: number, row: number) => boolean,
  ) {
    this.#cells = new Uint8Array((width + 2) * (height + 2)).fill(1);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.#cells[this.#cellOf(x, y)] = +isWall(x, y);
    this.#bucketsAcross = Math.ceil(width / BUCKET_METRES);
    const buckets = Array.from({ length: this.#bucketsAcross * Math.ceil(height / BUCKET_METRES) }, (): Corner[] => []);
    for (let y = 1; y < height; y++) {
      for (let x = 1; x < width; x++) {
        const corner = this.#cornerAt(x, y);
        if (corner) buckets[bucketOf(y, height) * this.#bucketsAcross + bucketOf(x, width)].push(corner);
      }
    }
    this.#corners = buckets.flat();
    this.#firstCorners = new Int32Array(buckets.length + 1);
    buckets.forEach(({ length }, i) => (this.#firstCorners[i + 1] = this.#firstCorners[i] + length));
  }

  isWall(column: number, row: number): boolean {
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return true;
    return this.#cells[this.#cellOf(column, row)] === 1;
  }

  /** How far a ray with the unit direction (dx, dy) runs before it meets a wall, up to `maxMetres`. */
  cast(x: number, y: number, dx: number, dy: number, maxMetres: number): number {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return Math.min(0, maxMetres);
    const column = x | 0;
    const row = y | 0;
    const perColumn = Math.abs(1 / dx);
    const perRow = Math.abs(1 / dy);
    let nextColumnAt = dx === 0 ? Infinity : (dx > 0 ? column + 1 - x : x - column) * perColumn;
    let nextRowAt = dy === 0 ? Infinity : (dy > 0 ? row + 1 - y : y - row) * perRow;
    const cells = this.#cells;
    const across = dx > 0 ? 1 : -1;
    const down = dy > 0 ? this.width + 2 : -this.width - 2;
    for (let run = 0, cell = this.#cellOf(column, row); run < maxMetres;) {
      if (cells[cell] === 1) return run;
      if (nextColumnAt < nextRowAt) {
        run = nextColumnAt;
        nextColumnAt += perColumn;
        cell += across;
      } else {
        run = nextRowAt;
        nextRowAt += perRow;
        cell += down;
      }
    }
    return maxMetres;
  }

  /** Whether the straight line between two places touches no wall. */
  isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const metres = length(toX - fromX, toY - fromY);
    if (metres === 0) return !this.isWall(Math.floor(fromX), Math.floor(fromY));
    return this.cast(fromX, fromY, (toX - fromX) / metres, (toY - fromY) / metres, metres) >= metres;
  }

  /**
   * @internal Puts at the start of `found` every corner that is within `reach` of a line, or of its ends, each way; and
   * a few more. Returns how many.
   */
  cornersAlong(from: Point, to: Point, reach: number, found: Corner[]): number {
    const { x, y } = from;
    const [spanX, spanY] = [to.x - x, to.y - y];
    const lastRow = bucketOf(Math.max(y, to.y) + reach, this.height);
    let count = 0;
    for (let row = bucketOf(Math.min(y, to.y) - reach, this.height); row <= lastRow; row++) {
      // The part of the line that is within reach of this row of buckets.
      const enters = spanY === 0 ? 0 : clamp((row * BUCKET_METRES - reach - y) / spanY, 0, 1);
      const leaves = spanY === 0 ? 1 : clamp(((row + 1) * BUCKET_METRES + reach - y) / spanY, 0, 1);
      const left = x + Math.min(enters * spanX, leaves * spanX) - reach;
      const right = x + Math.max(enters * spanX, leaves * spanX) + reach;
      const first = this.#firstCorners[row * this.#bucketsAcross + bucketOf(left, this.width)];
      const end = this.#firstCorners[row * this.#bucketsAcross + bucketOf(right, this.width) + 1];
      for (let i = first; i < end; i++) found[count++] = this.#corners[i];
    }
    return count;
  }

  #cellOf(column: number, row: number): number {
    return (row + 1) * (this.width + 2) + column + 1;
  }

  #cornerAt(x: number, y: number): Corner | undefined {
    const around = [this.isWall(x - 1, y - 1), this.isWall(x, y - 1), this.isWall(x - 1, y), this.isWall(x, y)];
    const wall = around.indexOf(true);
    if (wall < 0 || wall !== around.lastIndexOf(true)) return undefined;
    return { x, y, outX: wall & 1 ? -1 : 1, outY: wall & 2 ? -1 : 1 };
  }
}
