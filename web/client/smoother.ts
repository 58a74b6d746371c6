import { length } from "../../protocol/math/point";
import { decay } from "../../protocol/math/scalar";
import { turnBetween } from "../../protocol/math/trig";
import type { Pose } from "../../protocol/wire/schema";

export type Place = Pick<Pose, "x" | "y" | "rotation">;

const HALF_LIFE_MS = 60;
/** Gliding over a larger error would look worse than the jump. */
const SNAP_METRES = 2;
const NEGLIGIBLE_METRES = 0.0005;
const NEGLIGIBLE_RADIANS = 0.0005;

/** The gap between where something is drawn and where it has turned out to be. It halves at a fixed rate in time. */
export class Smoother implements Place {
  x = 0;
  y = 0;
  rotation = 0;

  /** Keeps the drawn place still while the true one moves from `was` to `now`. */
  absorb(was: Place, now: Place): void {
    this.x += was.x - now.x;
    this.y += was.y - now.y;
    this.rotation = turnBetween(now.rotation, was.rotation + this.rotation);
    if (length(this.x, this.y) > SNAP_METRES) this.clear();
  }

  fade(elapsedMs: number): void {
    const left = decay(elapsedMs, HALF_LIFE_MS);
    this.x *= left;
    this.y *= left;
    this.rotation *= left;
    if (length(this.x, this.y) < NEGLIGIBLE_METRES) this.x = this.y = 0;
    if (Math.abs(this.rotation) < NEGLIGIBLE_RADIANS) this.rotation = 0;
  }

  clear(): void {
    this.x = this.y = this.rotation = 0;
  }
}
