import type { Game } from "../../protocol/game";
import { length } from "../../protocol/math/point";
import { cos, sin } from "../../protocol/math/trig";
import { stepGrenade } from "./grenade";
import { handleWeapon, type Effect } from "./handling";
import { loadMap, type World } from "./map";
import { move } from "./movement";
import { schema, type Player, type Shooter, type ShooterInput } from "./schema";
import { WEAPONS } from "./weapons";

/** In metres a tick. A scope swings slowly, so that spinning it does not widen the circle of sight. */
const GAZE_SPEED = 0.25;

function shiftGaze(player: Player, input: ShooterInput): void {
  const metres = input.scope && player.alive ? WEAPONS[player.weapon].scopeMetres : 0;
  const lackX = (metres && cos(input.aim) * metres) - player.gazeX;
  const lackY = (metres && sin(input.aim) * metres) - player.gazeY;
  const gain = GAZE_SPEED / Math.max(GAZE_SPEED, length(lackX, lackY));
  player.gazeX += lackX * gain;
  player.gazeY += lackY * gain;
}

export const shooter: Game<Shooter, World, Effect> = {
  schema,
  loadWorld: loadMap,
  step(player, input, world, output) {
    move(player, input, world);
    shiftGaze(player, input);
    if (!player.alive) return;
    player.rotation = input.aim;
    handleWeapon(player, input, output);
    if (input.use && !player.using) output.effect({ kind: "use" });
    player.using = input.use;
    // These count commands and not the room's ticks, so that a client predicts their ends exactly.
    if (player.freezeTicks > 0) player.freezeTicks--;
    if (player.shieldTicks > 0) player.shieldTicks--;
    player.shielded = player.shieldTicks > 0;
  },
  predicted: { grenade: stepGrenade },
  look(player, input) {
    if (player.alive) player.rotation = input.aim;
  },
};
