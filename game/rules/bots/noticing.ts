// Turns what a bot sees and hears into a target and a lead.
import { distance, type Point } from "../../../protocol/math/point";
import { cos, sin } from "../../../protocol/math/trig";
import { DEFENDERS } from "../../shared/objective";
import type { ShooterEvent } from "../../shared/schema";
import { WEAPONS } from "../../shared/weapons";
import { BAND_METRES } from "../../shared/sound";
import { placesAround } from "./errands";
import { between, chance, cheapest, type Thought } from "./thought";

/** Another enemy must be this much nearer to draw its attention from the one that it is fighting. */
const LOYALTY_METRES = 4;
const SHIELD_METRES = 20;
/** The aim finds a new error to settle on about twice a second. */
const DRIFT_CHANCE = 0.2;
const GUESS_ERROR_METRES = 3;
/** An older lead gives way to any sound; a newer one only to a nearer. */
const FRESH_TICKS = 90;

/**
 * An enemy who is expected halves the reaction and the first error: by one who lies in wait, by a defender who comes
 * to take back a site, or on coming back where they just were.
 */
function isExpected({ mind: { errand, lead }, self, senses }: Thought, enemy: Point): boolean {
  if (errand === "guard" || (senses.match.phase === "planted" && self.team === DEFENDERS)) return true;
  return (
    lead !== null && lead.exact && senses.tick - lead.tick < FRESH_TICKS && distance(lead, enemy) < GUESS_ERROR_METRES
  );
}

function noticeEnemies(thought: Thought): void {
  const { mind, self, senses, talent, enemies } = thought;
  const last = mind.target;
  const enemy = cheapest(
    enemies,
    (other) => distance(self, other) - (other.id === last?.id ? LOYALTY_METRES : 0) + +other.shielded * SHIELD_METRES,
  );
  if (!enemy) {
    const fell = senses.events.some((event) => event.type === "kill" && event.victim === last?.id);
    if (fell) mind.lead = null;
    mind.target = null;
    return;
  }
  const { id, x, y, vx, vy } = enemy;
  const isNew = id !== last?.id;
  const expected = isExpected(thought, enemy);
  if (isNew)
    mind.error = (chance(thought, 0.5) ? 1 : -1) * between(thought, 0.4, 1) * talent.firstError * (expected ? 0.5 : 1);
  if (isNew || chance(thought, DRIFT_CHANCE)) mind.drift = between(thought, -1, 1) * talent.settledError;
  const open =
    !enemy.shielded &&
    distance(self, enemy) < WEAPONS[self.weapon].rangeMetres &&
    senses.world.grid.isClear(self.x, self.y, x, y);
  const ticks = !isNew ? last.ticks : expected ? Math.floor(talent.reactionTicks / 2) : 0;
  mind.target = { id, x, y, vx, vy, ticks, open };
  mind.lead = { x, y, tick: senses.tick, exact: true };
}

function towards({ x, y }: Point, direction: number, metres: number): Point {
  return { x: x + cos(direction) * metres, y: y + sin(direction) * metres };
}

/** Where an event suggests that an enemy is. An unseen step or shot is always an enemy's, as teammates are known. */
function guessFrom({ self, friends }: Thought, event: ShooterEvent): Point | undefined {
  if (event.type === "hurt") return towards(self, event.direction, BAND_METRES.near);
  if (event.type === "sound" && (event.kind === "step" || event.kind === "shot"))
    return towards(self, event.direction, BAND_METRES[event.distance]);
  if (event.type !== "shot") return undefined;
  const friend = friends.find(({ id }) => id === event.shooter);
  return friend && towards(friend, event.angle, Math.min(event.metres, BAND_METRES.middle));
}

function listen(thought: Thought): void {
  const { mind, self, senses } = thought;
  const guesses = senses.events.flatMap((event) => guessFrom(thought, event) ?? []);
  const guess = cheapest(guesses, (place) => distance(self, place));
  const { lead } = mind;
  if (!guess) return;
  if (
    lead &&
    senses.tick - lead.tick < FRESH_TICKS &&
    (lead.exact || distance(self, lead) < distance(self, guess) + GUESS_ERROR_METRES)
  )
    return;
  const place = cheapest(placesAround(thought, guess, GUESS_ERROR_METRES), (open) => distance(open, guess));
  if (place) mind.lead = { ...place, tick: senses.tick, exact: false };
}

export function notice(thought: Thought): void {
  noticeEnemies(thought);
  if (!thought.mind.target) listen(thought);
}
