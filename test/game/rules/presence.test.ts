import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shooterRules } from "../../../game/rules/rules";
import { readCheckpoint } from "../../../party/room/checkpoint";
import { VirtualMatch } from "../../../tools/virtual/match";
import { holding, Stage } from "../../support/shooter-stage";

function leave(stage, person) {
  person.order({ kind: "leave" });
  stage.until(() => !stage.seat(person).connected);
}

function comeBack(stage, person) {
  const again = stage.match.reload(person);
  stage.until(() => again.frame);
  stage.run();
  return again;
}

const isInWorld = (stage, person) => stage.room.avatar(stage.seat(person)) !== undefined;

test("pulling the plug saves nobody", () => {
  const stage = new Stage(2);
  const [ada, bo] = stage.people;
  leave(stage, ada);
  stage.run(4000);
  stage.kill(bo, ada);
  expect(stage.seat(ada).deaths).toBe(1);
  stage.run(4000);
  expect(isInWorld(stage, ada)).toBe(false);
  expect(comeBack(stage, ada).frame.self).toMatchObject({ alive: true, hp: 100 });
});

test("in a deathmatch, an avatar leaves the world after 5 s and resumes where it left", () => {
  const stage = new Stage(2);
  const [ada] = stage.people;
  const kit = { ...holding("sniper"), primaryAmmo: 2, hp: 37, frag: 0 };
  stage.put(ada, 12, 6, kit);
  leave(stage, ada);
  expect(stage.until(() => !isInWorld(stage, ada))).toBeCloseTo(5, 1);
  stage.run(5000);
  expect(comeBack(stage, ada).frame.self).toMatchObject({ ...kit, x: 12, y: 6, shielded: false });
});

test("in a bomb round, it drops the bomb, and waits for the next round with its equipment", () => {
  const stage = new Stage(3, { mode: "bomb" });
  stage.untilPhase("live");
  const carrier = stage.people.find((person) => stage.avatar(person).hasBomb);
  stage.put(carrier, 16, 6, holding("sniper"));
  leave(stage, carrier);
  stage.until(() => !isInWorld(stage, carrier));
  expect(stage.room.entities("bomb")).toMatchObject([{ x: 16, y: 6, planted: false }]);
  const again = comeBack(stage, carrier);
  expect([again.frame.self, stage.room.match.phase]).toEqual([undefined, "live"]);
  stage.room.match.endTick = stage.room.tick;
  stage.untilPhase("freeze");
  expect(stage.avatar(again)).toMatchObject({ alive: true, primary: "sniper" });
});

test.each([
  ["bomb", "roundOver"],
  ["deathmatch", "over"],
])("a result of a %s game is announced only once it is stored", (mode, phase) => {
  let held;
  const store = (text, done) => (readCheckpoint(text).state.match.phase === phase ? (held = done) : done());
  const match = new VirtualMatch(shooterRules, { setup: { mode, bots: "0" }, store });
  const player = match.join();
  match.runUntil(() => player.frame?.match.phase === "live");
  match.state.match.endTick = match.state.tick;
  match.run(500);
  expect(player.frame.match.phase).toBe("live");
  held();
  match.run(200);
  expect(player.frame.match.phase).toBe(phase);
});

// The fixture stands for what a deployed room has stored. If this fails, mend `migrate` and leave the fixture alone.
test.each([
  ["as it was stored", () => undefined],
  [
    "from before some fields were added",
    ({ memory, bots, entities }) => {
      delete memory.losses;
      for (const seat of Object.values(memory.seats)) delete seat.parked;
      for (const { mind } of Object.values(bots)) delete mind.visitTicks;
      for (const entity of entities) delete entity.gazeX;
    },
  ],
])("a bomb match of format 1, %s, is played on", (_, age) => {
  const saved = readCheckpoint(readFileSync(new URL("../../fixtures/checkpoint-1.json", import.meta.url), "utf8"));
  age(saved.state);
  const match = new VirtualMatch(shooterRules, { saved });
  const player = match.join({ token: saved.places[1].token });
  match.runUntil(() => player.frame);
  const { x, y, hp } = saved.state.entities[0];
  expect(player.frame.self).toMatchObject({ id: 1, x, y, hp });
  expect(player.frame.seats.map(({ name }) => name)).toEqual(saved.state.seats.map(({ name }) => name));
  match.run(3000);
  match.state.match.endTick = match.state.tick;
  match.runUntil(() => player.frame.match.round === saved.state.match.round + 1);
});
