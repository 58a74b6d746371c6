import { rayToCircle, type Point } from "../../protocol/math/point";
import { TAU, turnBetween } from "../../protocol/math/trig";
import type { World } from "../../game/shared/map";
import { MAX_SIGHT_METRES, SIGHT_METRES, sightCentre, SMOKE_RADIUS, type Eye } from "../../game/shared/vision";

const EVEN_RAYS = 48;
const GRAZE = 0.002;
/** Light goes this far into a cloud, and a little way around someone who stands in one. */
const INTO_SMOKE_METRES = 1;

/** What is seen turns only at corners, so a ray goes to either side of each. */
function raysFrom({ grid }: World, { x, y }: Point, smokes: readonly Point[]): Float64Array {
  const angles = Array.from({ length: EVEN_RAYS }, (_, index) => (index / EVEN_RAYS - 0.5) * TAU);
  const graze = (angle: number): number => angles.push(turnBetween(GRAZE, angle), turnBetween(-GRAZE, angle));
  for (const corner of grid.cornersNear(
    x - MAX_SIGHT_METRES,
    y - MAX_SIGHT_METRES,
    x + MAX_SIGHT_METRES,
    y + MAX_SIGHT_METRES,
  )) {
    if (grid.isClear(x, y, corner.x + corner.outX * 0.01, corner.y + corner.outY * 0.01))
      graze(Math.atan2(corner.y - y, corner.x - x));
  }
  for (const smoke of smokes) {
    const half = Math.asin(Math.min(1, SMOKE_RADIUS / Math.hypot(smoke.x - x, smoke.y - y)));
    for (const side of [-half, half]) graze(Math.atan2(smoke.y - y, smoke.x - x) + side);
  }
  return Float64Array.from(angles).sort();
}

/** The corners of the area that is in sight, in order around the eye. */
export function sightOutline(world: World, eye: Eye, smokes: readonly Point[]): Point[] {
  const centre = sightCentre(eye);
  const [gazeX, gazeY] = [centre.x - eye.x, centre.y - eye.y];
  return Array.from(raysFrom(world, eye, smokes), (angle) => {
    const dx = Math.cos(angle);
    const dy = Math.sin(angle);
    const ahead = gazeX * dx + gazeY * dy;
    const toRim = ahead + Math.sqrt(ahead * ahead + SIGHT_METRES * SIGHT_METRES - gazeX * gazeX - gazeY * gazeY);
    let metres = world.grid.cast(eye.x, eye.y, dx, dy, toRim);
    for (const smoke of smokes)
      metres = Math.min(metres, rayToCircle(eye, dx, dy, smoke, SMOKE_RADIUS) + INTO_SMOKE_METRES);
    return { x: eye.x + dx * metres, y: eye.y + dy * metres };
  });
}
