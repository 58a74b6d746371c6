import { expect, test } from "vitest";
import { field } from "../../../protocol/wire/field";
import { layoutOf } from "../../../protocol/wire/layout";
import { schema } from "../../support/orchard";

const flag = field.flag();

test.each([
  ["an avatar type that does not exist", { avatar: "ghost" }, "ghost"],
  ["an entity field that the engine owns", { entities: { picker: { x: flag } } }, "picker.x"],
  ["a seat field that the engine owns", { seat: { name: flag } }, "seat.name"],
  ["a private field of the match", { match: { plan: field.team(flag) } }, "match.plan"],
  ["a private field of an event", { events: { hint: { fields: { plan: field.owner(flag) } } } }, "hint.plan"],
  ["a rotation that is no angle", { motion: { ...schema.motion, rotation: field.real(-4, 4, 10) } }, "motion.rotation"],
  ["a private position", { motion: { ...schema.motion, position: field.team(field.int(0, 9)) } }, "motion.position"],
  ["a tick rate of zero", { tickRate: 0 }, "tickRate"],
])("a schema with %s is refused by name", (_, changes, name) => {
  expect(() => layoutOf({ ...schema, ...changes })).toThrow(name);
});

test("a field that the wire cannot hold is refused", () => {
  expect(() => field.int(1, 0)).toThrow(RangeError);
  expect(() => field.real(0, 1e6, 1000)).toThrow(RangeError);
  expect(() => field.angle(25)).toThrow(RangeError);
  expect(() => field.choice([])).toThrow(RangeError);
  expect(() => field.text(4097)).toThrow(RangeError);
});

test("the hash follows a field's name, range, audience and place", () => {
  const [a, b] = [field.int(0, 9), field.int(0, 10)];
  const seats = [
    { a, b },
    { b, a },
    { c: a, b },
    { a: b, b },
    { a: field.owner(a), b },
  ];
  const hashes = seats.map((seat) => layoutOf({ ...schema, seat }).hash);
  expect(new Set(hashes).size).toBe(seats.length);
  expect(layoutOf(structuredClone({ ...schema, seat: seats[0] })).hash).toBe(hashes[0]);
});
