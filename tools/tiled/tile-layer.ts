import { listAt, wholeAt, type Fields } from "./fields";
import { roleOf, SQUARES } from "./labels";
import { GID_MASK } from "./library";
import { checkLimit, problem, quote, type Problem } from "./problems";
import type { Layer, Sketch, Tally } from "./sketch";
import { BYTES_PER_TILE, readTiles, type Area } from "./tile-data";

/** Each chunk of an infinite layer, or the whole of a fixed one, and where it lies once the layer's offset is added. */
function partsOf(fields: Fields, { offset, tileSize }: Layer, { isInfinite, findings }: Sketch): [Fields, Area][] {
  const chunks = listAt(fields, "chunks");
  findings.spend("chunks", chunks.length);
  const { data = "" } = fields;
  const isBlank = (typeof data === "string" ? data.trim() : (data as unknown[] | null))?.length === 0;
  const parts = chunks.length > 0 || (isBlank && (isInfinite || "chunks" in fields)) ? chunks : [fields];
  return parts.map((part) => {
    const [width, height] = [wholeAt(part, "width", 0), wholeAt(part, "height", 0)];
    if (!isInfinite) checkLimit("side", Math.max(width, height), `${width} × ${height}`);
    findings.spend("unpackedBytes", width * height * BYTES_PER_TILE);
    // A tile belongs to the square that holds its centre, as a rectangle does.
    const [x, y] = (["x", "y"] as const).map(
      (axis) => wholeAt(part, axis, -Infinity, 0) + Math.ceil(offset[axis] / tileSize[axis] - 0.5),
    );
    return [part, { x, y, width, height }];
  });
}

/** A tile is what its class says, or failing that what its layer is. */
function meaningOf(gid: number, layer: Layer, { library }: Sketch): string | Problem {
  const tile = library.tile(gid);
  if (!tile) return problem("unknownTile", quote(gid));
  const own = tile.label && roleOf([tile.label]);
  const role = own ?? layer.role;
  if (role === "spawn" || role === "site")
    return problem("paintedMark", quote(own ? tile.label?.className : layer.labels[0].name));
  return (role && SQUARES[role]) ?? "";
}

export async function readTileLayer(fields: Fields, layer: Layer, sketch: Sketch): Promise<Tally> {
  const tally = { used: 0, unused: 0 };
  const known = new Map<number, string>();
  for (const [part, area] of partsOf(fields, layer, sketch)) {
    const squares = Array.from(await readTiles(fields, part, area), (flagged, i) => {
      const gid = flagged & GID_MASK;
      if (gid === 0) return "";
      let square = known.get(gid);
      if (square === undefined) {
        const meaning = meaningOf(gid, layer, sketch);
        const tile = { x: area.x + (i % area.width), y: area.y + Math.floor(i / area.width) };
        if (typeof meaning !== "string") sketch.findings.add({ layer: layer.path, tile }, meaning);
        tally[meaning === "" ? "unused" : "used"]++;
        known.set(gid, (square = typeof meaning === "string" ? meaning : ""));
      }
      return square;
    });
    sketch.scenery.push({ layer: layer.path, area, squares });
  }
  return tally;
}
