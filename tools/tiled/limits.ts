import { MAX_MAP_METRES } from "../../game/shared/schema";

/** Each is checked before the work that it bounds. `docs/maps.md` states them. */
export const LIMITS = {
  /** Of the map and the files that it names, together. */
  bytes: 4 * 1024 * 1024,
  files: 64,
  /** Tiles each way. */
  side: MAX_MAP_METRES,
  /** Of all tile layers together, at four bytes a tile: 64 layers of the largest map. */
  unpackedBytes: 4 * 1024 * 1024,
  /** Levels of XML elements, or of JSON objects and arrays. */
  nesting: 64,
  groupNesting: 16,
  layers: 256,
  chunks: 4096,
  tilesets: 64,
  objects: 20_000,
  /** The tiles that all objects cover, and for a polygon its corners once for each row. */
  coverage: 1_000_000,
};

export type Limit = keyof typeof LIMITS;

/** Problems, and notes, beyond this many are counted and not listed. */
export const MAX_LISTED = 200;
