// A game with more in view than any seat's budget carries: a watcher amid birds that never fly straight.
import type { Rules } from "../../protocol/game";
import { cos, sin, TAU } from "../../protocol/math/trig";
import { field } from "../../protocol/wire/field";
import { defineSchema } from "../../protocol/wire/schema";

const METRES = 200;
const SPREAD_METRES = 60;
const SPEED = 3;
/** In radians a second. */
const TURN_RATE = 1;
const TICK_RATE = 60;
const HAWK_EVERY = 50;
const HAWK_IMPORTANCE = 16;

export const MIDDLE = { x: METRES / 2, y: METRES / 2 };

const schema = defineSchema({
  motion: { position: field.real(0, METRES, 480), velocity: field.real(-8, 8, 8), rotation: field.angle(12) },
  input: {},
  avatar: "watcher",
  entities: { watcher: {}, bird: { hawk: field.flag() } },
  events: {},
  match: {},
  seat: {},
});

export function flockRules(birds: number, bytesPerSecond: number): Rules<typeof schema, null, never, null> {
  return {
    game: { schema, loadWorld: () => null, step: () => undefined },
    maxSeats: 1,
    bytesPerSecond,
    importance: (entity) => (entity.type === "bird" && entity.hawk ? HAWK_IMPORTANCE : 1),
    setup: () => ({ world: null, memory: null }),
    onJoin(room, seat) {
      room.spawnAvatar(seat, MIDDLE);
      const around = (middle: number): number => middle + (2 * room.random() - 1) * SPREAD_METRES;
      for (let i = 0; i < birds; i++) {
        const rotation = room.random() * TAU;
        room.spawn("bird", { x: around(MIDDLE.x), y: around(MIDDLE.y), rotation, hawk: i % HAWK_EVERY === 0 });
      }
    },
    onTick(room) {
      for (const bird of room.entities("bird")) {
        bird.rotation += TURN_RATE / TICK_RATE;
        bird.vx = cos(bird.rotation) * SPEED;
        bird.vy = sin(bird.rotation) * SPEED;
        bird.x += bird.vx / TICK_RATE;
        bird.y += bird.vy / TICK_RATE;
      }
    },
  };
}
