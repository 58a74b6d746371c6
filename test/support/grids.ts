import { Grid } from "../../protocol/math/grid";
import { nextRandom, seedRandom } from "../../protocol/math/random";

const SIZE = 14;

/** A grid with walls strewn at random, the list of them (those that ring it included), and a source of places. */
export function strewnGrid(seed) {
  const state = seedRandom(seed);
  const random = () => nextRandom(state);
  const grid = new Grid(SIZE, SIZE, () => random() < 0.12);
  const walls = [];
  for (let y = -1; y <= SIZE; y++) for (let x = -1; x <= SIZE; x++) if (grid.isWall(x, y)) walls.push({ x, y });
  return { grid, walls, random, place: () => ({ x: random() * SIZE, y: random() * SIZE }) };
}
