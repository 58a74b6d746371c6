// Pictures of a map as it was read, with its problems marked.
import { siteCentres } from "../../game/shared/map";
import type { Draft } from "./import";
import type { Problem } from "./problems";

const RULER_STEP = 5;
const PIXELS_PER_TILE = 16;
const COLOURS: Record<string, string> = {
  ".": "#b9b2a0",
  ",": "#79a39b",
  "#": "#394054",
  X: "#b9834b",
  O: "#b5524a",
  1: "#ffa51f",
  2: "#2f9bff",
  A: "#d98f7c",
  B: "#d98f7c",
};

/** The columns and rows of the problems that are on the map. */
function spotsOf({ map: { rows }, origin }: Draft, problems: readonly Problem[]): [number, number][] {
  return problems
    .flatMap(({ tile }): [number, number][] => (tile ? [[tile.x - origin.x, tile.y - origin.y]] : []))
    .filter(([x, y]) => rows[y]?.[x] !== undefined);
}

/** For a terminal, with Tiled's numbers along the edges. */
export function drawText(draft: Draft, problems: readonly Problem[]): string {
  const { map, origin } = draft;
  const rows = map.rows.map((row) => Array.from(row));
  for (const [x, y] of spotsOf(draft, problems)) rows[y][x] = "!";
  const margin = Math.max(...[origin.y, origin.y + rows.length - 1].map((y) => String(y).length));
  const ruler = rows[0].reduce(
    (text, _, x) =>
      (origin.x + x) % RULER_STEP === 0 && text.length <= x ? `${text.padEnd(x)}${origin.x + x} ` : text,
    "",
  );
  return [
    `${" ".repeat(margin)} ${ruler}`.trimEnd(),
    ...rows.map((row, y) => `${String(origin.y + y).padStart(margin)} ${row.join("")}`),
    "# wall  X crate  O tank  . floor  , indoors  1 amber  2 blue  A B sites  ! problem",
  ].join("\n");
}

/** It holds none of the file's text. */
export function drawSvg(draft: Draft, problems: readonly Problem[]): string {
  const { rows } = draft.map;
  const [width, height] = [rows[0].length, rows.length];
  const squares = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/(.)\1*/g), ({ 0: run, 1: square, index: x }) => {
      return `<rect x="${x}" y="${y}" width="${run.length}" height="1" fill="${COLOURS[square]}"/>`;
    }),
  );
  const letters = siteCentres(draft.map).map(({ name, x, y }) => `<text x="${x}" y="${y + 0.7}">${name}</text>`);
  const rings = spotsOf(draft, problems).map(([x, y]) => `<circle cx="${x + 0.5}" cy="${y + 0.5}" r="1"/>`);
  const size = `width="${width * PIXELS_PER_TILE}" height="${height * PIXELS_PER_TILE}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${size}>`,
    `<g shape-rendering="crispEdges">${squares.join("")}</g>`,
    `<g font-family="sans-serif" font-size="2" font-weight="bold" text-anchor="middle" fill="#fff">${letters.join("")}</g>`,
    `<g fill="none" stroke="#ff2a1a" stroke-width="0.25">${rings.join("")}</g>`,
    "</svg>\n",
  ].join("\n");
}
