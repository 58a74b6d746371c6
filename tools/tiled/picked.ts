// Files that a person has picked or dropped: they come in any order, and without their folders.
import { readDocument } from "./document";
import { gather, readMap, type Imported } from "./import";
import type { MapFile, OpenFile } from "./library";
import { checkLimit, fail, quote, Unusable } from "./problems";

const MAP = /\.(tmx|tmj)$/i;
const PART = /\.(tsx|tsj|tx|tj)$/i;
/** People pick all that is in the map's folder. */
const UNNEEDED = /\.(png|jpe?g|gif|bmp|webp|svg|tiled-project|tiled-session|world)$/i;
const MAX_NAMED = 4;

/** A file's name without its folders, as Windows and macOS compare it. */
export function plainName(path: string): string {
  return (path.split("/").at(-1) ?? "").normalize().toLowerCase();
}

/** A file that is broken counts as a map, so that it is reported. */
async function isMap(file: MapFile): Promise<boolean> {
  if (MAP.test(file.name) || PART.test(file.name)) return MAP.test(file.name);
  try {
    const { type } = readDocument(new Uint8Array(await file.arrayBuffer()));
    return type !== "tileset" && type !== "template";
  } catch (error) {
    if (error instanceof Unusable) return true;
    throw error;
  }
}

/** A file answers to one path only: two tilesets of one name in two folders are not the same tileset. */
function openAmong(files: readonly MapFile[]): OpenFile {
  const paths = new Map<string, string>();
  return (path) => {
    const name = plainName(path);
    const matches = files.filter((file) => plainName(file.name) === name);
    if (!paths.has(name)) paths.set(name, path.toLowerCase());
    return paths.get(name) === path.toLowerCase() && matches.length === 1 ? matches[0] : undefined;
  };
}

/** `earlier` are the files of a try that lacked something. They count again, unless a new map has come. */
export function importPicked(picked: readonly MapFile[], earlier: readonly MapFile[] = []): Promise<Imported> {
  const namesOf = (files: readonly MapFile[]): string =>
    files
      .slice(0, MAX_NAMED)
      .map(({ name }) => quote(name))
      .join(", ");
  const mapsAmong = async (files: readonly MapFile[]): Promise<MapFile[]> => {
    checkLimit("files", files.length);
    checkLimit(
      "bytes",
      files.reduce((sum, { size }) => sum + size, 0),
    );
    const verdicts = await Promise.all(files.map(isMap));
    const maps = files.filter((_, i) => verdicts[i]);
    return maps.some(({ name }) => MAP.test(name)) ? maps.filter(({ name }) => MAP.test(name)) : maps;
  };
  return gather(async (findings) => {
    const fresh = picked.filter(({ name }) => !UNNEEDED.test(name));
    const names = new Set(fresh.map(({ name }) => plainName(name)));
    const kept = earlier.filter(({ name }) => !UNNEEDED.test(name) && !names.has(plainName(name)));
    let maps = await mapsAmong(fresh);
    if (maps.length > 1) fail("manyMaps", namesOf(maps));
    if (maps.length === 0) maps = await mapsAmong(kept);
    return readMap(maps.at(-1) ?? fail("noMap", namesOf(picked)), openAmong([...kept, ...fresh]), findings);
  });
}
