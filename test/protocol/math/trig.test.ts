import { expect, test } from "vitest";
import { atan2, cos, sin, TAU, turnBetween } from "../../../protocol/math/trig";

const ANGLES = Array.from({ length: 8193 }, (_, i) => ((i - 4096) / 1024) * TAU);
const worst = (error) => Math.max(...ANGLES.map((angle) => Math.abs(error(angle))));

test("sine, cosine and arc tangent are good to 1e-12 over several turns", () => {
  expect(worst((angle) => sin(angle) - Math.sin(angle))).toBeLessThan(1e-12);
  expect(worst((angle) => cos(angle) - Math.cos(angle))).toBeLessThan(1e-12);
  expect(worst((angle) => turnBetween(angle, atan2(7 * Math.sin(angle), 7 * Math.cos(angle))))).toBeLessThan(1e-12);
});

test("the arc tangent is exact on the axes, and zero at the origin", () => {
  const angles = [atan2(0, 0), atan2(0, 2), atan2(2, 0), atan2(0, -2), atan2(-2, 0)];
  expect(angles).toEqual([0, 0, Math.PI / 2, Math.PI, -Math.PI / 2]);
});

test("a turn takes the short way round", () => {
  expect(turnBetween(0.1, TAU - 0.1)).toBeCloseTo(-0.2, 12);
  expect(turnBetween(TAU - 0.1, 0.1)).toBeCloseTo(0.2, 12);
});
