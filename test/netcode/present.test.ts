import { expect, test } from "vitest";
import { distance } from "../../protocol/math/point";
import { ordered } from "../support/matches";
import { startYard } from "./yard";

const ROUND_TRIP_MS = 300;

/** The first player throws at the wall, and the second looks on. Everything is noted by the grenade's fuse. */
function throwAtWall() {
  const { match, players } = startYard(
    [
      { x: 25, y: 15 },
      { x: 24, y: 19 },
    ],
    ordered(ROUND_TRIP_MS),
  );
  players[0].input = { select: "frag", aim: 0.2, reach: 1 };
  match.run(3000);

  const room = new Map<number, { x: number; y: number; vx: number; atMs: number }>();
  match.onTick = () => {
    for (const { fuseTicks, x, y, vx } of match.state.entities("grenade"))
      room.set(fuseTicks, { x, y, vx, atMs: match.nowMs });
  };
  const screens = players.map((player) => ({ player, last: player.frame, drawn: [] }));
  const pressedAtMs = match.nowMs;
  players[0].input = { ...players[0].input, fire: true };
  match.runUntil(() => {
    for (const screen of screens) {
      const { frame } = screen.player;
      const object = frame === screen.last ? undefined : frame!.entities.find(({ type }) => type === "grenade");
      if (object) screen.drawn.push({ ...object, object, atMs: match.nowMs, created: frame!.created.includes(object) });
      screen.last = frame;
    }
    return match.nowMs > pressedAtMs + 2500;
  });
  return { room, pressedAtMs, thrower: screens[0].drawn, onlooker: screens[1].drawn };
}

test("a thrower's own grenade appears on the next frame, half a round trip before the room has it", () => {
  const { room, pressedAtMs, thrower } = throwAtWall();
  expect(thrower[0].atMs - pressedAtMs).toBeLessThanOrEqual(17);
  expect([...room.values()][0].atMs - pressedAtMs).toBeGreaterThan(ROUND_TRIP_MS / 2);
});

test("it stays one object when the room's takes over, and does not jump", () => {
  const { thrower } = throwAtWall();
  expect(new Set(thrower.map(({ id }) => id)).size).toBe(2);
  expect(new Set(thrower.map(({ object }) => object)).size).toBe(1);
  expect(thrower.filter(({ created }) => created)).toHaveLength(1);
  const merged = thrower.findIndex(({ id }) => id !== thrower[0].id);
  const [before, across, after] = [-1, 0, 1].map((i) => distance(thrower[merged + i - 1], thrower[merged + i]));
  expect(across).toBeGreaterThan(0.05);
  expect(Math.abs(across - (before + after) / 2)).toBeLessThan(0.005);
});

test.each(["thrower", "onlooker"] as const)("the %s draws it on the room's own path, bounce included", (who) => {
  const { room, [who]: drawn } = throwAtWall();
  const flying = drawn.filter(({ fuseTicks }) => fuseTicks > 1);
  expect(flying.length).toBeGreaterThan(60);
  expect(flying.at(-1).x).toBeLessThan(28);
  expect(Math.max(...[...room.values()].map(({ x }) => x))).toBeGreaterThan(29.6);
  for (const place of flying) {
    // It is drawn between one tick's place and the next's.
    const [from, to] = [room.get(place.fuseTicks)!, room.get(place.fuseTicks - 1)!];
    expect(place.vx).toBe(from.vx);
    expect(distance(from, place) + distance(place, to) - distance(from, to)).toBeLessThan(1e-9);
  }
});

test.each(["thrower", "onlooker"] as const)(
  "the %s draws it at the present of their own avatar: the tick at which that frame's command will run",
  (who) => {
    const { room, [who]: drawn } = throwAtWall();
    const leadsMs = drawn
      .filter(({ fuseTicks }) => fuseTicks > 0)
      .map(({ fuseTicks, atMs }) => room.get(fuseTicks)!.atMs - atMs);
    // Interpolation would be half a round trip and a buffer behind the room.
    expect(Math.min(...leadsMs)).toBeGreaterThanOrEqual(ROUND_TRIP_MS / 2);
    expect(Math.max(...leadsMs)).toBeLessThan(ROUND_TRIP_MS / 2 + 60);
  },
);

test.each([30, 60, 144])(
  "at a 300 ms round trip and %d frames a second, a key press moves the avatar on the next frame",
  (rate) => {
    const { match, players, avatar } = startYard([{ x: 10, y: 15 }], ordered(ROUND_TRIP_MS), rate);
    const [player] = players;
    for (let press = 0; press < 10; press++) {
      const { frame } = player;
      const { x } = frame!.self!;
      player.input = { moveX: 1 };
      match.runUntil(() => player.frame !== frame);
      expect(player.frame!.self!.x).toBeGreaterThan(x);
      expect(avatar(0).x).toBe(x);
      match.run(50);
      player.input = {};
      match.run(1003);
    }
  },
);
