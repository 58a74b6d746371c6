// Looking for the enemy where the team has not been for longest. Teammates are always known, so each bot can tell.
import { distance, type Point } from "../../../protocol/math/point";
import { TICK_RATE } from "../../shared/weapons";
import { isUnderWay, setOut } from "./errands";
import { SECTORS } from "./mind";
import { anyOf, cheapest, type Thought } from "./thought";

const CANDIDATES = 12;
/** A place that has been left alone for a second longer is worth this much more way. */
const METRES_PER_SECOND = 1.5;
/** Beyond this, one forgotten place is as good as another, and the nearest is taken. */
const MAX_STALE_SECONDS = 40;

function sectorOf({ senses }: Thought, { x, y }: Point): number {
  const { width, height } = senses.world.grid;
  return Math.floor((y * SECTORS.down) / height) * SECTORS.across + Math.floor((x * SECTORS.across) / width);
}

export function noteVisits(thought: Thought): void {
  const { mind, self, friends, senses } = thought;
  for (const player of [self, ...friends]) mind.visitTicks[sectorOf(thought, player)] = senses.tick;
}

export function roam(thought: Thought): void {
  if (isUnderWay(thought, "roam")) return;
  const { mind, self, senses, navigation } = thought;
  const places = Array.from({ length: CANDIDATES }, () => anyOf(thought, navigation.places));
  const goal = cheapest(places, (place) => {
    const staleSeconds = (senses.tick - mind.visitTicks[sectorOf(thought, place)]) / TICK_RATE;
    if (staleSeconds === 0) return Infinity;
    return distance(self, place) - METRES_PER_SECOND * Math.min(staleSeconds, MAX_STALE_SECONDS);
  });
  setOut(thought, "roam", goal ?? places[0]);
}
