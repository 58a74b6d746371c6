import { expect, it } from "vitest";
import { MinHeap } from "../../../game/rules/min-heap";
import { navigationOf } from "../../../game/rules/navigation";
import { loadMap } from "../../../game/shared/map";
import { MAPS } from "../../../game/shared/maps";
import { nextRandom, seedRandom } from "../../../protocol/math/random";

it.each(Object.keys(MAPS))("joins any two places of %s by legs that a body can walk", (name) => {
  const navigation = navigationOf(loadMap(MAPS[name]));
  const random = seedRandom(1);
  const anyPlace = () => navigation.places[Math.floor(nextRandom(random) * navigation.places.length)];
  for (let taste = 0; taste < 100; taste++) {
    const [from, goal] = [anyPlace(), anyPlace()];
    const route = navigation.route(from, goal, taste);
    expect(route.at(-1)).toEqual(goal);
    expect(route.filter((corner, i) => !navigation.isWalkable(route[i - 1] ?? from, corner))).toEqual([]);
  }
});

it("finds no route into a wall or a sealed room", () => {
  const navigation = navigationOf(loadMap({ version: 1, name: "cells", theme: "desert", rows: ["1.#..", "..#.."] }));
  expect(navigation.route({ x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 })).toEqual([]);
  expect(navigation.route({ x: 0.5, y: 0.5 }, { x: 4.5, y: 0.5 })).toEqual([]);
  expect(navigation.places).toHaveLength(4);
});

it("empties a heap in the order of its keys", () => {
  const random = seedRandom(2);
  const keys = Array.from({ length: 200 }, () => Math.floor(nextRandom(random) * 50));
  const heap = new MinHeap();
  for (const key of keys) heap.push(key, key);
  expect(keys.map(() => heap.pop())).toEqual([...keys].sort((a, b) => a - b));
  expect(heap.pop()).toBeUndefined();
});
