// A record is a fixed list of named fields: an input, an event, the match, a seat, or an entity's own fields.

import { fromQuantum, toQuantum, type Field, type Fields, type Quantum } from "./field";

export interface Shape {
  readonly names: readonly string[];
  readonly fields: readonly Field[];
}

/** A record's values, in its shape's order. Never changed once made, so an unchanged record is the same array. */
export type Packed = readonly Quantum[];
export type Loose = Record<string, unknown>;

const FEW_FIELDS = 4;

export function shapeOf(fields: Fields): Shape {
  return { names: Object.keys(fields), fields: Object.values(fields) };
}

/** What `read` last found. */
const values: unknown[] = [];

/**
 * Puts a record's values in `values`. A record mostly has its fields in the schema's order, and V8 reads them several
 * times as fast in a walk over its keys as by name.
 */
function read(names: readonly string[], record: Loose): void {
  let next = 0;
  if (names.length > FEW_FIELDS) for (const name in record) if (name === names[next]) values[next++] = record[name];
  for (; next < names.length; next++) values[next] = record[names[next]];
}

/** Packs a record. Returns `previous` itself if nothing differs from it. */
export function pack({ names, fields }: Shape, source: object, previous?: Packed): Packed {
  read(names, source as Loose);
  let packed = previous ? undefined : new Array<Quantum>(fields.length);
  for (let i = 0; i < fields.length; i++) {
    const value = values[i];
    // Text and whole numbers mostly stand as they were, and need no second look.
    if (previous !== undefined && value === previous?.[i] && isOwnQuantum(fields[i])) continue;
    const quantum = toQuantum(fields[i], value);
    if (quantum !== previous?.[i]) (packed ??= previous?.slice() ?? [])[i] = quantum;
  }
  return packed ?? previous ?? [];
}

const defaults = new WeakMap<Shape, Packed>();

export function defaultsOf(shape: Shape): Packed {
  let packed = defaults.get(shape);
  if (!packed) defaults.set(shape, (packed = pack(shape, {})));
  return packed;
}

function isOwnQuantum({ kind, stepsPerUnit }: Field): boolean {
  return kind === "text" || (kind === "number" && stepsPerUnit === 1);
}

export function unpack({ names, fields }: Shape, packed: Packed, target: Loose = {}): Loose {
  for (let i = 0; i < fields.length; i++) target[names[i]] = fromQuantum(fields[i], packed[i]);
  return target;
}

/** For each shape, the last record that `unpackFresh` made. */
const lastMade = new WeakMap<Shape, { packed: Packed; record: Loose }>();

/** Like `unpack` into a new object, and quicker where one record is much like the last: V8 copies an object at once. */
export function unpackFresh(shape: Shape, packed: Packed): Loose {
  let last = lastMade.get(shape);
  if (!last) lastMade.set(shape, (last = { packed, record: unpack(shape, packed) }));
  for (let i = 0; i < packed.length; i++)
    if (packed[i] !== last.packed[i]) last.record[shape.names[i]] = fromQuantum(shape.fields[i], packed[i]);
  last.packed = packed;
  return { ...last.record };
}

/** Most values are flags and counters that need no rounding, and every step of every entity asks about each. */
function isPlainlyExact({ kind, stepsPerUnit, min, max, choices }: Field, value: unknown): boolean {
  if (typeof value === "boolean") return kind === "flag";
  if (typeof value === "string") return kind === "choice" && choices.includes(value);
  if (typeof value !== "number" || kind !== "number") return false;
  const steps = (value * stepsPerUnit) | 0;
  return Object.is(stepsPerUnit === 1 ? steps : steps / stepsPerUnit, value) && steps >= min && steps <= max;
}

/** Rounds each field in place to what the wire would carry, and fills in the missing ones. */
export function quantise({ names, fields }: Shape, target: object): void {
  const record = target as Loose;
  let next = 0;
  // The walk of `read`, without its list: this runs twice a tick for each avatar.
  for (const name in record) {
    if (name !== names[next]) continue;
    if (!isPlainlyExact(fields[next], record[name])) round(record, name, fields[next]);
    next++;
  }
  for (; next < names.length; next++) round(record, names[next], fields[next]);
}

function round(record: Loose, name: string, declared: Field): void {
  const exact = fromQuantum(declared, toQuantum(declared, record[name]));
  if (!Object.is(exact, record[name])) record[name] = exact;
}
