import type { BotRules } from "../../../protocol/game";
import type { World } from "../../shared/map";
import type { Shooter } from "../../shared/schema";
import { chooseSite, followRound, isCommitted, playRound } from "./bomb-plans";
import { chase, moveOn, setOut } from "./errands";
import { fight } from "./fighting";
import { act } from "./hands";
import { newMind, type Mind } from "./mind";
import { notice } from "./noticing";
import { noteVisits, roam } from "./roaming";
import { shop } from "./shopping";
import { between, chance, thoughtOf, type Thought } from "./thought";
import { followThrow, throwAtLead } from "./throwing";

/** If all ran to the sound of the guns, a deathmatch would be one brawl, and the rest of the map empty. */
const FLANK_CHANCE = 0.5;

function beginLife(thought: Thought): void {
  const { mind, self, senses } = thought;
  Object.assign(mind, newMind(mind.skill), {
    life: self.life,
    throwTick: mind.throwTick,
    visitTicks: mind.visitTicks,
    taste: Math.floor(between(thought, 1, 1 << 24)),
    flanks: chance(thought, FLANK_CHANCE),
    aim: self.rotation,
    heading: self.rotation,
  });
  shop(thought);
  if (senses.match.mode === "bomb") chooseSite(thought);
}

/** A fight or a slide along a wall can leave a wall between the bot and its next corner. */
function mendRoute({ mind, self, senses, navigation }: Thought): void {
  const next = mind.route.at(0);
  if (next && !senses.world.grid.isClear(self.x, self.y, next.x, next.y))
    mind.route = [...navigation.route(self, next), ...mind.route.slice(1)];
}

/** The most urgent thing comes first. */
function decide(thought: Thought): void {
  const { mind, senses, talent } = thought;
  const { target } = mind;
  if (moveOn(thought)) return;
  if (target && target.ticks >= talent.reactionTicks) return fight(thought, target);
  if (mind.grenade || ((mind.errand === "hide" || mind.errand === "fight") && senses.tick < mind.untilTick)) return;
  if (senses.match.mode === "bomb") playRound(thought);
  else if (!chase(thought, (lead) => !mind.flanks || lead.exact)) roam(thought);
  if (!target && !mind.use) throwAtLead(thought);
}

export const bot: BotRules<Shooter, World, Mind> = {
  think(mind, senses) {
    const { self, match } = senses;
    if (!self?.alive) return;
    const thought = thoughtOf(mind, senses, self);
    if (self.life !== mind.life) beginLife(thought);
    if (match.phase === "over") {
      Object.assign(mind, { target: null, grenade: null, use: false });
      return setOut(thought, "none", undefined);
    }
    notice(thought);
    noteVisits(thought);
    if (match.mode === "bomb") followRound(thought);
    if (self.freezeTicks > 0 || (mind.use && isCommitted(thought))) return;
    mind.use = false;
    followThrow(thought);
    decide(thought);
    mendRoute(thought);
  },
  act,
};
