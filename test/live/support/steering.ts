import { navigationOf } from "../../../game/rules/navigation";
import { loadMap } from "../../../game/shared/map";
import { MAPS } from "../../../game/shared/maps";

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const KEYS = { KeyD: [1, 0], KeyA: [-1, 0], KeyS: [0, 1], KeyW: [0, -1] };
export const worldOf = (name) => loadMap(MAPS[name]);
export const foundry = worldOf("foundry");

/** The key whose way is longest from a place, with that way's direction. */
export function openWay({ x, y }, world = foundry) {
  const room = ([dx, dy]) =>
    Math.min(...[-0.43, 0, 0.43].map((side) => world.grid.cast(x + dy * side, y + dx * side, dx, dy, 30)));
  const [key, [dx, dy]] = Object.entries(KEYS).sort((a, b) => room(b[1]) - room(a[1]))[0];
  return { key, dx, dy };
}

/** Steers towards a place until `done` holds. `push` is given each new direction, and (0, 0) at the end. */
export async function walk(page, world, goal, push, done) {
  for (let state = await page.inspect(), steps = 0; !done(state); state = await page.inspect()) {
    if (++steps > 5000) throw new Error(`Still at ${JSON.stringify(state.self)} on the way to ${JSON.stringify(goal)}`);
    const { self } = state;
    const next =
      navigationOf(world)
        .route(self, goal)
        .find((place) => apart(self, place) > 0.8) ?? goal;
    await push((next.x - self.x) / (apart(self, next) || 1), (next.y - self.y) / (apart(self, next) || 1));
  }
  await push(0, 0);
}

export function byKeys(page) {
  const held = new Set();
  return async (x, y) => {
    for (const [key, [dx, dy]] of Object.entries(KEYS)) {
      const wanted = x * dx + y * dy > 0.35;
      if (wanted === held.has(key)) continue;
      held[wanted ? "add" : "delete"](key);
      await page.keyboard[wanted ? "down" : "up"](key);
    }
  };
}

export function byThumb(fingers, { x: centreX, y: centreY }) {
  let down = false;
  return async (x, y) => {
    if (!down) await fingers.put(0, centreX, centreY);
    down = x !== 0 || y !== 0;
    await (down ? fingers.put(0, centreX + x * 60, centreY + y * 60) : fingers.lift(0));
  };
}

/** Waits until the avatar has not moved for a quarter of a second of the room's time. */
export async function atRest(page) {
  for (let tries = 0; tries < 8; tries++) {
    const before = await page.self();
    const { self } = await page.ticks(15);
    if (apart(before, self) === 0) return self;
  }
  throw new Error("The avatar keeps moving");
}
