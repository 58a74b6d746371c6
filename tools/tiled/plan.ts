// Puts the scenery on one grid.
import type { Point } from "../../protocol/math/point";
import { SOLID } from "../../game/shared/map";
import { checkLimit } from "./problems";
import { squaresOf } from "./shapes";
import type { Patch, Sketch } from "./sketch";
import type { Area } from "./tile-data";

export interface Plan {
  /** Where it lies in Tiled's tiles. */
  readonly area: Area;
  /** Row by row. */
  readonly squares: string[];
  /** For each solid square, the layer that made it so. */
  readonly wallLayers: ReadonlyMap<number, string>;
}

const isSolid = (square: string): boolean => square !== "" && SOLID.includes(square);

function forEachTile({ area, squares }: Patch, visit: (x: number, y: number, square: string) => void): void {
  squares.forEach(
    (square, i) => square !== "" && visit(area.x + (i % area.width), area.y + Math.floor(i / area.width), square),
  );
}

/** An infinite map is as large as what is in it. A fixed one grows only for wall tiles that an offset has pushed out. */
function areaOf({ scenery, markers }: Sketch, size: Point | undefined): Area {
  let [left, top, right, bottom] = size ? [0, 0, size.x, size.y] : [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number, width = 1, height = 1): void => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  };
  for (const part of [...scenery, ...markers]) {
    if ("area" in part) forEachTile(part, (x, y, square) => (!size || isSolid(square)) && include(x, y));
    else if (!size) include(part.shape.box.x, part.shape.box.y, part.shape.box.width, part.shape.box.height);
  }
  if (left > right) return { x: 0, y: 0, width: 1, height: 1 };
  const [width, height] = [right - left, bottom - top];
  checkLimit("side", Math.max(width, height), `${width} × ${height} (${left}, ${top} – ${right - 1}, ${bottom - 1})`);
  return { x: left, y: top, width, height };
}

/** What is solid on any layer stays solid, whatever floor is drawn over it. `size` is that of a fixed map. */
export function drawPlan(sketch: Sketch, size: Point | undefined): Plan {
  const area = areaOf(sketch, size);
  const squares = Array<string>(area.width * area.height).fill(".");
  const wallLayers = new Map<number, string>();
  const paint = (index: number, square: string, layer: string): void => {
    if (isSolid(square)) wallLayers.set(index, layer);
    if (isSolid(square) || !wallLayers.has(index)) squares[index] = square;
  };
  for (const part of sketch.scenery) {
    if ("shape" in part) {
      for (const index of squaresOf(part.shape, area, sketch.findings)) paint(index, part.square, part.layer);
      continue;
    }
    forEachTile(part, (x, y, square) => {
      const [column, row] = [x - area.x, y - area.y];
      if (column >= 0 && row >= 0 && column < area.width && row < area.height)
        paint(row * area.width + column, square, part.layer);
    });
  }
  return { area, squares, wallLayers };
}

export function rowsOf({ area: { width, height }, squares }: Plan): string[] {
  return Array.from({ length: height }, (_, y) => squares.slice(y * width, (y + 1) * width).join(""));
}
