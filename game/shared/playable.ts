// What a new map must be, beyond loadable. The importer and the room both ask; a stored map is never asked again.
import type { Point } from "../../protocol/math/point";
import { cutText, tidyText } from "../../protocol/wire/text";
import { loadMap, type MapData, type World } from "./map";

const MAX_MAP_NAME_CHARACTERS = 32;
const MAX_MAP_NAME_BYTES = 96;
const UNNAMED = "Untitled";

export type Mark = "1" | "2" | "A" | "B";
/** A square is named by its column and row. */
export type Flaw = { kind: "noStart"; mark: Mark } | { kind: "cutOff"; mark: Mark; square: Point };

/** A map's name is a person's text: one short line. */
export function tidyMapName(name: string): string {
  return cutText(tidyText(name), MAX_MAP_NAME_BYTES, MAX_MAP_NAME_CHARACTERS).trim() || UNNAMED;
}

/**
 * The squares (as row * width + column) of the part of the map in which the match is played: of all that walls
 * divide it into, the one that has the starts of most teams, and then the largest.
 */
export function arenaOf({ grid, rows }: World): Set<number> {
  const { width, height } = grid;
  const seen = new Uint8Array(width * height);
  let best = { squares: [] as number[], rank: 0 };
  for (let first = 0; first < seen.length; first++) {
    const squares: number[] = [];
    const teams = new Set<string>();
    const enter = (x: number, y: number): void => {
      if (grid.isWall(x, y) || seen[y * width + x]) return;
      seen[y * width + x] = 1;
      squares.push(y * width + x);
      if ("12".includes(rows[y][x])) teams.add(rows[y][x]);
    };
    enter(first % width, Math.floor(first / width));
    for (const square of squares) {
      const [x, y] = [square % width, Math.floor(square / width)];
      enter(x - 1, y);
      enter(x + 1, y);
      enter(x, y - 1);
      enter(x, y + 1);
    }
    const rank = teams.size * seen.length + squares.length;
    if (rank > best.rank) best = { squares, rank };
  }
  return new Set(best.squares);
}

/** Both teams need a start, and every start and site must be in the arena. A map may have no sites. */
export function findFlaws(world: World): Flaw[] {
  const arena = arenaOf(world);
  const flaws: Flaw[] = [];
  for (const mark of ["1", "2"] as const)
    if (world.starts[Number(mark)].length === 0) flaws.push({ kind: "noStart", mark });
  world.rows.forEach((row, y) => {
    for (const { 0: mark, index: x } of row.matchAll(/[12AB]/g))
      if (!arena.has(y * row.length + x)) flaws.push({ kind: "cutOff", mark: mark as Mark, square: { x, y } });
  });
  return flaws;
}

/** The map, with a tidy name and nothing extra. Throws an error that says why it cannot be played. */
export function acceptMap(data: unknown): MapData {
  const world = loadMap(data);
  const flaw = findFlaws(world).at(0);
  if (flaw?.kind === "noStart") throw new RangeError(`The map has no start for team ${flaw.mark}`);
  if (flaw)
    throw new RangeError(`The map's "${flaw.mark}" at tile ${flaw.square.x}, ${flaw.square.y} cannot be reached`);
  return { version: world.version, name: tidyMapName(world.name), theme: world.theme, rows: world.rows };
}
