import { length, type Point } from "../../protocol/math/point";
import { decay } from "../../protocol/math/scalar";

const HALF_LIFE_MS = 60;
/** Gliding over a larger error would look worse than the jump. */
const SNAP_METRES = 2;
const NEGLIGIBLE_METRES = 0.0005;

/** The gap between where something is drawn and where it has turned out to be. It halves at a fixed rate in time. */
export class Smoother implements Point {
  x = 0;
  y = 0;

  /** Keeps the drawn place still while the true one moves from `was` to `now`. */
  absorb(was: Point, now: Point): void {
    this.x += was.x - now.x;
    this.y += was.y - now.y;
    if (length(this.x, this.y) > SNAP_METRES) this.clear();
  }

  fade(elapsedMs: number): void {
    const left = decay(elapsedMs, HALF_LIFE_MS);
    this.x *= left;
    this.y *= left;
    if (length(this.x, this.y) < NEGLIGIBLE_METRES) this.clear();
  }

  clear(): void {
    this.x = this.y = 0;
  }
}
