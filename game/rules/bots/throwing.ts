// When a grenade is worth throwing.
import { distance, type Point } from "../../../protocol/math/point";
import { inSight } from "../../../protocol/math/sight";
import { bearing, cos, sin } from "../../../protocol/math/trig";
import { MAX_THROW_METRES } from "../../shared/grenade";
import { WEAPONS, type GrenadeName } from "../../shared/weapons";
import { hideFrom } from "./errands";
import { chance, tickIn, type Thought } from "./thought";

/** After a throw, and after letting a chance go by. */
const REST_SECONDS = 25;
const DOUBT_SECONDS = 6;
/** Nearer than this, a frag would hurt the thrower. */
const SAFE_METRES = WEAPONS.frag.rangeMetres + 1;
/** A grenade must come to rest this near to where the enemy is thought to be, with no wall between. */
const NEAR_METRES = { frag: 2.5, flash: 6 };
const FRESH_TICKS = 60;

/** Returns whether it will throw. */
export function considerThrow(thought: Thought, kind: GrenadeName, { x, y }: Point): boolean {
  const { mind, self, senses, talent } = thought;
  if (self[kind] === 0 || senses.tick < mind.throwTick) return false;
  const throws = chance(thought, talent.throwing);
  mind.throwTick = tickIn(thought, throws ? REST_SECONDS : DOUBT_SECONDS);
  if (throws) mind.grenade = { kind, x, y };
  return throws;
}

/** A frag for an enemy who has just gone behind cover; a flash for one who has only been heard. */
export function throwAtLead(thought: Thought): void {
  const { mind, self, senses, friends } = thought;
  const { grid } = senses.world;
  const { lead } = mind;
  if (!lead || senses.tick - lead.tick > FRESH_TICKS || senses.tick < mind.throwTick || self.blindTicks > 0) return;
  const kind = lead.exact || self.flash === 0 ? "frag" : "flash";
  const [dx, dy] = [cos(bearing(self, lead)), sin(bearing(self, lead))];
  const metres = grid.cast(self.x, self.y, dx, dy, Math.min(MAX_THROW_METRES, distance(self, lead))) - 0.3;
  const spot = { x: self.x + dx * metres, y: self.y + dy * metres };
  if (metres < SAFE_METRES || !inSight(grid, spot, lead, NEAR_METRES[kind])) return;
  if (kind === "flash" && friends.some((friend) => inSight(grid, spot, friend, WEAPONS.flash.rangeMetres))) return;
  if (considerThrow(thought, kind, spot)) mind.route = [];
}

/** Once the grenade has left its hand, it keeps out of the way. It gives the throw up if an enemy shows first. */
export function followThrow(thought: Thought): void {
  const { mind, self } = thought;
  const { grenade } = mind;
  if (!grenade || (self[grenade.kind] > 0 && (!mind.target || grenade.kind === "smoke"))) return;
  mind.grenade = null;
  if (self[grenade.kind] > 0 || grenade.kind === "smoke" || hideFrom(thought, grenade)) return;
  Object.assign(mind, { errand: "hide", route: [], untilTick: tickIn(thought, 1.5) });
  mind.watch = grenade.kind === "flash" ? bearing(grenade, self) : null;
}
