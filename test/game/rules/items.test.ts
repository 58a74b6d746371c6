import { expect, it } from "vitest";
import { holding, Stage } from "../../support/shooter-stage";

it("tosses a dropped weapon ahead, and gives it with its rounds to an unarmed player who walks over it", () => {
  const stage = new Stage(2);
  const [giver, taker] = stage.people;
  stage.put(giver, 5, 6, { ...holding("sniper"), primaryAmmo: 3 });
  stage.put(taker, 10, 6, { primary: "none", weapon: "pistol" });
  stage.send(giver, "drop");
  expect(stage.avatar(giver)).toMatchObject({ primary: "none", weapon: "pistol" });
  expect(taker.client.roomEntities().find(({ type }) => type === "item")).toMatchObject({ weapon: "sniper", y: 6 });
  stage.run(1000);
  stage.press(taker, { moveX: -1 }, 700);
  expect(stage.avatar(taker)).toMatchObject({ primary: "sniper", weapon: "sniper", primaryAmmo: 3 });
  expect(stage.room.entities("item")).toEqual([]);
});

it("swaps an armed player's weapon for one on the floor only when they press use", () => {
  const stage = new Stage(1);
  const [player] = stage.people;
  stage.room.spawn("item", { x: 5.5, y: 6, weapon: "shotgun", ammo: 2 });
  stage.put(player, 5, 6, holding("rifle"));
  stage.run(1200);
  expect(stage.avatar(player).primary).toBe("rifle");
  stage.press(player, { use: true }, 500);
  expect(stage.avatar(player)).toMatchObject({ primary: "shotgun", primaryAmmo: 2 });
  expect(stage.room.entities("item")).toMatchObject([{ weapon: "rifle", ammo: 30 }]);
});

it("does not toss a weapon into a wall", () => {
  const stage = new Stage(1);
  stage.put(stage.people[0], 19.5, 14);
  stage.send(stage.people[0], "drop");
  expect(stage.room.entities("item")[0].x).toBeLessThan(20);
});

it("leaves the weapon of the dead on the floor, and in a deathmatch clears it after 12 s", () => {
  const stage = new Stage(2);
  stage.kill(stage.people[0], stage.people[1]);
  expect(stage.room.entities("item")).toMatchObject([{ weapon: "rifle" }]);
  expect(stage.until(() => stage.room.entities("item").length === 0)).toBeCloseTo(11.7, 0);
});
