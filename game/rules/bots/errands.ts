// Going somewhere: setting out, looking for a place, and the errands that both modes share.
import { distance, type Point } from "../../../protocol/math/point";
import { inSight } from "../../../protocol/math/sight";
import { bearing } from "../../../protocol/math/trig";
import { PLAYER_RADIUS } from "../../shared/movement";
import { MAX_SIGHT_METRES } from "../../shared/vision";
import { TICK_RATE } from "../../shared/weapons";
import type { Errand, Lead } from "./mind";
import { between, cheapest, tickIn, type Thought } from "./thought";

/** A route is kept for a goal that has moved by less than this. */
const SAME_GOAL_METRES = 3;
const TRAVEL_SECONDS = 30;
const COVER_METRES = 4;
const HIDE_SECONDS = 2.2;
const FETCH_METRES = 8;
/** A guard keeps within this of what it guards, moves at least this far each time, and stays this long. */
const POST = { metres: 7, stepMetres: 2.5, minSeconds: 1.5, maxSeconds: 2.6 };
const RESTLESS = { metres: 2, ticks: 3.8 * TICK_RATE };
const CANDIDATES = 24;
const LEAD_TICKS = 5 * TICK_RATE;

export function setOut(thought: Thought, errand: Errand, goal: Point | undefined, seconds = TRAVEL_SECONDS): void {
  const { mind, self, navigation } = thought;
  mind.errand = errand;
  mind.route = goal ? navigation.route(self, goal, errand === "advance" || errand === "roam" ? mind.taste : 0) : [];
  mind.untilTick = tickIn(thought, seconds);
  mind.walk = false;
  mind.watch = null;
}

export function isUnderWay({ mind, senses }: Thought, errand: Errand): boolean {
  return mind.errand === errand && mind.route.length > 0 && senses.tick < mind.untilTick;
}

/** Sets out, unless it is on its way there already. */
export function headFor(thought: Thought, errand: Errand, goal: Point): void {
  const end = isUnderWay(thought, errand) ? thought.mind.route.at(-1) : undefined;
  if (!end || distance(end, goal) > SAME_GOAL_METRES) setOut(thought, errand, goal);
}

/** Some centres of squares that can be walked to, drawn from those that are up to `metres` from a place each way. */
export function placesAround(thought: Thought, { x, y }: Point, metres: number): Point[] {
  const near = (middle: number): number => Math.floor(middle + between(thought, -metres, metres)) + 0.5;
  return Array.from({ length: CANDIDATES }, () => ({ x: near(x), y: near(y) })).filter((place) =>
    thought.navigation.canReach(place),
  );
}

/** Runs to a place nearby that cannot be seen from the danger. Returns whether there is one. */
export function hideFrom(thought: Thought, danger: Point): boolean {
  const { mind, self, senses } = thought;
  const { grid } = senses.world;
  const cover = cheapest(placesAround(thought, self, COVER_METRES), (place) =>
    inSight(grid, danger, place, Infinity, PLAYER_RADIUS) || !grid.isClear(self.x, self.y, place.x, place.y)
      ? Infinity
      : distance(self, place),
  );
  if (!cover) return false;
  setOut(thought, "hide", cover, HIDE_SECONDS);
  mind.watch = bearing(cover, danger);
  return true;
}

/** Goes to where an enemy was last seen or heard, if that was lately and the place is worth it. */
export function chase(thought: Thought, isWorthIt: (lead: Lead) => boolean): boolean {
  const { mind, self, senses } = thought;
  const { lead } = mind;
  if (lead && senses.tick - lead.tick < LEAD_TICKS && isWorthIt(lead) && distance(self, lead) > SAME_GOAL_METRES / 2) {
    // Sounds are coarse and come from all sides: turning for each of them would lead nowhere.
    if (!isUnderWay(thought, "chase")) setOut(thought, "chase", lead, LEAD_TICKS / TICK_RATE);
  } else mind.lead = null;
  return isUnderWay(thought, "chase");
}

/** One who has only a pistol goes for a weapon that lies in sight. */
export function fetchWeapon(thought: Thought): boolean {
  const { self, senses, navigation } = thought;
  if (self.primary !== "none") return false;
  const item = senses.entities.find(
    (entity) => entity.type === "item" && distance(self, entity) < FETCH_METRES && navigation.isWalkable(self, entity),
  );
  if (item) headFor(thought, "fetch", item);
  return item !== undefined;
}

/** One wait can follow another, and someone who stays put is soon found. Returns whether it is moving on for that. */
export function moveOn(thought: Thought): boolean {
  const { mind, self, senses, navigation } = thought;
  if (self.progress > 0 || distance(self, mind.spot) > RESTLESS.metres)
    mind.spot = { x: self.x, y: self.y, tick: senses.tick };
  if (isUnderWay(thought, "moveOn")) return true;
  if (senses.tick - mind.spot.tick < RESTLESS.ticks) return false;
  const place = cheapest(placesAround(thought, self, COVER_METRES), (place) =>
    distance(mind.spot, place) > POST.stepMetres && navigation.isWalkable(self, place)
      ? distance(self, place)
      : Infinity,
  );
  setOut(thought, "moveOn", place, 1);
  return place !== undefined;
}

function wallsBeside({ senses }: Thought, { x, y }: Point): number {
  const wall = (dx: number, dy: number): number => +senses.world.grid.isWall(Math.floor(x) + dx, Math.floor(y) + dy);
  return wall(1, 0) + wall(-1, 0) + wall(0, 1) + wall(0, -1);
}

/** Goes to a place, and then walks quietly from post to post around it, facing the way that the enemy will come. */
export function guard(thought: Thought, centre: Point, enemyStart: Point): void {
  const { mind, self, senses, friends, navigation } = thought;
  const { grid } = senses.world;
  const isThere = inSight(grid, self, centre, POST.metres + POST.stepMetres);
  const post = mind.errand === "guard" ? (mind.route.at(-1) ?? self) : undefined;
  if (post && distance(post, centre) <= 2 * POST.metres) {
    if (mind.route.length > 0) mind.untilTick = tickIn(thought, between(thought, POST.minSeconds, POST.maxSeconds));
    if (senses.tick < mind.untilTick) return;
  } else if (!isThere) return headFor(thought, "advance", centre);

  const next = cheapest(placesAround(thought, centre, POST.metres), (place) => {
    if (distance(self, place) < POST.stepMetres) return Infinity;
    const crowding = friends.filter((friend) => distance(friend, place) < POST.stepMetres).length;
    const blind = inSight(grid, place, centre, MAX_SIGHT_METRES) ? 0 : 10;
    return blind + crowding + distance(self, place) / POST.metres - Math.min(1, wallsBeside(thought, place));
  });
  setOut(thought, "guard", next, 0);
  const [way] = next ? navigation.route(next, enemyStart, mind.taste) : [];
  mind.watch = next && way ? bearing(next, way) : null;
  mind.walk = true;
}
