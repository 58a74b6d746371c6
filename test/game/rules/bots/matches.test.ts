// As much of `npm run bots` as a test run has time for.
import { describe, expect, it } from "vitest";
import { MAPS } from "../../../../game/shared/maps";
import { MODES, SKILLS } from "../../../../game/shared/schema";
import { BotMatch } from "../../../../tools/bots/bot-match";
import {
  bytesPerSecond,
  playContest,
  playSeries,
  secondsToKill,
  secondsToMeet,
  TARGETS,
} from "../../../../tools/bots/measures";
import { StuckWatch } from "../../../../tools/bots/stuck-watch";

const seeds = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

describe.each(Object.keys(MAPS))("on %s", (map) => {
  it("a deathmatch reaches its score limit, with no bot stuck and few grenades", () => {
    const { finished, meanSeconds, stillSeconds, grenadeRate } = playSeries(
      { mode: "deathmatch", map, bots: 10, seed: 1 },
      1,
    );
    expect(finished).toBe(1);
    expect(meanSeconds).toBeLessThan(300);
    expect(stillSeconds).toBeLessThan(TARGETS.stuckSeconds);
    expect(grenadeRate).toBeGreaterThan(0);
    expect(grenadeRate).toBeLessThan(1);
  });

  // Too few rounds to judge the balance by: the command does that.
  it("a bomb match finishes, with no bot stuck, bombs planted and rounds won by both sides", () => {
    const { finished, stillSeconds, plants, attackerWins, rounds } = playSeries(
      { mode: "bomb", map, bots: 10, seed: 1 },
      1,
    );
    expect(finished).toBe(1);
    expect(stillSeconds).toBeLessThan(TARGETS.stuckSeconds);
    expect(Math.min(plants, attackerWins, rounds - attackerWins)).toBeGreaterThan(0);
  });
});

it("counts a bot that does not move as stuck", () => {
  const match = new BotMatch({ mode: "deathmatch", map: "wharf", bots: 1, seed: 1 });
  const watch = new StuckWatch();
  const [bot] = match.room.entities("player");
  const { x, y } = bot;
  while (match.room.tick <= 300) {
    match.tick();
    Object.assign(bot, { x, y });
    watch.observe(match.room);
  }
  expect(watch.longestTicks).toBe(300);
});

it.each([
  ["normal", "easy"],
  ["hard", "normal"],
] as const)("%s bots beat %s ones", (better, worse) => {
  expect(playContest(better, worse, 1, 1).killShare).toBeGreaterThan(0.6);
});

it("gives a player a human's time to react: more at each lower skill, and over 0.35 s at normal", () => {
  const [easy, normal, hard] = SKILLS.map((skill) =>
    Math.min(...seeds(12).map((seed) => secondsToKill(skill, seed).shotSeconds)),
  );
  expect(easy).toBeGreaterThan(normal);
  expect(normal).toBeGreaterThan(Math.max(hard, 0.35));
  expect(hard).toBeGreaterThanOrEqual(0.2);
});

it.each([
  ["opens a room", 40, 0],
  ["joins a match under way", 10, 8000],
])("brings an enemy into the sight of a player who %s and just stands there, within 15 s", (_, runs, afterMs) => {
  expect(Math.max(...seeds(runs).map((seed) => secondsToMeet(seed, afterMs)))).toBeLessThan(TARGETS.meetingSeconds);
});

it.each(MODES)("sends a client under 800 bytes a second in a match of ten (%s)", (mode) => {
  expect(bytesPerSecond(mode, 1, 40)).toBeLessThan(TARGETS.bytesPerSecond);
});
