import type { RoomState } from "../../../protocol/game";
import { OWNER, type Layout } from "../../../protocol/wire/layout";
import type { State } from "../../room/state";

type Problem = [key: string, message: string];

const ENTITY_BASE = ["id", "type", "life", "owner", "origin", "x", "y", "vx", "vy", "rotation"];
const ADVICE: Partial<Record<string, string>> = { Map: "an object", Set: "an array", Date: "a tick number" };

function unsaveable(path: string, what: string, advice: string): Problem {
  return [
    `save ${path.replace(/\d+/g, "")}`,
    `${path} is ${what}, which cannot be saved, so a restart would lose or change it. ${advice}`,
  ];
}

function* walk(
  value: unknown,
  path: string,
  within: readonly unknown[],
  live: ReadonlySet<unknown>,
): Generator<Problem> {
  if (["function", "symbol", "bigint"].includes(typeof value))
    yield unsaveable(path, `a ${typeof value}`, "Keep only plain data there.");
  if (typeof value === "number" && !Number.isFinite(value))
    yield unsaveable(path, String(value), "Use null or a finite number.");
  if (typeof value !== "object" || value === null) return;
  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor.name ?? "Object";
  if (live.has(value))
    yield unsaveable(path, "an entity or seat itself", "Keep its id, and look it up when it is needed.");
  else if (within.includes(value)) yield unsaveable(path, "a circular reference", "Keep an id instead.");
  else if (kind !== "Object" && kind !== "Array")
    yield unsaveable(path, `a ${kind}`, `Use ${ADVICE[kind] ?? "a plain object"}.`);
  else for (const [key, inner] of Object.entries(value)) yield* walk(inner, `${path}.${key}`, [...within, value], live);
}

function* undeclared(record: string, values: object, declared: readonly string[]): Generator<Problem> {
  for (const name of Object.keys(values))
    if (!declared.includes(name))
      yield [
        `save ${record}.${name}`,
        `${record}.${name} is not in the schema, so it is neither sent nor saved. Declare it, or keep it in room.memory.`,
      ];
}

/** Whatever a room holds that would not be the same after a restart. */
export function* findUnsaveable(room: RoomState, layout: Layout): Generator<Problem> {
  const { store, bots } = room as State;
  const live = new Set<unknown>([...store.all, ...room.seats]);
  yield* walk(room.memory, "memory", [], live);
  for (const [id, { mind }] of bots) yield* walk(mind, `The mind of bot ${id}: mind`, [], live);
  for (const entity of store.all)
    yield* undeclared(entity.type, entity, [
      ...ENTITY_BASE,
      ...layout.entities[layout.entityIndex[entity.type]].shapes[OWNER].names,
    ]);
  for (const seat of room.seats) yield* undeclared("seat", seat, ["id", ...layout.seat[OWNER].names]);
  yield* undeclared("match", room.match, layout.match.names);
}
