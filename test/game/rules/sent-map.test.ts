import { expect, it } from "vitest";
import { rulesWithHouseMap } from "../../../game/rules/house-map";
import { shooterRules } from "../../../game/rules/rules";
import { mapCommands, MAX_MAP_PARTS } from "../../../game/shared/map-parts";
import { PROFILES } from "../../../protocol/link/conditioner";
import { VirtualMatch } from "../../../tools/virtual/match";
import { VAST } from "../../support/odd-maps";
import { eventsOf, Stage } from "../../support/shooter-stage";
import { DEPOT } from "../../support/tiled";

const stored = (match) => JSON.parse(JSON.stringify(match.room.save()));

/** Returns the room's replies. */
function sendAll(stage, person, commands) {
  for (const command of commands.slice(0, -1)) person.client.send(command);
  return stage.send(person, commands.at(-1));
}

it("plays the host's map for everyone, through a new mode, the next match, a late join and a restart", () => {
  const stage = new Stage(2, { bots: "2" });
  const [host, guest] = stage.people;
  expect(sendAll(stage, host, mapCommands(DEPOT))).toEqual([]);
  expect(guest.frame.world).toMatchObject(DEPOT);
  stage.room.match.endTick = stage.room.tick;
  stage.untilPhase("over");
  for (const person of stage.people) stage.send(person, "rematch");
  expect(stage.room.match.phase).toBe("live");
  stage.send(host, "mode bomb");
  stage.match.restart(stored(stage.match));
  expect(stage.join().frame).toMatchObject({ world: DEPOT, match: { mode: "bomb" } });
  for (const { x, y, team } of stage.room.entities("player"))
    expect(stage.room.world.starts[team]).toContainEqual({ x, y });
});

it("takes the largest map with the longest name as a creator's first commands, over a lossy link", () => {
  const map = { ...VAST, name: `仓 ${"库".repeat(30)}` };
  expect(mapCommands(map).length).toBeLessThanOrEqual(MAX_MAP_PARTS);
  const match = new VirtualMatch(shooterRules, { setup: { bots: "0" }, conditions: PROFILES.datagram });
  const host = match.join({ handover: { lastId: 99, waiting: mapCommands(map).map((text, i) => [i + 1, text]) } });
  match.runUntil(() => host.frame?.world.name === map.name);
  expect(host.frame.world).toMatchObject(map);
  expect(eventsOf(host, "reply")).toEqual([]);
});

it("finishes a map that a restart has cut in two", () => {
  const stage = new Stage(1);
  const [first, ...rest] = mapCommands(DEPOT);
  stage.send(stage.people[0], first);
  stage.match.restart(stored(stage.match));
  sendAll(stage, stage.people[0], rest);
  stage.until(() => stage.people[0].frame.world.name === "Depot");
  expect(stage.room.memory.upload).toBeNull();
});

it.each([
  ["a guest", {}, 1],
  ["the first player of a public room", { public: "1" }, 0],
])("refuses a map from %s, once", (_, setup, index) => {
  const stage = new Stage(2, setup);
  expect(sendAll(stage, stage.people[index], mapCommands(DEPOT))).toMatchObject([{ code: "hostOnly" }]);
  expect([stage.room.world.name === "Depot", stage.room.memory.upload]).toEqual([false, null]);
});

it("says why it refuses a map, and plays on", () => {
  const stage = new Stage(1);
  const withRows = (...rows) => mapCommands({ ...DEPOT, rows });
  for (const [commands, reason] of [
    [mapCommands({ ...DEPOT, version: 2 }), "version is 2"],
    [['mappart 1 1 {"type":"map","version":"1.10","layers":[]}'], 'version is "1.10"'],
    [["mappart 1 1 <map/>"], "not JSON"],
    [withRows("1.."), "no start for team 2"],
    [withRows("1.2#A"), '"A" at tile 4, 0 cannot be reached'],
    [withRows("1#.12"), '"1" at tile 0, 0 cannot be reached'],
    [withRows("1?2"), '"?" at tile 1, 0'],
    [withRows("12".padEnd(129, ".")), "at most 128 m"],
    [mapCommands(DEPOT).toSpliced(1, 1), "part of the map is missing"],
    [["mappart 1 41 x"], "up to 40 parts"],
    [["mappart"], "up to 40 parts"],
  ])
    expect(sendAll(stage, stage.people[0], commands)).toMatchObject([{ detail: expect.stringContaining(reason) }]);
  expect([stage.room.world.name, stage.room.memory.upload]).toEqual(["range", null]);
});

it("keeps of a map's name one short line, and no field that it does not know", () => {
  const stage = new Stage(1);
  const map = { ...DEPOT, rows: ["12"], name: `\u202e<b>\n${"x".repeat(99)}`, extra: 1 };
  stage.send(stage.people[0], `mappart 1 1 ${JSON.stringify(map).replace("\u202e", "\\u202e")}`);
  expect(stored(stage.match).state.world).toEqual({ ...DEPOT, rows: ["12"], name: `<b> ${"x".repeat(28)}` });
});

it("starts every room on the server's map, unless a private room's link names another", () => {
  const worldFor = (settings) => rulesWithHouseMap(DEPOT).setup(settings).world.name;
  expect([{}, { mode: "bomb" }, { map: "depot" }, { public: "1", map: "wharf" }].map(worldFor)).toEqual(
    Array(4).fill("Depot"),
  );
  expect(worldFor({ map: "wharf" })).toBe("wharf");
});
