import { fingerprint } from "../math/hash";
import { field, type Audience, type Fields } from "./field";
import { shapeOf, type Shape } from "./record";
import type { Schema } from "./schema";

/** How near a seat stands to the owner of a record. It reads the fields of its own level and of those below. */
export const EVERYONE = 0;
export const TEAM = 1;
export const OWNER = 2;
export type Access = typeof EVERYONE | typeof TEAM | typeof OWNER;

export const MAX_NAME_BYTES = 64;
const MAX_PING_MS = 2000;
const AUDIENCES: readonly Audience[] = ["everyone", "team", "owner"];
const ENTITY_NAMES = ["id", "type", "life", "owner", "origin", "x", "y", "vx", "vy", "rotation"];
const SEAT_FIELDS: Fields = {
  name: field.text(MAX_NAME_BYTES),
  team: field.int(0, 1023),
  bot: field.flag(),
  connected: field.flag(),
  pingMs: field.real(0, MAX_PING_MS, 1 / 4),
};

/** A schema, arranged for coding. Plain data. */
export interface Layout {
  readonly hash: string;
  readonly tickRate: number;
  readonly tickMs: number;
  readonly motion: Schema["motion"];
  /** Steps of position that one step of velocity covers in a tick. */
  readonly stride: number;
  readonly input: Shape;
  readonly match: Shape;
  /** Indexed by access, as are an entity type's shapes. */
  readonly seat: readonly Shape[];
  readonly entities: readonly { readonly name: string; readonly shapes: readonly Shape[] }[];
  readonly entityIndex: Readonly<Record<string, number>>;
  readonly events: readonly { readonly name: string; readonly reliable: boolean; readonly shape: Shape }[];
}

export function layoutOf(schema: Schema): Layout {
  if (!(schema.avatar in schema.entities)) throw new TypeError(`The avatar type "${schema.avatar}" is not in entities`);
  refuseNames("seat", schema.seat, ["id", ...Object.keys(SEAT_FIELDS)]);
  checkMotion(schema.motion);
  const tickRate = schema.tickRate ?? 60;
  if (!Number.isInteger(tickRate) || tickRate < 1) throw new RangeError(`tickRate is ${tickRate}, not a count above 0`);
  return {
    hash: fingerprint(schema),
    tickRate,
    tickMs: 1000 / tickRate,
    motion: schema.motion,
    stride: schema.motion.position.stepsPerUnit / schema.motion.velocity.stepsPerUnit / tickRate,
    input: publicShape("input", schema.input),
    match: publicShape("match", schema.match),
    seat: shapesByAccess({ ...SEAT_FIELDS, ...schema.seat }),
    entities: Object.entries(schema.entities).map(([name, fields]) => {
      refuseNames(name, fields, ENTITY_NAMES);
      return { name, shapes: shapesByAccess(fields) };
    }),
    entityIndex: Object.fromEntries(Object.keys(schema.entities).map((name, index) => [name, index])),
    events: Object.entries(schema.events).map(([name, { reliable = false, fields }]) => {
      refuseNames(name, fields, ["type"]);
      return { name, reliable, shape: publicShape(name, fields) };
    }),
  };
}

function checkMotion(motion: Schema["motion"]): void {
  for (const [name, { kind, audience }] of Object.entries(motion)) {
    const wanted = name === "rotation" ? "angle" : "number";
    if (kind !== wanted || audience !== "everyone") throw new TypeError(`motion.${name} must be a public ${wanted}`);
  }
}

function shapesByAccess(fields: Fields): Shape[] {
  return AUDIENCES.map((_, access) =>
    shapeOf(
      Object.fromEntries(Object.entries(fields).filter(([, { audience }]) => AUDIENCES.indexOf(audience) <= access)),
    ),
  );
}

function publicShape(record: string, fields: Fields): Shape {
  const hidden = Object.keys(fields).find((name) => fields[name].audience !== "everyone");
  if (hidden) throw new TypeError(`${record}.${hidden} cannot be private: only entities and seats have an owner`);
  return shapeOf(fields);
}

function refuseNames(record: string, fields: Fields, reserved: readonly string[]): void {
  const taken = reserved.find((name) => name in fields);
  if (taken) throw new TypeError(`${record}.${taken} is a name that the engine uses; choose another`);
}
