import fc from "fast-check";
import { expect, test } from "vitest";
import { WireError } from "../../../protocol/wire/bits";
import { decodeCbor, encodeCbor } from "../../../protocol/wire/cbor";
import { parseCbor } from "../../support/plain-cbor";

const hex = (digits) => Uint8Array.from(Buffer.from(digits, "hex"));

test("plain data is written as standard CBOR, and read back", () => {
  const value = {
    text: "é😀",
    list: [0, -1, 70_000, 2 ** 40, 0.1, true, null],
    bytes: hex("0102"),
    rows: [{ a: 1 }, { a: 2 }],
  };
  expect(parseCbor(encodeCbor(value))).toEqual(value);
  expect(decodeCbor(encodeCbor(value))).toEqual(value);
});

test("an encoded item has a buffer of its own, which holds nothing else", () => {
  encodeCbor("another room's secret");
  expect(new Uint8Array(encodeCbor([1]).buffer)).toEqual(hex("8101"));
});

test.each([
  ["nothing", ""],
  ["two items", "0101"],
  ["a date tag", "c100"],
  ["a tag inside a map", "a16161d81b8266526567457870612e"],
  ["an indefinite list", "9f01ff"],
  ["text that is cut short", "6561"],
  ["a length that is cut short", "19ff"],
  ["a list that claims 2^64 items", "9bffffffffffffffff"],
  ["nine levels", "81".repeat(8) + "00"],
])("the guard refuses %s", (_, digits) => {
  expect(() => decodeCbor(hex(digits))).toThrow(WireError);
});

test("eight levels are allowed", () => {
  expect(decodeCbor(hex("81".repeat(7) + "00"))).toEqual([[[[[[[0]]]]]]]);
});

test("a __proto__ key does not set the prototype", () => {
  const decoded = decodeCbor(hex("a169" + Buffer.from("__proto__").toString("hex") + "a1616101"));
  expect(Object.getPrototypeOf(decoded)).toBe(Object.prototype);
});

test("random bytes throw a WireError and nothing else", () => {
  const errors = new Set();
  for (const bytes of fc.sample(fc.uint8Array({ maxLength: 4 }), { seed: 1, numRuns: 3000 })) {
    try {
      decodeCbor(bytes);
    } catch (error) {
      errors.add(error.constructor);
    }
  }
  expect([...errors]).toEqual([WireError]);
});
