import { Grid } from "../../protocol/math/grid";
import type { Point } from "../../protocol/math/point";
import { MAX_MAP_METRES } from "./schema";

export const MAP_VERSION = 1;
export const THEMES = ["foundry", "desert", "harbour"] as const;

/**
 * A map as it is stored and sent: one character for each square metre.
 * Solid: `#` wall, `X` crate, `O` tank. Open: `.` floor, `,` indoor floor, `1` `2` a team's start, `A` `B` a bomb site.
 */
export interface MapData {
  readonly version: typeof MAP_VERSION;
  readonly name: string;
  readonly theme: (typeof THEMES)[number];
  readonly rows: readonly string[];
}

export interface World extends MapData {
  readonly grid: Grid;
}

const SOLID = "#XO";
const ROW = /^[#XO.,12AB]+$/;

/** Throws an error that says what is wrong, for anything that is not a map. */
export function loadMap(data: unknown): World {
  const { version, name, theme, rows } = (data ?? {}) as Partial<Record<keyof MapData, unknown>>;
  if (version !== MAP_VERSION) throw new TypeError(`The map's version is ${String(version)}, not ${MAP_VERSION}`);
  const knownTheme = THEMES.find((known) => known === theme);
  if (typeof name !== "string" || !knownTheme || !Array.isArray(rows))
    throw new TypeError("A map needs a name, a theme and rows");
  const lines = (rows as unknown[]).map(String);
  const width = lines[0]?.length ?? 0;
  if (Math.max(width, lines.length) > MAX_MAP_METRES)
    throw new RangeError(`A map is at most ${MAX_MAP_METRES} m each way`);
  const bad = lines.findIndex((line) => line.length !== width || !ROW.test(line));
  if (bad >= 0 || width === 0) throw new TypeError(`Row ${bad + 1} of the map is not ${width} known characters`);
  return {
    version,
    name,
    theme: knownTheme,
    rows: lines,
    grid: new Grid(width, lines.length, (x, y) => SOLID.includes(lines[y][x])),
  };
}

export function tileAt({ rows }: MapData, { x, y }: Point): string {
  return rows[Math.floor(y)]?.[Math.floor(x)] ?? "#";
}

/** The centres of the squares that have one of these characters. */
export function placesOf({ rows }: MapData, tiles: string): Point[] {
  return rows.flatMap((line, y) =>
    Array.from(line).flatMap((tile, x) => (tiles.includes(tile) ? [{ x: x + 0.5, y: y + 0.5 }] : [])),
  );
}
