// What a bot does in a bomb round while it has no enemy in sight. A team agrees on a site as people do: by phrases.
import { distance, type Point } from "../../../protocol/math/point";
import type { Site } from "../../shared/map";
import { ATTACKERS, DEFENDERS, DEFUSE_TICKS, mayDefuse, mayPlant } from "../../shared/objective";
import { TICK_RATE } from "../../shared/weapons";
import { chase, fetchWeapon, guard, headFor, isUnderWay, placesAround, setOut } from "./errands";
import { roam } from "./roaming";
import { anyOf, chance, cheapest, type Thought } from "./thought";
import { considerThrow } from "./throwing";

/** An enemy or a carrier this near to a site is taken to be going there. */
const SITE_METRES = 14;
/** Nobody leaves their task for a noise that is further off than this. */
const CHASE_METRES = 8;
/**
 * About this many attackers give up their own site for the one that a bot calls: if all did, the defenders of one site
 * would lose nearly every round. A person's call is followed by all.
 */
const ESCORTS = 0.75;
/** This long before the blast, everyone who is not defusing runs. */
const FLEE_TICKS = 4 * TICK_RATE;
/** It finishes a plant or a defuse under fire once it has come this far. */
const COMMITTED_PROGRESS = 0.6;
const SMOKE_METRES = { min: 5, max: 9 };

function sitesOf({ senses }: Thought): readonly Site[] {
  return senses.world.sites;
}

function siteNear(thought: Thought, place: Point): Site | undefined {
  return cheapest(sitesOf(thought), (site) => (distance(site, place) < SITE_METRES ? distance(site, place) : Infinity));
}

/** Defenders spread over the sites; an attacker has a wish of its own until a site is called. */
export function chooseSite(thought: Thought): void {
  const { mind, self, friends } = thought;
  const sites = sitesOf(thought);
  if (sites.length === 0) return;
  const rank = friends.filter(({ id }) => id < self.id).length + thought.senses.match.round;
  mind.site = (self.team === DEFENDERS ? sites[rank % sites.length] : anyOf(thought, sites)).name;
}

function call({ mind, senses }: Thought, site: Site["name"]): void {
  if (!mind.called) senses.send(`phrase site${site}`);
  mind.called = true;
  mind.site = site;
}

/** Keeps up with which site matters, and where the bomb is. */
export function followRound(thought: Thought): void {
  const { mind, self, senses, friends } = thought;
  for (const event of senses.events) {
    if (event.type !== "chat" || !event.phrase || event.from === self.id) continue;
    const site = sitesOf(thought).find(({ name }) => event.text === `site${name}`);
    if (!site) continue;
    mind.called = true;
    const byPerson = senses.seats.some(({ id, bot }) => id === event.from && !bot);
    if (byPerson || self.team === DEFENDERS || chance(thought, ESCORTS / Math.max(1, friends.length)))
      mind.site = site.name;
  }
  const bomb = senses.entities.find((entity) => entity.type === "bomb" && entity.planted);
  if (bomb) mind.bomb = { x: bomb.x, y: bomb.y };
  if (sitesOf(thought).length === 0) return;
  if (senses.match.site !== "none") mind.site = senses.match.site;
  else if (self.hasBomb) call(thought, mind.site);
  else if (self.team === ATTACKERS) {
    const carrier = friends.find(({ hasBomb }) => hasBomb);
    // Until a site is called, they go with the carrier: a person need not say anything to be escorted.
    if (carrier && !mind.called)
      mind.site = cheapest(sitesOf(thought), (site) => distance(site, carrier))?.name ?? mind.site;
  } else if (mind.lead) {
    const site = siteNear(thought, mind.lead);
    if (site) call(thought, site.name);
  }
}

/** Whether it should go on planting or defusing although an enemy has shown. */
export function isCommitted({ self, senses }: Thought): boolean {
  const noTimeToRestart = senses.match.endTick - senses.tick < DEFUSE_TICKS + TICK_RATE;
  return self.progress > COMMITTED_PROGRESS || (self.progress > 0 && noTimeToRestart);
}

function work(thought: Thought): void {
  setOut(thought, "bomb", undefined);
  thought.mind.use = true;
}

function attack(thought: Thought, site: Site, enemyStart: Point): void {
  const { mind, self, senses } = thought;
  const { bombX, bombY } = senses.seat;
  if (mayPlant(senses.world, self)) return work(thought);
  if (self.hasBomb) return headFor(thought, "advance", site);
  if (bombX > 0) return headFor(thought, "bomb", { x: bombX, y: bombY });
  const isWorthIt = (lead: Point): boolean => distance(mind.bomb ?? self, lead) < CHASE_METRES;
  if (!fetchWeapon(thought) && !chase(thought, isWorthIt)) guard(thought, mind.bomb ?? site, enemyStart);
}

function retake(thought: Thought, site: Site, enemyStart: Point): void {
  const { mind, self, senses, friends } = thought;
  const { bomb } = mind;
  if (!bomb) {
    if (distance(self, site) > CHASE_METRES / 2 && mind.errand !== "roam") headFor(thought, "advance", site);
    else if (!isUnderWay(thought, "roam")) setOut(thought, "roam", placesAround(thought, site, CHASE_METRES / 2).at(0));
  } else if (friends.some(({ progress }) => progress > self.progress)) guard(thought, bomb, enemyStart);
  else if (mayDefuse(senses.world, self, { ...bomb, planted: true })) work(thought);
  else {
    const metres = distance(self, bomb);
    const inView = senses.world.grid.isClear(self.x, self.y, bomb.x, bomb.y);
    if (inView && metres > SMOKE_METRES.min && metres < SMOKE_METRES.max) considerThrow(thought, "smoke", bomb);
    headFor(thought, "bomb", bomb);
  }
}

/** On a map with no sites, a round is won by finding the enemy. */
function hunt(thought: Thought): void {
  if (!fetchWeapon(thought) && !chase(thought, () => true)) roam(thought);
}

export function playRound(thought: Thought): void {
  const { mind, self, senses } = thought;
  const { match, world, tick } = senses;
  const site = sitesOf(thought).find(({ name }) => name === mind.site);
  const [enemyStart] = world.starts[ATTACKERS + DEFENDERS - self.team];
  const planted = match.phase === "planted";
  if (match.phase !== "live" && !planted) roam(thought);
  else if (!site) hunt(thought);
  else if (planted && match.endTick - tick < FLEE_TICKS && self.progress === 0) {
    const refuge = cheapest([enemyStart, world.starts[self.team][0]], (start) => -distance(start, site));
    headFor(thought, "flee", refuge ?? enemyStart);
  } else if (self.team === ATTACKERS) attack(thought, site, enemyStart);
  else if (planted) retake(thought, site, enemyStart);
  else if (!fetchWeapon(thought) && !chase(thought, (lead) => distance(site, lead) < CHASE_METRES))
    guard(thought, site, enemyStart);
}
