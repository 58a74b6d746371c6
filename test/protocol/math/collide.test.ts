import fc from "fast-check";
import { expect, test } from "vitest";
import { moveBody } from "../../../protocol/math/collide";
import { Grid } from "../../../protocol/math/grid";
import { strewnGrid } from "../../support/grids";

const yard = new Grid(20, 20, (column) => column === 10);

test("a body in the open moves by its velocity", () => {
  const body = { x: 2, y: 2, vx: 1, vy: -0.5 };
  expect(moveBody(body, 0.4, 0.25, yard, 0)).toBe(false);
  expect(body).toEqual({ x: 2.25, y: 1.875, vx: 1, vy: -0.5 });
});

test("a body slides along a wall at full speed, over the seams between its cells", () => {
  const body = { x: 9.6, y: 2, vx: 0, vy: 3 };
  for (let tick = 0; tick < 120; tick++)
    expect(moveBody(Object.assign(body, { vx: 4 }), 0.4, 1 / 60, yard, 0)).toBe(true);
  expect(body).toEqual({ x: expect.closeTo(9.6, 9), y: expect.closeTo(8, 9), vx: 0, vy: 3 });
});

test("a fast body rebounds from a thin wall and does not pass through", () => {
  const body = { x: 9, y: 5, vx: 300, vy: 0 };
  moveBody(body, 0.1, 1 / 60, yard, 0.5);
  expect(body.vx).toBe(-150);
  expect(body.x).toBeLessThan(9.9);
});

test("a body never ends up in a wall", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0.1, 0.42, 0.49), fc.constantFrom(0, 0.6, 1), (seed, radius, bounce) => {
      const { grid, walls, random } = strewnGrid(seed);
      fc.pre(!grid.isWall(7, 7));
      const body = { x: 7.5, y: 7.5, vx: 0, vy: 0 };
      let nearest = Infinity;
      for (let tick = 0; tick < 200; tick++) {
        if (tick % 10 === 0) Object.assign(body, { vx: 60 * random() - 30, vy: 60 * random() - 30 });
        moveBody(body, radius, 1 / 60, grid, bounce);
        const gap = (at, edge) => Math.max(0, edge - at, at - edge - 1);
        for (const { x, y } of walls) nearest = Math.min(nearest, Math.hypot(gap(body.x, x), gap(body.y, y)));
      }
      expect(nearest).toBeGreaterThan(radius - 1e-9);
    }),
    { seed: 1 },
  );
});

test.each([0, -1, 0.6, NaN])("a radius of %d is refused", (radius) => {
  expect(() => moveBody({ x: 2, y: 2, vx: 0, vy: 0 }, radius, 1 / 60, yard, 0)).toThrow(RangeError);
});
