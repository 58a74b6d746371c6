// A hash that is cheap enough to take of every tick, so that a difference is found at the tick where it begins.
import { saveState } from "../../room/checkpoint";
import type { State } from "../../room/state";

const double = new DataView(new ArrayBuffer(8));
/** Deeper than plain data goes. It ends the walk of a cycle. */
const MAX_DEPTH = 32;

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function walk(hash: number, value: unknown, depth: number): number {
  if (typeof value === "number") {
    if ((value | 0) === value) return mix(hash + 1, value);
    // Engines and processors differ in the bits of a NaN.
    if (Number.isNaN(value)) return mix(hash, 2);
    double.setFloat64(0, value);
    return mix(mix(hash, double.getInt32(0)), double.getInt32(4));
  }
  if (typeof value === "string") {
    for (let i = 0; i < value.length; i++) hash = mix(hash, value.charCodeAt(i));
    return mix(hash, 3);
  }
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return mix(hash, value === true ? 4 : 5);
  for (const item of Array.isArray(value) ? value : Object.values(value)) hash = walk(hash, item, depth + 1);
  return mix(hash, 6);
}

/** 32 bits of all that a checkpoint keeps of a match, but for the world, of which it takes only the serial. */
export function digestOf(state: State): number {
  return walk(1, { ...saveState(state), world: undefined }, 0) >>> 0;
}
