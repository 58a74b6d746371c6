// The header is JSON: the schema that the frames are coded by, and the world. Anyone may have written it.
import { WireError } from "../wire/bits";
import { MAX_STEPS, MAX_TEXT_BYTES, type Field, type Fields } from "../wire/field";
import { layoutOf, type Layout } from "../wire/layout";
import type { Schema } from "../wire/schema";
import { decodeText, encodeText } from "../wire/text";

export interface Header {
  readonly layout: Layout;
  /** Unchecked: it is for the game's `loadWorld`. */
  readonly world: unknown;
}

/** Of types, of events, and of the fields of one record. */
const MAX_NAMES = 256;
const MAX_NAME_LENGTH = 128;
const MAX_CHOICES = 4096;
const MAX_TICK_RATE = 1000;
const KINDS: readonly Field["kind"][] = ["number", "angle", "flag", "choice", "text"];
const AUDIENCES: readonly Field["audience"][] = ["everyone", "team", "owner"];

/** Inputs are not recorded, so their part of the schema is left out. */
export function writeHeader(schema: Schema, world: unknown): Uint8Array {
  return encodeText(JSON.stringify({ schema: { ...schema, input: undefined }, world }));
}

export function readHeader(bytes: Uint8Array): Header {
  try {
    const { schema, world } = asRecord(JSON.parse(decodeText(bytes)));
    return { layout: layoutOf(readSchema(schema)), world };
  } catch (error) {
    // The parser's and the layout's own messages would quote the file.
    throw error instanceof WireError ? error : new WireError("the header holds no schema");
  }
}

function check(holds: boolean, what: string): asserts holds {
  if (!holds) throw new WireError(`the header has ${what}`);
}

function asRecord(value: unknown): Record<string, unknown> {
  check(typeof value === "object" && value !== null && !Array.isArray(value), "a part missing");
  return value as Record<string, unknown>;
}

function isWithin(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

function isName(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_NAME_LENGTH && value !== "__proto__";
}

function readNamed<Item>(value: unknown, read: (item: unknown) => Item): Record<string, Item> {
  const entries = Object.entries(asRecord(value));
  check(entries.length <= MAX_NAMES && entries.every(([name]) => isName(name)), "too many names, or a bad one");
  return Object.fromEntries(entries.map(([name, item]) => [name, read(item)]));
}

function readField(value: unknown): Field {
  const { min, max, stepsPerUnit, choices, ...given } = asRecord(value);
  const kind = KINDS.find((known) => known === given.kind);
  const audience = AUDIENCES.find((known) => known === given.audience);
  check(kind !== undefined && audience !== undefined, "a field of no known kind");
  check(isWithin(min, -MAX_STEPS, MAX_STEPS) && isWithin(max, min, MAX_STEPS), "a field with a bad range");
  check(typeof stepsPerUnit === "number" && stepsPerUnit > 1e-9 && stepsPerUnit < 1e9, "a field with a bad step");
  check(Array.isArray(choices) && choices.length <= MAX_CHOICES && choices.every(isName), "a field with bad choices");
  const bits = 32 - Math.clz32(max - min);
  const most = { number: max, angle: (1 << bits) - 1, flag: 1, choice: choices.length - 1, text: MAX_TEXT_BYTES }[kind];
  check(kind === "number" || (min === 0 && max <= most), "a field with a bad range");
  return { kind, audience, min, max, stepsPerUnit, bits, choices };
}

function readFields(value: unknown): Fields {
  return readNamed(value, readField);
}

function readSchema(value: unknown): Schema {
  const { tickRate = 60, motion, avatar, entities, events, match, seat } = asRecord(value);
  check(isWithin(tickRate, 1, MAX_TICK_RATE) && isName(avatar), "a bad tick rate or avatar");
  const { position, velocity, rotation } = asRecord(motion);
  const motionField = (given: unknown): Field<number> => readField(given) as Field<number>;
  return {
    tickRate,
    motion: { position: motionField(position), velocity: motionField(velocity), rotation: motionField(rotation) },
    input: {},
    avatar,
    entities: readNamed(entities, readFields),
    events: readNamed(events, (event) => ({ fields: readFields(asRecord(event).fields) })),
    match: readFields(match),
    seat: readFields(seat),
  };
}
