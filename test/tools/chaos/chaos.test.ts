import { expect, test } from "vitest";
import { Chaos } from "../../../tools/chaos/chaos";
import { chaosRules } from "../../../tools/chaos/rules";

test.each([3, 6, 7])("seed %d runs clean, with restarts and chat in it", (seed) => {
  const chaos = new Chaos(seed);
  chaos.run();
  expect(Math.min(chaos.tally.restart, chaos.tally.line)).toBeGreaterThan(0);
});

const twice = (...args) => [1, 2].forEach(() => chaosRules.onCommandString(...args));
const uncommitted = (room) => {
  chaosRules.onTick(room);
  room.match.round = Math.floor(room.tick / 10);
};

test.each([
  ["a line that is run twice", { onCommandString: twice }, /twice/],
  ["a line that is lost", { onCommandString: () => undefined }, /the room ran/],
  ["a leak", { sight: undefined }, /out of sight/],
  ["a result that is not committed", { onTick: uncommitted }, /announced and then lost/],
])("the checks find %s", (_, sabotage, message) => {
  expect(() => new Chaos(6, { ...chaosRules, ...sabotage }).run()).toThrow(message);
});
