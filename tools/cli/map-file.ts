// Maps on disk, for the commands that take one.
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { MapData } from "../../game/shared/map";
import { importMap, type Imported } from "../tiled/import";
import type { MapFile } from "../tiled/library";
import { plainName } from "../tiled/picked";
import { describe } from "../tiled/problems";
import { fromHere, UsageError } from "./flags";

/** Only a plain file: a pipe or a device might never end. */
async function fileAt(path: string): Promise<MapFile | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) return undefined;
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw new UsageError(`"${path}" cannot be read (${code}).`);
  };
  const arrayBuffer = async (): Promise<ArrayBuffer> => new Uint8Array(await readFile(path).catch(unreadable)).buffer;
  return { name: basename(path), size: found.size, arrayBuffer };
}

/** Follows a path that was written where letter case does not count. */
async function fileInAnyCase(folder: string, parts: readonly string[]): Promise<MapFile | undefined> {
  let path = folder;
  for (const part of parts) {
    const names = part === ".." ? [part] : await readdir(path).catch(() => []);
    const name = names.find((name) => name === part) ?? names.find((name) => plainName(name) === plainName(part));
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return fileAt(path);
}

/** A file that is not where the map says, as when the path is of another machine, may be beside the map. */
export async function importFile(given: string): Promise<Imported> {
  const path = fromHere(given);
  const file = await fileAt(path);
  if (!file) throw new UsageError(`There is no file "${given}".`);
  const folder = dirname(path);
  const standIns = new Map<string, string>();
  return importMap(file, async (named) => {
    const found = (await fileAt(resolve(folder, named))) ?? (await fileInAnyCase(folder, named.split("/")));
    const name = plainName(named);
    // One file cannot stand in for two of the same name.
    if (!standIns.has(name)) standIns.set(name, named);
    return found ?? (standIns.get(name) === named ? fileInAnyCase(folder, [name]) : undefined);
  });
}

export function problemLines(given: string, { problems, problemCount }: Imported): string[] {
  const unlisted = problemCount - problems.length;
  return [
    `${given} has ${problemCount} ${problemCount === 1 ? "problem" : "problems"}:`,
    ...problems.map((problem) => `  ${describe(problem)}`),
    ...(unlisted > 0 ? [`  And ${unlisted} more.`] : []),
  ];
}

/** For `--map`. */
export async function readPlayableMap(given: string): Promise<MapData> {
  const imported = await importFile(given);
  if (!imported.map) throw new UsageError(problemLines(given, imported).join("\n"));
  return imported.map;
}
