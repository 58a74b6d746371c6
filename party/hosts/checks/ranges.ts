import type { RoomState } from "../../../protocol/game";
import type { Field, Fields } from "../../../protocol/wire/field";
import { OWNER, type Layout } from "../../../protocol/wire/layout";
import type { Loose } from "../../../protocol/wire/record";
import type { Schema } from "../../../protocol/wire/schema";
import type { Explain } from "./checked";

export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** What is wrong with a value, and why that may be. Text is cut and angles wrap by design, so those are no mistakes. */
function faultOf(declared: Field, value: unknown): string | undefined {
  const { kind, min, max, stepsPerUnit, choices } = declared;
  if (kind === "choice")
    return choices.includes(value as string)
      ? undefined
      : `which is not one of ${choices.join(", ")}. It is sent as "${choices[0]}".`;
  const type = kind === "flag" ? "boolean" : kind === "text" ? "string" : "number";
  if (typeof value !== type)
    return `which is not a ${type}. Likely cause: it was set from something missing or misspelt.`;
  if (typeof value !== "number") return undefined;
  if (!Number.isFinite(value))
    return "which cannot be sent. Likely cause: a division by zero, or arithmetic on undefined.";
  const steps = Math.round(value * stepsPerUnit);
  if (kind === "angle" || (steps >= min && steps <= max)) return undefined;
  return (
    `outside its declared range of ${min / stepsPerUnit} to ${max / stepsPerUnit}, so it is clamped. ` +
    "Likely cause: nothing limits it. Clamp it where it changes, or widen the field in the schema."
  );
}

/** Finds values that their fields cannot hold, before the engine clamps them without a word. */
export class RangeCheck {
  readonly #entities: Record<string, Fields>;

  constructor(
    private readonly schema: Schema,
    private readonly layout: Layout,
    private readonly explain: Explain,
  ) {
    const { position, velocity, rotation } = schema.motion;
    const motion = { x: position, y: position, vx: velocity, vy: velocity, rotation };
    this.#entities = Object.fromEntries(
      Object.entries(schema.entities).map(([type, fields]) => [type, { ...motion, ...fields }]),
    );
  }

  checkEntity(entity: { id: number; type: string }, after: string): void {
    this.#check(entity.type, entity.id, this.#entities[entity.type], entity, `After ${after}`);
  }

  /** Fields that a new entity's values leave out take their defaults. */
  checkStart(type: string, start: object, during: string): void {
    const given = Object.entries(this.#entities[type] ?? {}).filter(([name]) => (start as Loose)[name] !== undefined);
    this.#check(type, undefined, Object.fromEntries(given), start, `As spawned in ${during}`);
  }

  checkRoom(room: RoomState, after: string): void {
    for (const { name } of this.layout.entities)
      for (const entity of room.entities(name)) this.checkEntity(entity, after);
    const { names, fields } = this.layout.seat[OWNER];
    const seatFields = { ...this.schema.seat, team: fields[names.indexOf("team")] };
    for (const seat of room.seats) this.#check("seat", seat.id, seatFields, seat, `After ${after}`);
    this.#check("match", undefined, this.schema.match, room.match, `After ${after}`);
  }

  /** The room, but what is spawned or emitted through it is checked first. */
  watch(room: RoomState, during: string): RoomState {
    const checkEvent = (event: { type: string }): void => {
      const fields = this.schema.events[event.type]?.fields ?? {};
      this.#check(event.type, undefined, fields, event, `As emitted in ${during}`);
    };
    const taps: Partial<Record<string | symbol, (first: never, second: never) => void>> = {
      spawn: (type: string, start: object) => this.checkStart(type, start, during),
      spawnAvatar: (_: unknown, start: object) => this.checkStart(this.schema.avatar, start, during),
      emit: checkEvent,
      record: checkEvent,
    };
    return new Proxy(room, {
      get(target, key): unknown {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== "function") return member;
        return (...values: [never, never]): unknown => (taps[key]?.(...values), member.apply(target, values));
      },
    });
  }

  #check(record: string, id: number | undefined, fields: Fields, values: object, when: string): void {
    for (const name in fields) {
      const value = (values as Loose)[name];
      const fault = faultOf(fields[name], value);
      const whose = id === undefined ? "" : ` of ${record} ${id}`;
      if (fault)
        this.explain(`range ${record}.${name}`, `${when}, ${record}.${name}${whose} is ${show(value)}, ${fault}`);
    }
  }
}
