import { describe, expect, it } from "vitest";
import type { Mind } from "../../../../game/rules/bots/mind";
import type { RoomPlayer } from "../../../../game/rules/types";
import { siteCentres } from "../../../../game/shared/map";
import { distance } from "../../../../protocol/math/point";
import { BotMatch } from "../../../../tools/bots/bot-match";
import { holding, Stage } from "../../../support/shooter-stage";

function facingOneBot(setup: Record<string, string> = {}, seed = 1) {
  const stage = new Stage(1, { bots: "1", ...setup }, seed);
  const bot: RoomPlayer = stage.room.entities("player")[1];
  const mind = stage.match.room.state?.bots.get(bot.id)?.mind as Mind;
  return { stage, person: stage.people[0], bot, mind };
}

describe("what a bot knows", () => {
  /** The path of a bot while a person is on the other side of the wall. */
  function pathWith(y: number, input: object): number[] {
    const { stage, person, bot, mind } = facingOneBot();
    mind.flanks = false;
    Object.assign(bot, { x: 25, y: 17, freezeTicks: 60 });
    stage.put(person, 15, y);
    stage.press(person, input, 1000);
    return [bot.x, bot.y, bot.rotation];
  }

  it("behaves the same wherever an unseen, silent player is, and differently when they fire", () => {
    expect(pathWith(18, { moveX: 1, walk: true })).toEqual(pathWith(14, {}));
    expect(pathWith(14, { fire: true, aim: Math.PI })).not.toEqual(pathWith(14, {}));
  });

  it.each(["smoke", "a flash"])("holds its fire at a player whom %s hides, until it sees them", (veil) => {
    const { stage, person, bot } = facingOneBot({ skill: "hard" });
    const hold = { x: 15, y: 4, vx: 0, vy: 0 };
    stage.match.onTick = () => void Object.assign(bot, hold);
    if (veil === "smoke") stage.room.spawn("smoke", { x: 10, y: 4, endTick: stage.room.tick + 240 });
    Object.assign(bot, hold, holding("rifle"), { blindTicks: veil === "smoke" ? 0 : 240 });
    stage.put(person, 5, 4);
    expect(stage.until(() => bot.primaryAmmo < 30)).toBeGreaterThan(3.7);
  });

  it("keeps a mind of plain data", () => {
    const match = new BotMatch({ mode: "bomb", map: "bazaar", bots: 10, seed: 1 });
    while (match.room.tick < 2400) {
      match.tick();
      if (match.room.tick % 60 !== 0) continue;
      const minds = [...match.state.bots.values()].map(({ mind }) => mind);
      expect(JSON.parse(JSON.stringify(minds))).toStrictEqual(minds);
    }
  });
});

describe("what a bot does", () => {
  it("reloads behind cover", () => {
    const { stage, person, bot } = facingOneBot({ skill: "hard" });
    Object.assign(bot, { x: 22, y: 7 }, holding("rifle"), { primaryAmmo: 0 });
    stage.put(person, 13, 7);
    const isExposed = (): boolean => stage.room.knows(stage.room.seats[1], stage.avatar(person));
    expect(isExposed()).toBe(true);
    stage.until(() => !isExposed(), 2);
    expect(bot.reloading).toBe(true);
  });

  it("buys a weapon and armour when it has the money", () => {
    const { stage } = facingOneBot({ mode: "bomb" });
    const seat = stage.room.seats[1];
    stage.untilPhase("live");
    stage.room.match.endTick = stage.room.tick;
    stage.untilPhase("freeze");
    stage.run();
    expect(stage.room.avatar(seat)).toMatchObject({ primary: "rifle", armour: 100 });
  });

  it("finds and defuses a bomb that a person has planted", () => {
    const { stage, person } = facingOneBot({ mode: "bomb", map: "bazaar" });
    const [site] = siteCentres(stage.room.world);
    stage.untilPhase("live");
    stage.put(person, site.x, site.y);
    stage.press(person, { use: true }, 2600);
    expect(stage.room.match.phase).toBe("planted");
    stage.put(person, 28, 41);
    stage.untilPhase("roundOver", 35);
    expect(stage.room.match.reason).toBe("defused");
  });

  it("fetches a dropped bomb and plants it", () => {
    const { stage, person } = facingOneBot({ mode: "bomb", map: "bazaar", bots: "2" });
    const defender = stage.room.seats[1];
    stage.match.room.state?.bots.delete(defender.id);
    stage.untilPhase("live");
    stage.put(person, 5, 24);
    stage.send(person, "drop");
    expect(stage.room.entities("bomb")).toMatchObject([{ planted: false }]);
    stage.untilPhase("planted", 40);
    expect(stage.room.match.site).not.toBe("none");
  });

  it.each(["A", "B"])("goes to site %s when a teammate calls it", (name) => {
    const { stage, person } = facingOneBot({ mode: "bomb", map: "bazaar", bots: "9" });
    const site = siteCentres(stage.room.world).find((each) => each.name === name);
    for (const seat of stage.room.seats) if (seat.team === 2) stage.room.remove(seat);
    stage.send(person, `phrase site${name}`);
    const escorts = stage.room.entities("player").slice(1);
    expect(escorts).toHaveLength(4);
    stage.until(() => escorts.every((escort) => site && distance(escort, site) < 10), 30);
  });
});
