import fc from "fast-check";
import { expect, test } from "vitest";
import { cutText, tidyText } from "../../../protocol/wire/text";

const FAMILY = "👨‍👩‍👧";

test.each([
  ["abc", 3, Infinity, "abc"],
  ["abcd", 3, Infinity, "abc"],
  ["a😀", 4, Infinity, "a"],
  ["ae\u0301", 3, Infinity, "a"],
  [`a${FAMILY}`, 18, Infinity, "a"],
  [FAMILY.repeat(3), 100, 2, FAMILY.repeat(2)],
  ["half \ud83d", 100, Infinity, "half \ufffd"],
])("%j, cut to %d bytes and %d characters, is %j", (text, bytes, characters, kept) => {
  expect(cutText(text, bytes, characters)).toBe(kept);
});

test("cut text is a start of the text that fits, and a second cut leaves it alone", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.nat(40), (text, bytes) => {
      const kept = cutText(text, bytes);
      expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(bytes);
      expect(text.startsWith(kept)).toBe(true);
      expect(kept === text).toBe(Buffer.byteLength(text) <= bytes);
      expect(cutText(kept, bytes)).toBe(kept);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ["  one \r\n\t two\u2028three\0 ", "one two three"],
  ["\u202egnp.exe\u2069", "gnp.exe"],
  ["a\u200f\u061cb\u200b\ud83d", "ab"],
  [`${FAMILY} <b>שלום</b>`, `${FAMILY} <b>שלום</b>`],
])("%j is tidied to %j", (text, tidy) => {
  expect(tidyText(text)).toBe(tidy);
});
