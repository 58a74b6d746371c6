import fc from "fast-check";
import { field } from "../../protocol/wire/field";

const MAX_STEPS = 1 << 28;
const steps = fc.oneof(fc.integer({ min: -70, max: 70 }), fc.integer({ min: -MAX_STEPS, max: MAX_STEPS }));
const range = fc.tuple(steps, steps).map((ends) => ends.sort((a, b) => a - b));

const real = fc
  .tuple(range, fc.constantFrom(0.25, 1, 3, 480, 100_000))
  .map(([[min, max], perUnit]) => field.real(min / perUnit, max / perUnit, perUnit));
const angle = fc.integer({ min: 1, max: 24 }).map(field.angle);
const anyField = fc.oneof(
  range.map(([min, max]) => field.int(min, max)),
  real,
  angle,
  fc.constant(field.flag()),
  fc.integer({ min: 1, max: 100 }).map((count) => field.choice(Array.from({ length: count }, (_, i) => `c${i}`))),
  fc.integer({ min: 0, max: 80 }).map(field.text),
);
const ownedField = fc.oneof(anyField, anyField.map(field.team), anyField.map(field.owner));
const fieldsOf = (declared) =>
  fc.array(declared, { maxLength: 6 }).map((list) => Object.fromEntries(list.map((item, i) => [`f${i}`, item])));

export const anyFields = fieldsOf(anyField);

export const anySchema = fc.record({
  tickRate: fc.constantFrom(20, 60),
  motion: fc.record({ position: real, velocity: real, rotation: angle }),
  input: anyFields,
  avatar: fc.constant("a"),
  entities: fc.record({ a: fieldsOf(ownedField), b: fieldsOf(ownedField) }),
  events: fc.record({ a: fc.record({ fields: anyFields }), b: fc.record({ fields: anyFields }) }),
  match: anyFields,
  seat: fieldsOf(ownedField),
});

/** A value that the field can hold exactly. */
export function valueIn({ kind, min, max, stepsPerUnit, choices }) {
  if (kind === "flag") return fc.boolean();
  if (kind === "choice") return fc.constantFrom(...choices);
  if (kind === "text") return fc.string({ unit: "binary", maxLength: max >> 2 });
  return fc.integer({ min, max }).map((count) => count / stepsPerUnit + 0);
}

export const valuesIn = (fields) =>
  fc.record(Object.fromEntries(Object.entries(fields).map(([name, declared]) => [name, valueIn(declared)])), {
    noNullPrototype: true,
  });

/** Anything that a careless game might put in a field. */
export const anyValue = fc.oneof(
  fc.double(),
  fc.boolean(),
  fc.constantFrom(undefined, null, "c1"),
  fc.string({ unit: fc.constantFrom("a", "é", "\ud83d", "\ude00", "\u0301", "\ufeff", "\0"), maxLength: 60 }),
);
