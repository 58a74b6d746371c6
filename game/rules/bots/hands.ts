// Turns a bot's last thought into this tick's input. An input that stays the same costs nothing to send on, so the
// hands move only when they must, and then smoothly.
import { distance } from "../../../protocol/math/point";
import { clamp, lerp } from "../../../protocol/math/scalar";
import { bearing, cos, sin, turnBetween } from "../../../protocol/math/trig";
import { MAX_THROW_METRES, MIN_THROW_METRES } from "../../shared/grenade";
import { ammoOf } from "../../shared/handling";
import type { Player, ShooterInput } from "../../shared/schema";
import { TICK_RATE, WEAPONS } from "../../shared/weapons";
import type { Mind, Target } from "./mind";
import { TALENTS } from "./skills";

const ARRIVED_METRES = 0.35;
/** The stick is moved, and an idle head turned, only for more than this many radians. */
const STEER_SLACK = 0.15;
const LOOK_SLACK = 0.3;
/** A turn covers this share of what is left each tick, so that it ends gently. */
const TURN_EASING = 0.35;
const ON_TARGET = 0.15;
/** The pistol is fired no faster than a thumb taps. */
const TAP_TICKS = 16;
const RELOAD_SHARE = 0.5;

function steer(mind: Mind, self: Player): Partial<ShooterInput> {
  while (mind.route.length > 0 && distance(self, mind.route[0]) < ARRIVED_METRES) mind.route.shift();
  if (mind.route.length === 0) return {};
  const wanted = bearing(self, mind.route[0]);
  if (Math.abs(turnBetween(mind.heading, wanted)) > STEER_SLACK || (self.vx === 0 && self.vy === 0))
    mind.heading = wanted;
  return { moveX: cos(mind.heading), moveY: sin(mind.heading), walk: mind.walk };
}

/** Returns how far there was still to turn. */
function turnTo(mind: Mind, wanted: number): number {
  const { turnPerTick } = TALENTS[mind.skill];
  const turn = turnBetween(mind.aim, wanted);
  mind.aim = turnBetween(0, mind.aim + clamp(turn * TURN_EASING, -turnPerTick, turnPerTick));
  return Math.abs(turn);
}

function shootAt(mind: Mind, self: Player, target: Target): boolean {
  const { reactionTicks, settling, burstTicks, pauseTicks } = TALENTS[mind.skill];
  target.x += target.vx / TICK_RATE;
  target.y += target.vy / TICK_RATE;
  const ticks = ++target.ticks - reactionTicks;
  if (ticks < 0) return false;
  mind.error = lerp(mind.drift, mind.error, settling);
  const isAimed = turnTo(mind, bearing(self, target) + mind.error) < ON_TARGET;
  const { automatic } = WEAPONS[self.weapon];
  const pulls = automatic ? ticks % (burstTicks + pauseTicks) < burstTicks : ticks % (TAP_TICKS + pauseTicks / 2) < 2;
  return target.open && isAimed && pulls;
}

export function act(mind: Mind, self: Player): Partial<ShooterInput> {
  if (!self.alive || self.life !== mind.life) return { aim: self.rotation };
  const input = steer(mind, self);
  const { grenade, target } = mind;
  input.select = grenade && self[grenade.kind] > 0 ? grenade.kind : self.primary === "none" ? "secondary" : "primary";
  if (grenade) {
    input.fire = turnTo(mind, bearing(self, grenade)) < ON_TARGET / 4 && self.weapon === grenade.kind;
    input.reach = (distance(self, grenade) - MIN_THROW_METRES) / (MAX_THROW_METRES - MIN_THROW_METRES);
  } else if (target && !mind.use) input.fire = shootAt(mind, self, target);
  else {
    const wanted = mind.watch ?? mind.heading;
    if (Math.abs(turnBetween(mind.aim, wanted)) > LOOK_SLACK) turnTo(mind, wanted);
    input.reload = ammoOf(self) < RELOAD_SHARE * WEAPONS[self.weapon].magazine;
  }
  input.scope = mind.errand === "guard" || (mind.errand === "fight" && mind.walk);
  input.use = mind.use;
  input.aim = mind.aim;
  return input;
}
