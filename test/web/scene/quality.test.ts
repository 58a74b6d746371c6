import { expect, test } from "vitest";
import { Quality } from "../../../web/scene/quality";

function settle(quality, frameMs) {
  for (let frame = 0; frame < 1000; frame++) quality.observe(frameMs(quality.resolution, frame));
  return quality.resolution;
}

test("quality drops until frames are on time, and no further", () => {
  expect(settle(new Quality(3), (resolution) => Math.max(16.7, 16 * resolution ** 2))).toBe(1);
});

test("a late frame now and then costs no quality", () => {
  expect(settle(new Quality(3), (_, frame) => (frame % 10 === 0 ? 120 : 16.7))).toBe(2);
});

test("a phone that holds itself to 30 frames is not blurred in vain", () => {
  expect(settle(new Quality(3), () => 33.3)).toBe(1);
});

test("a quality that the player chose stays", () => {
  expect(settle(Object.assign(new Quality(3), { setting: "high" }), () => 80)).toBe(2);
});
