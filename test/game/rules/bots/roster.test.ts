import { expect, it } from "vitest";
import { Stage } from "../../../support/shooter-stage";

const botsIn = ({ room }: Stage): number => room.seats.filter(({ bot }) => bot).length;
const teamsIn = ({ room }: Stage): number[] =>
  [1, 2].map((team) => room.seats.filter((seat) => seat.team === team).length);

it("fills a room to ten, gives the seats up to people, and takes them back", () => {
  const stage = new Stage(0, { bots: "fill" });
  for (let people = 1; people <= 11; people++) {
    stage.join();
    expect(botsIn(stage)).toBe(Math.max(0, 10 - people));
    if (people <= 10) expect(teamsIn(stage)).toEqual([5, 5]);
  }
  for (const person of stage.people.slice(7)) stage.send(person, "quit");
  expect([botsIn(stage), ...teamsIn(stage)]).toEqual([3, 5, 5]);
});

it.each([0, 1, 12])("keeps exactly %d bots when asked to, whoever comes and goes", (bots) => {
  const stage = new Stage(3, { bots: String(bots) });
  expect(botsIn(stage)).toBe(bots);
  stage.send(stage.people[1], "quit");
  expect(botsIn(stage)).toBe(bots);
  expect(new Set(stage.room.seats.map(({ name }) => name)).size).toBe(bots + 2);
});

it("gives a person a bot's seat when all 64 are taken", () => {
  const stage = new Stage(2, { bots: "63", map: "wharf" });
  expect([botsIn(stage), ...teamsIn(stage)]).toEqual([62, 32, 32]);
});

it("evens the teams with bots after a person has changed sides", () => {
  const stage = new Stage(2, { bots: "fill" });
  stage.send(stage.people[0], "team blue");
  stage.send(stage.people[0], "restart");
  expect([stage.seat(stage.people[0]).team, ...teamsIn(stage)]).toEqual([2, 5, 5]);
});

it("does not take a living bot out of a bomb round for a person who cannot enter it", () => {
  const stage = new Stage(1, { mode: "bomb", bots: "fill", map: "wharf" });
  stage.untilPhase("live");
  stage.room.match.buyEndTick = 0;
  const late = stage.join();
  expect([stage.seat(late).alive, botsIn(stage)]).toEqual([false, 9]);
  stage.room.match.endTick = stage.room.tick;
  stage.run();
  expect([stage.room.match.phase, botsIn(stage), ...teamsIn(stage)]).toEqual(["roundOver", 8, 5, 5]);
});
