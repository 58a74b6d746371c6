import { expect, it } from "vitest";
import { shooterRules } from "../../../game/rules/rules";
import { VirtualMatch } from "../../../tools/virtual/match";

function open(setup: Record<string, string>) {
  const match = new VirtualMatch(shooterRules, { setup });
  const player = match.join();
  match.run(300);
  return { match, player };
}

it.each([
  [{}, { mode: "deathmatch", map: "foundry", bots: 9 }],
  [
    { mode: "", map: "", bots: "" },
    { mode: "deathmatch", map: "foundry", bots: 9 },
  ],
  [{ mode: " Bomb " }, { mode: "bomb", map: "bazaar", bots: 9 }],
  [
    { mode: "bomb", map: "FOUNDRY", bots: "0" },
    { mode: "bomb", map: "foundry", bots: 0 },
  ],
  [{ bots: "21" }, { map: "wharf", bots: 21 }],
  [
    { public: "1", mode: "bomb", bots: "63" },
    { mode: "deathmatch", map: "foundry", bots: 9 },
  ],
])("opens a room for %j that its first player is alive in", (setup, summary) => {
  const { match, player } = open(setup);
  expect(match.room.summary()).toMatchObject({ ...summary, players: 1 });
  expect(player.frame?.self?.alive).toBe(true);
});

it.each([
  [{ mode: "race" }, 'mode cannot be "race". Use deathmatch or bomb.'],
  [{ map: "__proto__" }, 'map cannot be "__proto__". Use foundry or bazaar or wharf.'],
  [{ bots: "64" }, 'bots cannot be "64". Use 0 to 63 or fill.'],
  [{ bots: "2.5" }, 'bots cannot be "2.5". Use 0 to 63 or fill.'],
  [{ skill: "x".repeat(30) }, `skill cannot be "${"x".repeat(24)}". Use easy or normal or hard.`],
])("refuses %j, says what would do, and makes no room", (setup, message) => {
  const { match, player } = open(setup);
  expect(player.client.closed).toEqual({ reason: "setup", message });
  expect(match.room.summary()).toBeUndefined();
});

it("ignores the settings of anyone but the first", () => {
  const { match } = open({ bots: "2" });
  match.join({ setup: { mode: "race", bots: "5" } });
  match.run(300);
  expect(match.room.summary()).toMatchObject({ mode: "deathmatch", players: 2, bots: 2 });
});
