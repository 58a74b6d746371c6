// How a map gets from the page to a room, and from the server to the page.
import { loadMap, type MapData } from "../../../game/shared/map";
import { mapCommands } from "../../../game/shared/map-parts";
import { readStored, writeStored } from "../../kit/storage";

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

/**
 * For a room that this tab is about to create. The map goes where `joinRoom` looks for the command strings that an
 * earlier page has left, so it is sent first and outlasts a reload. Returns false if the browser refuses storage.
 */
export function leaveMapFor(code: string, map: MapData): boolean {
  const key = `sightline.strings.${code.toLowerCase()}`;
  const waiting = mapCommands(map).map((text, i) => [i + 1, text]);
  writeStored("sessionStorage", key, { lastId: waiting.length, waiting, atMs: Date.now() });
  return readStored("sessionStorage", key) !== null;
}

/** The map that the server was started with, if any. */
export async function fetchHouseMap(): Promise<MapData | undefined> {
  try {
    return loadMap(await (await fetch("/map")).json());
  } catch {
    return undefined;
  }
}
