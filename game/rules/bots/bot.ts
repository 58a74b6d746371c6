import type { BotRules } from "../../../protocol/game";
import { distance } from "../../../protocol/math/point";
import { clamp } from "../../../protocol/math/scalar";
import { bearing, cos, sin, turnBetween } from "../../../protocol/math/trig";
import type { World } from "../../shared/map";
import type { Shooter } from "../../shared/schema";
import { navigationOf } from "../navigation";
import type { Mind } from "./mind";

const REACTION_THOUGHTS = 4;
const TURN_PER_TICK = 0.12;
const AIM_ERROR = 0.16;

export const bot: BotRules<Shooter, World, Mind> = {
  think(mind, senses) {
    const { self, world } = senses;
    if (!self?.alive) return;
    const [enemy] = senses.entities
      .filter((entity) => entity.type === "player" && entity.alive && entity.team !== self.team)
      .sort((a, b) => distance(self, a) - distance(self, b));
    mind.target = enemy ? { x: enemy.x, y: enemy.y } : null;
    mind.focus = enemy ? mind.focus + 1 : 0;
    mind.aimError = (2 * senses.random() - 1) * AIM_ERROR;
    if (senses.random() < 0.12) mind.strafe = -mind.strafe;
    const { places } = navigationOf(world);
    if (mind.target) mind.goal = mind.target;
    else if (!mind.goal || distance(self, mind.goal) < 1.5)
      mind.goal = { ...places[Math.floor(senses.random() * places.length)] };
  },

  act(mind, self, world) {
    const next = mind.goal && navigationOf(world).next(self, mind.goal);
    const heading = mind.target
      ? bearing(self, mind.target) + (mind.strafe * Math.PI) / 2
      : next
        ? bearing(self, next)
        : mind.aim;
    const turn = turnBetween(mind.aim, mind.target ? bearing(self, mind.target) + mind.aimError : heading);
    mind.aim = turnBetween(0, mind.aim + clamp(turn, -TURN_PER_TICK, TURN_PER_TICK));
    return {
      aim: mind.aim,
      moveX: cos(heading),
      moveY: sin(heading),
      walk: mind.target !== null,
      fire: mind.focus >= REACTION_THOUGHTS && Math.abs(turn) < 0.3,
      reload: mind.target === null && self.primaryAmmo < 15,
    };
  },
};
