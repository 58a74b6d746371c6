import { Grid } from "../../protocol/math/grid";
import { distance, type Point } from "../../protocol/math/point";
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

export interface Site extends Point {
  readonly name: "A" | "B";
}

export interface World extends MapData {
  readonly grid: Grid;
  /** By team, the places where it starts a bomb round. */
  readonly starts: readonly (readonly Point[])[];
  readonly sites: readonly Site[];
}

export const SOLID = "#XO";
const ROW = /^[#XO.,12AB]+$/;
const MAX_SHOWN = 24;

const shown = (value: unknown): string => (JSON.stringify(value) ?? "missing").slice(0, MAX_SHOWN);

function rowError(line: string, row: number, width: number): TypeError {
  const unknown = /[^#XO.,12AB]/u.exec(line);
  const what = unknown
    ? `${shown(unknown[0])} at tile ${unknown.index}, ${row}`
    : `${line.length} squares, not ${width || "1 or more"}`;
  return new TypeError(`Row ${row + 1} of the map has ${what}`);
}

/** Throws an error that says what is wrong, for anything that is not a map. */
export function loadMap(data: unknown): World {
  const { version, name, theme, rows } = (data ?? {}) as Partial<Record<keyof MapData, unknown>>;
  if (version !== MAP_VERSION) throw new TypeError(`The map's version is ${shown(version)}, not ${MAP_VERSION}`);
  const knownTheme = THEMES.find((known) => known === theme);
  if (!knownTheme) throw new TypeError(`The map's theme is ${shown(theme)}, not ${THEMES.join(" or ")}`);
  if (typeof name !== "string") throw new TypeError(`The map's name is ${shown(name)}, not text`);
  if (!Array.isArray(rows)) throw new TypeError(`The map's rows are ${shown(rows)}, not a list`);
  const lines = (rows as unknown[]).map(String);
  const width = lines[0]?.length ?? 0;
  if (Math.max(width, lines.length) > MAX_MAP_METRES)
    throw new RangeError(`A map is at most ${MAX_MAP_METRES} m each way, not ${width} × ${lines.length}`);
  const bad = lines.findIndex((line) => line.length !== width || !ROW.test(line));
  if (bad >= 0 || width === 0) throw rowError(lines[bad] ?? "", Math.max(0, bad), width);
  const map: MapData = { version, name, theme: knownTheme, rows: lines };
  const grid = new Grid(width, lines.length, (x, y) => SOLID.includes(lines[y][x]));
  return { ...map, grid, starts: [[], placesOf(map, "1"), placesOf(map, "2")], sites: siteCentres(map) };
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

/** For each bomb site, its square that is nearest to its middle. */
export function siteCentres(map: MapData): Site[] {
  return (["A", "B"] as const).flatMap((name) => {
    const places = placesOf(map, name);
    const mean = (axis: "x" | "y"): number => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    const middle = { x: mean("x"), y: mean("y") };
    return places
      .sort((a, b) => distance(a, middle) - distance(b, middle))
      .slice(0, 1)
      .map((place) => ({ ...place, name }));
  });
}
