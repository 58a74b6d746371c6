import type { MapData } from "../map";
import type { ModeName } from "../schema";
import { bazaar } from "./bazaar";
import { foundry } from "./foundry";
import { wharf } from "./wharf";

/** From the smallest to the largest. Each has starts and bomb sites, so that any mode can be played on it. */
export const MAPS: Readonly<Record<string, MapData>> = { foundry, bazaar, wharf };

/** More bots than this need the largest map. */
const CROWD = 20;

/** The name of the map that a room takes when none is named. */
export function defaultMap(mode: ModeName, bots = 0): string {
  return (bots > CROWD ? wharf : mode === "bomb" ? bazaar : foundry).name;
}
