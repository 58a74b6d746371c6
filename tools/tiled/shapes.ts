// From an object's pixels to the tiles that it covers.
import type { Point } from "../../protocol/math/point";
import { isFields, listAt, numberAt, type Fields } from "./fields";
import type { Tileset } from "./library";
import type { Findings } from "./problems";
import type { Area } from "./tile-data";

const KINDS = ["point", "ellipse", "capsule", "polygon", "polyline", "text"] as const;
const ELLIPSE_CORNERS = 32;
/** In tiles: what turning and scaling may leave over. */
const SLACK = 1e-6;

export interface Shape {
  readonly kind: (typeof KINDS)[number] | "rectangle";
  readonly degrees: number;
  /** In pixels, as the file has it. */
  readonly size: Point;
  /** In tiles. */
  readonly corners: readonly Point[];
  /** The tiles whose centres are within its bounds; or, where it is too thin to hold a centre, those that it lies in. */
  readonly box: Area;
  readonly middle: Point;
}

/** How a layer's pixels become the map's tiles. */
export interface Scale {
  readonly offset: Point;
  readonly tileSize: Point;
}

export function kindOf(object: Fields): Shape["kind"] | undefined {
  return KINDS.find((kind) => object[kind] === true || isFields(object[kind]) || Array.isArray(object[kind]));
}

const firstCentreFrom = (edge: number): number => Math.ceil(edge - 0.5 - SLACK) + 0;

function span(values: readonly number[]): { first: number; count: number; middle: number } {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const middle = Math.floor((low + high) / 2 + SLACK);
  const count = firstCentreFrom(high) - firstCentreFrom(low);
  return count > 0 ? { first: firstCentreFrom(low), count, middle } : { first: middle, count: 1, middle };
}

/** Before it is turned, in pixels from the object's place. */
function outlineOf(object: Fields, kind: Shape["kind"], size: Point, tileset: Tileset | undefined): Point[] {
  if (kind === "point") return [{ x: 0, y: 0 }];
  if (kind === "polygon" || kind === "polyline") {
    const corners = listAt(object, kind).map((corner) => ({ x: numberAt(corner, "x"), y: numberAt(corner, "y") }));
    return corners.length > 0 ? corners : [{ x: 0, y: 0 }];
  }
  const shares =
    kind === "ellipse"
      ? Array.from({ length: ELLIPSE_CORNERS }, (_, i) =>
          [Math.cos, Math.sin].map((wave) => (1 + wave((2 * Math.PI * i) / ELLIPSE_CORNERS)) / 2),
        )
      : [0, 1, 2, 3].map((corner) => [+(corner === 1 || corner === 2), +(corner > 1)]);
  const { anchor = { x: 0, y: 0 }, offset = { x: 0, y: 0 } } = tileset ?? {};
  return shares.map(([u, v]) => ({ x: (u - anchor.x) * size.x + offset.x, y: (v - anchor.y) * size.y + offset.y }));
}

/** `tileset` is given for a tile that is placed as an object. */
export function shapeOf(object: Fields, kind: Shape["kind"], { offset, tileSize }: Scale, tileset?: Tileset): Shape {
  const size = {
    x: numberAt(object, "width", 0) || (tileset?.size.x ?? 0),
    y: numberAt(object, "height", 0) || (tileset?.size.y ?? 0),
  };
  const place = { x: offset.x + numberAt(object, "x", 0), y: offset.y + numberAt(object, "y", 0) };
  const degrees = numberAt(object, "rotation", 0);
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((degrees * Math.PI) / 180));
  const corners = outlineOf(object, kind, size, tileset).map(({ x, y }) => ({
    x: (place.x + x * cos - y * sin) / tileSize.x,
    y: (place.y + x * sin + y * cos) / tileSize.y,
  }));
  const [across, down] = [span(corners.map(({ x }) => x)), span(corners.map(({ y }) => y))];
  const box = { x: across.first, y: down.first, width: across.count, height: down.count };
  return { kind, degrees, size, corners, box, middle: { x: across.middle, y: down.middle } };
}

/** Where the outline crosses a row's middle, from left to right. */
function crossings(corners: readonly Point[], y: number): number[] {
  const found: number[] = [];
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length];
    if (from.y <= y !== to.y <= y) found.push(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
  });
  return found.sort((a, b) => a - b);
}

/** The squares of `map` (as row * width + column) whose centres are in the shape. A small one has at least its own. */
export function squaresOf({ kind, degrees, corners, box, middle }: Shape, map: Area, findings: Findings): number[] {
  const squares: number[] = [];
  const addRow = (y: number, from: number, to: number): void => {
    const [first, end] = [Math.max(from, map.x), Math.min(to, map.x + map.width)];
    findings.spend("coverage", Math.max(1, end - first));
    for (let x = first; x < end; x++) squares.push((y - map.y) * map.width + x - map.x);
  };
  const isBox = kind === "point" || (kind === "rectangle" && degrees % 90 === 0);
  for (let y = Math.max(box.y, map.y); y < Math.min(box.y + box.height, map.y + map.height); y++) {
    if (isBox) addRow(y, box.x, box.x + box.width);
    else {
      findings.spend("coverage", corners.length);
      const edges = crossings(corners, y + 0.5).map(firstCentreFrom);
      for (let i = 0; i < edges.length; i += 2) addRow(y, edges[i], edges[i + 1]);
    }
  }
  if (squares.length === 0 && middle.y >= map.y && middle.y < map.y + map.height)
    addRow(middle.y, middle.x, middle.x + 1);
  return squares;
}
