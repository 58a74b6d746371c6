// What a player sees. The room asks with a margin, to decide what to send; pages and bots ask without one.
import { distance, length, rayToCircle, type Point } from "../../protocol/math/point";
import { inSight, nearlyInSight } from "../../protocol/math/sight";
import type { World } from "./map";
import { PLAYER_RADIUS } from "./movement";
import { WEAPONS } from "./weapons";

export const SIGHT_METRES = 12;
export const MAX_SIGHT_METRES =
  SIGHT_METRES + Math.max(...Object.values(WEAPONS).map(({ scopeMetres }) => scopeMetres));
export const SMOKE_RADIUS = WEAPONS.smoke.rangeMetres;
/** At arm's length, two players see each other even in smoke. */
const SMOKE_SIGHT_METRES = 1.5;
/** A margin thins a cloud by no more than this, or a client could see through it by making itself slow. */
const MAX_SMOKE_MARGIN_METRES = 0.75;

export interface Eye extends Point {
  readonly gazeX?: number;
  readonly gazeY?: number;
  readonly blindTicks?: number;
}

export function sightCentre({ x, y, gazeX = 0, gazeY = 0 }: Eye): Point {
  return { x: x + gazeX, y: y + gazeY };
}

function isSmoked(eye: Point, target: Point, smokes: readonly Point[], radius: number): boolean {
  const metres = smokes.length === 0 ? 0 : distance(eye, target);
  if (metres <= SMOKE_SIGHT_METRES) return false;
  const [dx, dy] = [(target.x - eye.x) / metres, (target.y - eye.y) / metres];
  for (const smoke of smokes) if (rayToCircle(eye, dx, dy, smoke, radius) < metres) return true;
  return false;
}

/** True sight of something the size of a player. */
export function canSee(world: World, smokes: readonly Point[], eye: Eye, target: Point): boolean {
  return (
    !eye.blindTicks &&
    distance(sightCentre(eye), target) <= SIGHT_METRES &&
    inSight(world.grid, eye, target, MAX_SIGHT_METRES, PLAYER_RADIUS) &&
    !isSmoked(eye, target, smokes, SMOKE_RADIUS)
  );
}

/** Whether there could be true sight if the two each moved by up to the margin. */
export function mightSee(
  world: World,
  smokes: readonly Point[],
  eye: Eye,
  target: Point,
  marginMetres: number,
): boolean {
  if (marginMetres === 0) return canSee(world, smokes, eye, target);
  const { gazeX = 0, gazeY = 0 } = eye;
  // Read once, since entities come in many shapes and are slow to read. Most are then out of range.
  const { x, y } = target;
  if (eye.blindTicks || length(eye.x + gazeX - x, eye.y + gazeY - y) > SIGHT_METRES + 2 * marginMetres) return false;
  const place = { x, y };
  return (
    !isSmoked(eye, place, smokes, SMOKE_RADIUS - Math.min(marginMetres, MAX_SMOKE_MARGIN_METRES)) &&
    nearlyInSight(world.grid, eye, place, SIGHT_METRES + length(gazeX, gazeY), marginMetres, PLAYER_RADIUS)
  );
}
