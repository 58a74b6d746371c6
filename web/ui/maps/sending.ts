// How a map gets from the page to a room, and from the server to the page.
import { loadMap, type MapData } from "../../../game/shared/map";
import { mapCommands } from "../../../game/shared/map-parts";

/** A room takes eight command strings a second for long, and closes a page that keeps sending more. */
const MS_PER_PART = 125;

let freeAtMs = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Sends a map as soon as the last has been paid for. With `undefined`, it only drops one that is still waiting. */
export function sendMap(map: MapData | undefined, send: (text: string) => void): void {
  clearTimeout(timer);
  if (!map) return;
  timer = setTimeout(() => {
    const commands = mapCommands(map);
    for (const command of commands) send(command);
    freeAtMs = performance.now() + commands.length * MS_PER_PART;
  }, freeAtMs - performance.now());
}

/** The map that the server was started with, if any. */
export async function fetchHouseMap(): Promise<MapData | undefined> {
  try {
    return loadMap(await (await fetch("/map")).json());
  } catch {
    return undefined;
  }
}
