import { expect, test } from "vitest";
import { shooterRules } from "../../game/rules/rules";
import { schema } from "../../game/shared/schema";
import { PROFILES } from "../../protocol/link/conditioner";
import { layoutOf } from "../../protocol/wire/layout";
import { BareRoom } from "../support/bare-room";
import { startMatch } from "../support/matches";

const script = (_, nowMs) => ({
  moveX: Math.sin(nowMs / 700),
  moveY: Math.cos(nowMs / 900),
  aim: nowMs / 400,
  fire: true,
});

function hashAfterPlay(seed, lastScript = script) {
  const players = [{ script }, { script: lastScript }];
  const match = startMatch({ rules: shooterRules, seed, players, setup: { bots: "4" }, conditions: PROFILES.datagram });
  match.run(3000);
  return match.room.hash();
}

test("the same seed and inputs give the same hash, and another seed or input does not", () => {
  const hash = hashAfterPlay(1);
  expect(hashAfterPlay(1)).toBe(hash);
  expect(hashAfterPlay(2)).not.toBe(hash);
  expect(hashAfterPlay(1, (frame, nowMs) => ({ ...script(frame, nowMs), walk: true }))).not.toBe(hash);
});

test.each([
  ["as it is", (saved) => saved],
  ["as JSON", (saved) => JSON.parse(JSON.stringify(saved))],
])("a room that was saved %s, restored and run on has the hash of one that never stopped", (_, store) => {
  const hello = { schema: layoutOf(schema).hash, token: "the-token-of-the-watcher", setup: { bots: "12" } };
  // A watcher who connects anew each time keeps the room ticking, and gives no input.
  const runOn = (bare) => {
    bare.greet(hello);
    bare.tick(300);
    return bare.room.hash();
  };
  const original = new BareRoom(shooterRules);
  const hashes = new Set([runOn(original)]);
  for (let round = 0; round < 5; round++) {
    const restored = new BareRoom(shooterRules, { secret: [9, 9, 9, 9], epoch: 2, saved: store(original.room.save()) });
    const hash = runOn(original);
    expect(runOn(restored)).toBe(hash);
    hashes.add(hash);
  }
  expect(hashes.size).toBe(6);
  expect(original.room.state.seats.some(({ kills }) => kills > 0)).toBe(true);
});
