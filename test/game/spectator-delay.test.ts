import { expect, test } from "vitest";
import { shooterRules } from "../../game/rules/rules";
import { PUBLIC_SETUP } from "../../protocol/lobby";
import { VirtualMatch } from "../../tools/virtual/match";

/** Gives how many ticks old the places are that a spectator is sent, from all the places that the room has had. */
function spectate(setup) {
  const match = new VirtualMatch(shooterRules, { setup });
  const watcher = match.join();
  match.runUntil(() => watcher.frame);
  const keyOf = ({ id, x, y }) => `${id} ${x} ${y}`;
  const lastThere = new Map();
  match.onTick = () => {
    for (const player of match.state.entities("player")) lastThere.set(keyOf(player), match.state.tick);
  };
  watcher.client.send("team spectate");
  const seat = match.state.seat(watcher.frame.seatId);
  match.runUntil(() => seat.team === 0, 120_000);
  match.run(100);

  const ages = [];
  let firstSeenMs;
  const startMs = match.nowMs;
  watcher.onReport = ({ kind }) => {
    const running =
      kind === "snapshot"
        ? watcher.client.roomEntities().filter(({ type, vx }) => type === "player" && Math.abs(vx) > 3)
        : [];
    if (running.length > 0) firstSeenMs ??= match.nowMs - startMs;
    for (const player of running) ages.push(watcher.client.tick - lastThere.get(keyOf(player)));
  };
  match.run(25_000);
  ages.sort((a, b) => a - b);
  return { match, watcher, firstSeenMs, medianAge: ages[ages.length >> 1] };
}

test("a spectator of a public room is sent nothing for 15 s, and is then 15 s behind", () => {
  const { firstSeenMs, medianAge } = spectate(PUBLIC_SETUP);
  expect(firstSeenMs).toBeGreaterThan(14_800);
  expect(medianAge).toBe(900);
});

test("a spectator of a private room sees the present", () => {
  expect(spectate({}).medianAge).toBe(0);
});

test("a spectator who joins the match is in the present at once", () => {
  const { match, watcher } = spectate(PUBLIC_SETUP);
  match.run(6000);
  watcher.client.send("team play");
  expect(match.runUntil(() => watcher.frame.self?.alive)).toBeLessThan(200);
  const { x, y } = match.state.avatar(match.state.seat(watcher.frame.seatId));
  expect(watcher.frame.self).toMatchObject({ x, y });
});
