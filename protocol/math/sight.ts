import type { Corner, Grid } from "./grid";
import { distance, length, type Point } from "./point";
import { clamp } from "./scalar";

/** A line that is to graze a corner passes this far outside it. */
const GRAZE_METRES = 0.01;
/** The sideways steps that are tried for the target, as shares of the margin. */
const TARGET_STEPS = [0, 1, -1, 0.4, -0.4];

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
 * target, it is enough to ask whether one of those rays passes within the margin of the eye.
 */
export function nearlyInSight(
  grid: Grid,
  viewer: Point,
  viewed: Point,
  rangeMetres: number,
  marginMetres: number,
): boolean {
  // Callers pass entities of many shapes, which are slow to read in the loops below.
  const eye = { x: viewer.x, y: viewer.y };
  const target = { x: viewed.x, y: viewed.y };
  const metres = distance(eye, target);
  if (metres > rangeMetres + 2 * marginMetres) return false;
  if (grid.isClear(eye.x, eye.y, target.x, target.y)) return true;
  if (metres === 0) return false;

  const sideX = (eye.y - target.y) / metres;
  const sideY = (target.x - eye.x) / metres;
  const corners = cornersBetween(grid, eye, target, sideX, sideY, marginMetres);
  if (corners.length === 0) return false;

  for (const share of TARGET_STEPS) {
    const sign = share < 0 ? -1 : 1;
    const free = grid.cast(target.x, target.y, sideX * sign, sideY * sign, Math.abs(share) * marginMetres);
    const step = Math.max(0, free - GRAZE_METRES);
    const from = { x: target.x + sideX * sign * step, y: target.y + sideY * sign * step };
    const reach = rangeMetres + marginMetres - step;
    if (rayPassesEye(grid, from, eye.x, eye.y, reach, eye, marginMetres)) return true;
    for (const { x, y, outX, outY } of corners) {
      if (rayPassesEye(grid, from, x + outX * GRAZE_METRES, y + outY * GRAZE_METRES, reach, eye, marginMetres))
        return true;
    }
  }
  return false;
}

/** The corners within the margin of the line between two places. (sideX, sideY) is the unit direction across it. */
function cornersBetween(grid: Grid, a: Point, b: Point, sideX: number, sideY: number, margin: number): Corner[] {
  const { x, y } = a;
  return grid
    .cornersNear(
      Math.min(x, b.x) - margin,
      Math.min(y, b.y) - margin,
      Math.max(x, b.x) + margin,
      Math.max(y, b.y) + margin,
    )
    .filter((corner) => Math.abs((corner.x - x) * sideX + (corner.y - y) * sideY) <= margin);
}

/** Whether the ray from `from` through (viaX, viaY) runs free to a place that the eye can step to. */
function rayPassesEye(
  grid: Grid,
  from: Point,
  viaX: number,
  viaY: number,
  reach: number,
  eye: Point,
  margin: number,
): boolean {
  const toVia = length(viaX - from.x, viaY - from.y);
  if (toVia === 0) return false;
  const dx = (viaX - from.x) / toVia;
  const dy = (viaY - from.y) / toVia;
  const abreast = (eye.x - from.x) * dx + (eye.y - from.y) * dy;
  const aside = (eye.x - from.x) * dy - (eye.y - from.y) * dx;
  if (Math.abs(aside) > margin) return false;
  const free = grid.cast(from.x, from.y, dx, dy, clamp(Math.max(abreast, toVia), 0, reach)) - GRAZE_METRES;
  if (free <= 0) return false;
  const x = from.x + dx * free;
  const y = from.y + dy * free;
  return length(x - eye.x, y - eye.y) <= margin && grid.isClear(eye.x, eye.y, x, y);
}
