import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid } from "../../../protocol/math/grid";
import { strewnGrid } from "../../support/grids";

/** The share of the way at which a line first enters any wall, found by trying each of them. */
function firstWall(walls, from, to) {
  const entries = walls.map((wall) => {
    const spans = ["x", "y"].map((axis) =>
      [0, 1].map((side) => (wall[axis] + side - from[axis]) / (to[axis] - from[axis])),
    );
    const enters = Math.max(0, ...spans.map((span) => Math.min(...span)));
    return enters <= Math.min(...spans.map((span) => Math.max(...span))) ? enters : Infinity;
  });
  return Math.min(...entries);
}

test("the grid's line of sight and rays agree with trying every wall", () => {
  const counts = { true: 0, false: 0 };
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { grid, walls, place } = strewnGrid(seed);
      for (let i = 0; i < 30; i++) {
        const from = place();
        const to = { ...place(), ...[{ x: from.x }, { y: from.y }][i % 6] };
        const share = firstWall(walls, from, to);
        const metres = Math.hypot(to.x - from.x, to.y - from.y);
        const cast = grid.cast(from.x, from.y, (to.x - from.x) / metres, (to.y - from.y) / metres, 100);
        expect(grid.isClear(from.x, from.y, to.x, to.y)).toBe(share > 1);
        expect(cast).toBeCloseTo(share * metres, 9);
        counts[share > 1]++;
      }
    }),
    { seed: 1 },
  );
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(500);
});

test("nothing is seen between two walls that meet at a corner", () => {
  const grid = new Grid(2, 2, (column, row) => column !== row);
  expect(grid.isClear(0.5, 0.5, 1.5, 1.5)).toBe(false);
  expect(grid.isClear(1.5, 1.5, 0.5, 0.5)).toBe(false);
});
