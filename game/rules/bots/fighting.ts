// Where a bot goes while it has an enemy in sight. Aiming and firing are the hands' work.
import { distance } from "../../../protocol/math/point";
import { bearing, cos, sin } from "../../../protocol/math/trig";
import { WEAPONS } from "../../shared/weapons";
import { hideFrom, setOut } from "./errands";
import type { Target } from "./mind";
import { between, chance, tickIn, type Thought } from "./thought";
import { considerThrow } from "./throwing";

const HURT_HP = 40;
const BRAVE_SECONDS = 6;
/** It closes in until the enemy is within this share of its weapon's range. */
const RANGE_SHARE = 0.7;
/** Each move lasts long enough to be read, and aimed at, by a thumb. */
const MOVE = { minSeconds: 0.7, maxSeconds: 1.3, metres: 3 };
/** A weapon whose cone grows by more than this on the run is fired at a walk. */
const STEADY_SPREAD = 0.04;
const STAND_CHANCE = 0.4;

/** Thinks of cover once in a while, when it is out of rounds or badly hurt. Without any, it may make some. */
function retreat(thought: Thought, target: Target): boolean {
  const { mind, self, senses, talent } = thought;
  if (senses.tick < mind.braveTick || (!self.reloading && self.hp > HURT_HP)) return false;
  mind.braveTick = tickIn(thought, BRAVE_SECONDS);
  if (!chance(thought, talent.caution)) return false;
  if (hideFrom(thought, target)) return true;
  if (self.reloading) considerThrow(thought, "smoke", { x: (self.x + target.x) / 2, y: (self.y + target.y) / 2 });
  return false;
}

function sidestep(thought: Thought, target: Target, seconds: number): void {
  const { mind, self, navigation } = thought;
  const first = chance(thought, 0.5) ? 1 : -1;
  const side = [first, -first, 2, 0]
    .map((quarters) => bearing(self, target) + (quarters * Math.PI) / 2)
    .map((angle) => ({ x: self.x + cos(angle) * MOVE.metres, y: self.y + sin(angle) * MOVE.metres }))
    .find((place) => navigation.isWalkable(self, place));
  setOut(thought, "fight", side ?? target, seconds);
  mind.walk = WEAPONS[self.weapon].spread.running > STEADY_SPREAD && !self.reloading;
}

export function fight(thought: Thought, target: Target): void {
  const { mind, self, senses } = thought;
  if (mind.errand === "hide" && mind.route.length > 0) return;
  if (retreat(thought, target) || (mind.errand === "fight" && senses.tick < mind.untilTick)) return;
  const seconds = between(thought, MOVE.minSeconds, MOVE.maxSeconds);
  const isFar = distance(self, target) > RANGE_SHARE * WEAPONS[self.weapon].rangeMetres;
  const isMoving = self.vx !== 0 || self.vy !== 0;
  if (isFar || !senses.world.grid.isClear(self.x, self.y, target.x, target.y))
    setOut(thought, "fight", target, seconds);
  else if (isMoving && !self.reloading && chance(thought, STAND_CHANCE)) setOut(thought, "fight", undefined, seconds);
  else sidestep(thought, target, seconds);
}
