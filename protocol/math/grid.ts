import { length, type Point } from "./point";

/** A place where a wall juts out. (outX, outY) points diagonally away from the wall. */
export interface Corner extends Point {
  outX: number;
  outY: number;
}

const BUCKET_METRES = 4;

/** Walls, as square cells of one metre. Everything outside the grid is wall. */
export class Grid {
  readonly #cells: Uint8Array;
  readonly #buckets: Corner[][];
  readonly #bucketsAcross: number;

  constructor(
    readonly width: number,
    readonly height: number,
    isWall: (column: number, row: number) => boolean,
  ) {
    this.#cells = Uint8Array.from({ length: width * height }, (_, i) => +isWall(i % width, Math.floor(i / width)));
    this.#bucketsAcross = Math.ceil(width / BUCKET_METRES);
    this.#buckets = Array.from({ length: this.#bucketsAcross * Math.ceil(height / BUCKET_METRES) }, () => []);
    for (let y = 1; y < height; y++) for (let x = 1; x < width; x++) this.#findCorner(x, y);
  }

  isWall(column: number, row: number): boolean {
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return true;
    return this.#cells[row * this.width + column] === 1;
  }

  /** How far a ray with the unit direction (dx, dy) runs before it meets a wall, up to `maxMetres`. */
  cast(x: number, y: number, dx: number, dy: number, maxMetres: number): number {
    let column = Math.floor(x);
    let row = Math.floor(y);
    const perColumn = Math.abs(1 / dx);
    const perRow = Math.abs(1 / dy);
    let nextColumnAt = dx === 0 ? Infinity : (dx > 0 ? column + 1 - x : x - column) * perColumn;
    let nextRowAt = dy === 0 ? Infinity : (dy > 0 ? row + 1 - y : y - row) * perRow;
    let run = 0;
    while (run < maxMetres) {
      if (this.isWall(column, row)) return run;
      if (nextColumnAt < nextRowAt) {
        run = nextColumnAt;
        nextColumnAt += perColumn;
        column += dx > 0 ? 1 : -1;
      } else {
        run = nextRowAt;
        nextRowAt += perRow;
        row += dy > 0 ? 1 : -1;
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

  /** @internal Every corner inside the box, and some just outside it. */
  cornersNear(left: number, top: number, right: number, bottom: number): Corner[] {
    const found: Corner[] = [];
    const bucketOf = (metres: number, size: number): number =>
      Math.floor(Math.max(0, Math.min(metres, size - 1)) / BUCKET_METRES);
    const first = bucketOf(left, this.width);
    const last = bucketOf(right, this.width);
    for (let row = bucketOf(top, this.height), end = bucketOf(bottom, this.height); row <= end; row++) {
      for (let column = first; column <= last; column++) {
        for (const corner of this.#buckets[row * this.#bucketsAcross + column]) found.push(corner);
      }
    }
    return found;
  }

  #findCorner(x: number, y: number): void {
    const around = [this.isWall(x - 1, y - 1), this.isWall(x, y - 1), this.isWall(x - 1, y), this.isWall(x, y)];
    const wall = around.indexOf(true);
    if (wall < 0 || wall !== around.lastIndexOf(true)) return;
    const bucket = Math.floor(y / BUCKET_METRES) * this.#bucketsAcross + Math.floor(x / BUCKET_METRES);
    this.#buckets[bucket].push({ x, y, outX: wall & 1 ? -1 : 1, outY: wall & 2 ? -1 : 1 });
  }
}
