import { moveBody } from "../../protocol/math/collide";
import { length } from "../../protocol/math/point";
import { cos, sin } from "../../protocol/math/trig";
import type { Entity, Start } from "../../protocol/wire/schema";
import type { World } from "./map";
import type { Player, Shooter } from "./schema";
import { TICK_RATE, type GrenadeName } from "./weapons";

export const MAX_THROW_METRES = 12;
export const MIN_THROW_METRES = 1.5;
const GRENADE_RADIUS = 0.15;
const FUSE_TICKS = 96;
const BOUNCE = 0.6;
/** In m/s². A steady drag makes the length of a throw easy to choose. */
const DRAG = 15;

/** The grenade that comes to rest `reach` of the way from the shortest throw to the longest, if it meets no wall. */
export function throwOf(
  player: Pick<Player, "x" | "y">,
  kind: GrenadeName,
  aim: number,
  reach: number,
): Start<Shooter, "grenade"> {
  const speed = Math.sqrt(2 * DRAG * (MIN_THROW_METRES + reach * (MAX_THROW_METRES - MIN_THROW_METRES)));
  return { kind, x: player.x, y: player.y, vx: cos(aim) * speed, vy: sin(aim) * speed, fuseTicks: FUSE_TICKS };
}

export function stepGrenade(grenade: Entity<Shooter, "grenade">, world: World): void {
  if (grenade.fuseTicks === 0) return;
  grenade.fuseTicks--;
  const speed = length(grenade.vx, grenade.vy);
  const kept = speed === 0 ? 0 : Math.max(0, speed - DRAG / TICK_RATE) / speed;
  grenade.vx *= kept;
  grenade.vy *= kept;
  moveBody(grenade, GRENADE_RADIUS, 1 / TICK_RATE, world.grid, BOUNCE);
}
