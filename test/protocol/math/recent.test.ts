import fc from "fast-check";
import { expect, test } from "vitest";
import { Recent } from "../../../protocol/math/recent";

test("quantiles are those of the last few samples, sorted", () => {
  const samples = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 20, maxLength: 60 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), samples, (capacity, list) => {
      const recent = new Recent(capacity);
      list.forEach((sample, i) => {
        recent.add(sample);
        const kept = list.slice(Math.max(0, i + 1 - capacity), i + 1).sort((a, b) => a - b);
        expect(kept.map((_, rank) => recent.quantile(rank / Math.max(1, kept.length - 1)))).toEqual(kept);
      });
    }),
    { seed: 1 },
  );
});

test("clearing forgets every sample", () => {
  const recent = new Recent(3);
  for (const sample of [1, 2, 3, 4]) recent.add(sample);
  recent.clear();
  expect([recent.count, recent.quantile(1)]).toEqual([0, 0]);
  recent.add(9);
  expect([recent.count, recent.quantile(0), recent.quantile(1)]).toEqual([1, 9, 9]);
});
