import { moveBody } from "../../protocol/math/collide";
import { length } from "../../protocol/math/point";
import type { World } from "./map";
import { schema, type Player, type ShooterInput } from "./schema";
import { TICK_RATE, WEAPONS } from "./weapons";

export const PLAYER_RADIUS = 0.42;
export const TOP_SPEED = Math.max(...Object.values(WEAPONS).map(({ speed }) => speed));
/** Faster than this is running, which is heard. */
export const SILENT_SPEED = 3.2;
const WALK_SHARE = 0.5;
const SPEED_STEPS = schema.motion.velocity.stepsPerUnit;
/** In m/s each tick: from rest to a run in an eighth of a second. */
const ACCELERATION = 0.75;

export function move(player: Player, input: ShooterInput, world: World): void {
  const tilt = length(input.moveX, input.moveY);
  const slowed = input.walk || (input.scope && WEAPONS[player.weapon].scopeMetres > 0);
  const share = !player.alive || player.freezeTicks > 0 ? 0 : Math.min(tilt, slowed ? WALK_SHARE : 1);
  const scale = tilt === 0 ? 0 : (WEAPONS[player.weapon].speed * share) / tilt;
  const lackX = input.moveX * scale - player.vx;
  const lackY = input.moveY * scale - player.vy;
  const gain = ACCELERATION / Math.max(ACCELERATION, length(lackX, lackY));
  player.vx += lackX * gain;
  player.vy += lackY * gain;
  // Rounded before it is used, so that the way covered is exactly what the velocity on the wire implies.
  player.vx = Math.round(player.vx * SPEED_STEPS) / SPEED_STEPS;
  player.vy = Math.round(player.vy * SPEED_STEPS) / SPEED_STEPS;
  moveBody(player, PLAYER_RADIUS, 1 / TICK_RATE, world.grid, 0);
}
