import type { Corner } from "../../protocol/math/grid";
import { length, rayToCircle, type Point } from "../../protocol/math/point";
import { TAU, turnBetween } from "../../protocol/math/trig";
import type { World } from "../../game/shared/map";
import { SIGHT_METRES, sightCentre, SMOKE_RADIUS, type Eye } from "../../game/shared/vision";

const EVEN_RAYS = 48;
const EVEN_ANGLES = Array.from({ length: EVEN_RAYS }, (_, index) => (index / EVEN_RAYS - 0.5) * TAU);
const GRAZE = 0.002;
/** Light goes this far into a cloud, and a little way around someone who stands in one. */
const INTO_SMOKE_METRES = 1;

/** What is seen turns only at corners, so a ray goes to either side of each. */
function raysFrom({ grid }: World, { x, y }: Point, centre: Point, smokes: readonly Point[]): Float64Array {
  const angles = EVEN_ANGLES.slice();
  const graze = (angle: number): number => angles.push(turnBetween(GRAZE, angle), turnBetween(-GRAZE, angle));
  const reach = SIGHT_METRES + 1;
  const corners: Corner[] = [];
  grid.cornersAlong(centre, centre, reach, corners);
  for (const corner of corners) {
    if (length(corner.x - centre.x, corner.y - centre.y) > reach) continue;
    if (grid.isClear(x, y, corner.x + corner.outX * 0.01, corner.y + corner.outY * 0.01))
      graze(Math.atan2(corner.y - y, corner.x - x));
  }
  for (const smoke of smokes) {
    const half = Math.asin(Math.min(1, SMOKE_RADIUS / Math.hypot(smoke.x - x, smoke.y - y)));
    for (const side of [-half, half]) graze(Math.atan2(smoke.y - y, smoke.x - x) + side);
  }
  return new Float64Array(angles).sort();
}

/** The corners of the area that is in sight, in order around the eye. */
export function sightOutline(world: World, eye: Eye, smokes: readonly Point[]): Point[] {
  const centre = sightCentre(eye);
  const [gazeX, gazeY] = [centre.x - eye.x, centre.y - eye.y];
  const outline: Point[] = [];
  for (const angle of raysFrom(world, eye, centre, smokes)) {
    const dx = Math.cos(angle);
    const dy = Math.sin(angle);
    const ahead = gazeX * dx + gazeY * dy;
    const toRim = ahead + Math.sqrt(ahead * ahead + SIGHT_METRES * SIGHT_METRES - gazeX * gazeX - gazeY * gazeY);
    let metres = world.grid.cast(eye.x, eye.y, dx, dy, toRim);
    for (const smoke of smokes)
      metres = Math.min(metres, rayToCircle(eye, dx, dy, smoke, SMOKE_RADIUS) + INTO_SMOKE_METRES);
    outline.push({ x: eye.x + dx * metres, y: eye.y + dy * metres });
  }
  return outline;
}
