import { expect, it } from "vitest";
import { Stage } from "../../support/shooter-stage";

const HOST_COMMANDS = ["restart", "kick Player 1", "map wharf", "mode bomb", "bots 3", "skill hard"];

it("lets the creator restart the match", () => {
  const stage = new Stage(2);
  const [host, guest] = stage.people;
  stage.kill(host, guest);
  stage.send(host, "restart");
  expect(guest.frame).toMatchObject({ match: { scoreOne: 0, host: 1 }, self: { alive: true, hp: 100 } });
});

it.each(["kick player 2", "kick #2"])("removes a player for `%s`, and tells them", (text) => {
  const stage = new Stage(3);
  stage.send(stage.people[0], text);
  expect(stage.people[1].client.closed?.reason).toBe("kicked");
  expect(stage.room.seats.map(({ id }) => id)).toEqual([1, 3]);
});

it("kicks nobody for a name that two share, the host's own, or a bot's", () => {
  const stage = new Stage(1, { bots: "1" });
  stage.join("Twin");
  stage.join("twin");
  for (const who of ["Twin", "Player 1", "Anvil", "#99", ""])
    expect(stage.send(stage.people[0], `kick ${who}`)).toMatchObject([{ code: "noSuchPlayer" }]);
  expect(stage.room.seats).toHaveLength(4);
});

it("starts a new match on the map, and in the mode, that the creator names", () => {
  const stage = new Stage(2, { bots: "4" });
  const [host, guest] = stage.people;
  stage.send(host, "map Wharf");
  stage.send(host, "mode bomb");
  expect(guest.frame).toMatchObject({ world: { name: "wharf" }, match: { mode: "bomb", phase: "freeze", round: 1 } });
  for (const { x, y, team } of stage.room.entities("player"))
    expect(stage.room.world.starts[team]).toContainEqual({ x, y });
});

it("changes the number and the skill of the bots", () => {
  const stage = new Stage(1);
  stage.send(stage.people[0], "bots 3");
  stage.send(stage.people[0], "skill hard");
  expect([...(stage.match.room.state?.bots.values() ?? [])].map(({ mind }) => mind)).toMatchObject(
    Array(3).fill({ skill: "hard" }),
  );
});

it.each([
  ["a guest", {}, 1],
  ["the first player of a public room", { public: "1" }, 0],
])("refuses the creator's commands to %s", (_, setup, index) => {
  const stage = new Stage(2, setup);
  for (const text of HOST_COMMANDS) expect(stage.send(stage.people[index], text)).toMatchObject([{ code: "hostOnly" }]);
  expect(stage.room.match).toMatchObject({ mode: "deathmatch", skill: "normal" });
});

it("passes the role to whoever has been there longest, and not to the next taker of the seat", () => {
  const stage = new Stage(3);
  stage.send(stage.people[0], "quit");
  const newcomer = stage.join();
  expect([stage.seat(newcomer).id, stage.room.match.host]).toEqual([1, 2]);
  stage.send(stage.people[1], "quit");
  expect(stage.room.match.host).toBe(3);
  expect(stage.send(stage.people[2], "restart")).toEqual([]);
});

it("keeps the role for 5 s for a creator who has lost the connection", () => {
  const stage = new Stage(2);
  const [host] = stage.people;
  host.offline = true;
  stage.until(() => !stage.seat(host).connected, 60);
  expect(stage.until(() => stage.room.match.host === 2)).toBeCloseTo(5, 0);
});
