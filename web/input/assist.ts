import { distance, type Point } from "../../protocol/math/point";
import { bearing, turnBetween } from "../../protocol/math/trig";

/** A thumb's aim is drawn towards an enemy who is within this angle of it, by up to this share of the gap. */
const REACH_RADIANS = 0.2;
const PULL = 0.7;

/** The pull fades out towards the edge of its reach, so the aim never jumps. Pass only enemies in true sight. */
export function assistAim(self: Point, aim: number, enemies: readonly Point[]): number {
  let least = Infinity;
  let pull = 0;
  for (const enemy of enemies) {
    const turn = turnBetween(aim, bearing(self, enemy));
    const share = Math.abs(turn) / (REACH_RADIANS + 0.3 / Math.max(1, distance(self, enemy)));
    if (share >= Math.min(1, least)) continue;
    least = share;
    pull = turn * PULL * (1 - share ** 4);
  }
  return aim + pull;
}
