import { expect, test } from "vitest";
import { BareRoom } from "../../support/bare-room";
import { avatarOf, ordered, saidTo, startMatch } from "../../support/matches";

test("a game that is no shooter is played through the public contract alone", () => {
  const match = startMatch({ players: [{ name: "Ada" }, { name: "Bo" }], conditions: ordered(100) });
  const [ada, bo] = match.players;
  match.state.spawn("apple", { x: 103, y: 110, sort: "pippin", ripeness: 0.5 });
  match.run(500);
  expect(bo.frame.entities).toContainEqual(expect.objectContaining({ type: "apple", sort: "pippin", ripeness: 0.5 }));

  ada.input = { east: 1 };
  match.run(1000);
  ada.input = {};
  ada.client.send("SAY got one");
  match.run(1000);
  expect(ada.frame.self).toMatchObject({ x: avatarOf(match, ada).x, basket: 1 });
  expect(ada.frame.self.x).toBeCloseTo(106, 0);
  expect(bo.frame.entities.map(({ type, x }) => [type, x]).sort()).toEqual([
    ["picker", 100],
    ["picker", ada.frame.self.x],
  ]);
  expect(bo.frame.match).toEqual({ picked: 1 });
  expect(bo.frame.seats[0]).toMatchObject({ name: "Ada", apples: 1 });
  expect(bo.events[0]).toEqual({ type: "picked", by: 1 });
  expect(saidTo(bo)).toEqual(["got one"]);
});

test("a room ticks 60 times a second, however unevenly it is woken", () => {
  const bare = new BareRoom();
  bare.greet();
  for (let nowMs = 0; nowMs < 10_000; nowMs += 1 + (nowMs % 71)) bare.room.advance(nowMs);
  bare.room.advance(10_001);
  expect(bare.room.state.tick).toBe(601);
});

test("a room that is woken only when it asks to be sends each snapshot on time, in half the wake-ups", () => {
  const [eager, lazy] = ["nextTickAtMs", "wakeAtMs"].map((clock) => {
    const bare = new BareRoom();
    bare.greet();
    const run = { wakeUps: 0, sentAtMs: [] };
    for (let nowMs; (nowMs = bare.room[clock]) < 990; run.wakeUps++)
      if (bare.room.advance(nowMs).length > 0) run.sentAtMs.push(nowMs);
    return run;
  });
  expect(lazy.sentAtMs).toEqual(eager.sentAtMs);
  expect([eager.wakeUps, lazy.wakeUps, lazy.sentAtMs.length]).toEqual([59, 30, 30]);
});

test("a room makes up a short delay, and lets a long one go", () => {
  const bare = new BareRoom();
  bare.greet();
  bare.room.advance(101);
  expect(bare.room.state.tick).toBe(7);
  bare.room.advance(3000);
  expect(bare.room.state.tick).toBe(8);
  bare.room.advance(3017);
  expect(bare.room.state.tick).toBe(9);
});

test("bots alone do not keep a room ticking, and it goes on when a person comes", () => {
  const bare = new BareRoom();
  const socket = bare.greet();
  bare.room.state.addBot("Bot", { heading: 0 });
  bare.room.gate.closed(socket);
  bare.tick(100);
  expect(bare.room.summary()).toEqual({ tick: 1, players: 0, bots: 1 });
  bare.greet();
  expect(bare.room.summary()).toEqual({ tick: 2, players: 1, bots: 1 });
});
