// A small game that is no shooter, built on the engine's public contract alone: pickers gather apples and toss seeds.
import type { Game, Rules } from "../../protocol/game";
import { distance } from "../../protocol/math/point";
import { clamp } from "../../protocol/math/scalar";
import { cos, sin, TAU } from "../../protocol/math/trig";
import { field } from "../../protocol/wire/field";
import { defineSchema } from "../../protocol/wire/schema";

const { int, real, angle, flag, choice, text, team, owner } = field;

export const schema = defineSchema({
  motion: { position: real(0, 500, 480), velocity: real(-16, 16, 8), rotation: angle(8) },
  input: { facing: angle(10), east: real(-1, 1, 4), south: real(-1, 1, 4), toss: flag() },
  avatar: "picker",
  entities: {
    picker: { tossing: flag(), basket: team(int(0, 1000)), wish: owner(text(32)) },
    apple: { ripeness: real(0, 1, 200), sort: choice(["russet", "pippin"]) },
    seed: { ticksLeft: int(0, 127) },
    wasp: {},
  },
  events: {
    picked: { fields: { by: int(0, 7) } },
    said: { reliable: true, fields: { by: int(0, 7), text: text(500) } },
  },
  match: { picked: int(0, 1000) },
  seat: { apples: int(0, 1000), note: owner(text(32)) },
});

export type Orchard = typeof schema;
export interface Field {
  metres: number;
}

export const WALK_SPEED = 6;
export const SEED_SPEED = 3;
const SEED_TICKS = 120;
const TICK_RATE = 60;
const REACH_METRES = 0.5;

export const orchard: Game<Orchard, Field, "toss"> = {
  schema,
  loadWorld: (data) => data as Field,
  step(picker, input, { metres }, output) {
    picker.vx = input.east * WALK_SPEED;
    picker.vy = input.south * WALK_SPEED;
    picker.x = clamp(picker.x + picker.vx / TICK_RATE, 0, metres);
    picker.y = clamp(picker.y + picker.vy / TICK_RATE, 0, metres);
    picker.rotation = input.facing;
    if (input.toss && !picker.tossing) {
      const [vx, vy] = [cos(input.facing) * SEED_SPEED, sin(input.facing) * SEED_SPEED];
      output.spawn("seed", { x: picker.x, y: picker.y, vx, vy, ticksLeft: SEED_TICKS });
      output.effect("toss");
    }
    picker.tossing = input.toss;
  },
  predicted: {
    seed(seed) {
      seed.x += seed.vx / TICK_RATE;
      seed.y += seed.vy / TICK_RATE;
      seed.ticksLeft--;
    },
  },
  look(picker, input) {
    picker.rotation = input.facing;
  },
};

export const orchardRules: Rules<Orchard, Field, "toss", { tosses: number }, { heading: number }> = {
  game: orchard,
  maxSeats: 4,
  setup: ({ metres = "500" }) => ({ world: { metres: Number(metres) }, memory: { tosses: 0 } }),
  onJoin(room, seat) {
    room.spawnAvatar(seat, { x: 100, y: 100 + 10 * seat.id });
  },
  onEffect(room) {
    room.memory.tosses++;
  },
  onTick(room) {
    for (const seed of room.entities("seed")) if (seed.ticksLeft === 0) room.remove(seed);
    for (const wasp of room.entities("wasp")) {
      wasp.x += wasp.vx / TICK_RATE;
      wasp.y += wasp.vy / TICK_RATE;
    }
    for (const seat of room.seats) {
      const picker = room.avatar(seat);
      const apple = picker && room.entities("apple").find((apple) => distance(apple, picker) < REACH_METRES);
      if (!picker || !apple) continue;
      room.remove(apple);
      room.emit({ type: "picked", by: seat.id });
      picker.basket++;
      seat.apples++;
      room.match.picked++;
    }
  },
  onCommandString(room, seat, verb, rest) {
    if (verb === "say") room.emit({ type: "said", by: seat.id, text: rest });
  },
  bot: {
    think(mind, senses) {
      mind.heading = senses.random() * TAU;
    },
    act: ({ heading }) => ({ facing: heading, east: cos(heading), south: sin(heading), toss: heading < 1 }),
  },
};
