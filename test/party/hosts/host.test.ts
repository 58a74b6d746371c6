import { expect, test, vi } from "vitest";
import { KEEP_MS } from "../../../party/hosts/shelf";
import { CLOSE_CODES } from "../../../protocol/wire/handshake";
import { FakePlatform } from "../../support/fake-platform";
import { orchardRules } from "../../support/orchard";

const TOKEN = "a-token-of-16-or-more";

async function playAndLeave(platform) {
  const socket = await platform.greet();
  await platform.run(1000);
  platform.host.closed(socket);
  await platform.run(40);
  return (await platform.get()).tick;
}

test("a host keeps 60 Hz on whole-millisecond timers, and has no timer once the last socket has gone", async () => {
  const platform = new FakePlatform();
  const socket = await platform.greet();
  await platform.run(9985);
  expect((await platform.get()).tick).toBe(600);
  platform.host.closed(socket);
  await platform.run(40);
  expect(vi.getTimerCount()).toBe(0);
  expect((await platform.get()).tick).toBe(600);
});

test("a checkpoint is written at least every 2 s, and snapshots do not wait for it", async () => {
  const platform = new FakePlatform();
  platform.sync = () => new Promise((resolve) => setTimeout(resolve, 1000));
  const socket = await platform.greet();
  await platform.run(1000);
  expect(socket.items.length).toBeGreaterThanOrEqual(30);
  await platform.run(9000);
  const times = [...platform.writes.map(({ atMs }) => atMs), Date.now()];
  expect(Math.max(...times.slice(1).map((atMs, i) => atMs - times[i]))).toBeLessThanOrEqual(2000);
  expect(platform.writes.map(({ allowUnconfirmed }) => allowUnconfirmed)).toEqual(Array(7).fill(true));
});

test.each([60_000, 50])("a room that is only in storage, in parts of %d, exists and has its seats", async (length) => {
  const platform = new FakePlatform(orchardRules, length);
  await platform.greet({ token: "the-token-of-the-first" }).then((socket) => platform.host.closed(socket));
  const tick = await playAndLeave(platform);
  platform.restart();
  expect(await platform.get()).toMatchObject({ status: 200, tick, players: 0 });
  expect((await platform.greet()).items[0].seat).toBe(2);
  expect(platform.rows.size > 1).toBe(length === 50);
});

test("neither a GET nor a socket that is turned away stores anything", async () => {
  const platform = new FakePlatform();
  expect((await platform.get()).status).toBe(404);
  expect(platform.lobbyCalls).toEqual([]);
  expect((await platform.greet({ token: "short" })).closed.code).toBe(CLOSE_CODES.malformed);
  await platform.run(3000);
  expect([platform.rows.size, platform.alarmAtMs, vi.getTimerCount()]).toEqual([0, undefined, 0]);
});

test.each([
  ["cut short", (text) => text.slice(0, text.indexOf(TOKEN) + TOKEN.length + 1)],
  ["of a later format", (text) => text.replace('"format":1', '"format":2')],
  ["of a later game", (text) => text.replace('"version":0', '"version":1')],
  ["without its seats", (text) => text.replace('"seats"', '"chairs"')],
  ["of an unknown entity type", (text) => text.replace('"picker"', '"poacher"')],
])("a checkpoint that is %s is set aside and logged, and the room starts afresh", async (_, damage) => {
  const platform = new FakePlatform();
  await playAndLeave(platform);
  const head = platform.rows.get("checkpoint");
  head.text = damage(head.text);
  platform.restart();
  expect((await platform.get()).status).toBe(404);
  expect(platform.rows.get("set-aside").text).toBe(head.text);
  expect(platform.logged("checkpoint-unreadable")).toMatchObject([{ level: "error", room: "den" }]);
  await platform.greet();
  expect(await platform.get()).toMatchObject({ tick: 1, players: 1 });
  expect(JSON.stringify(platform.logs)).not.toContain(TOKEN);
});

test("an empty room deletes what it stored 30 minutes after it was last played in, across a restart", async () => {
  const platform = new FakePlatform();
  await playAndLeave(platform);
  const leftAtMs = Date.now();
  await platform.ringAlarm();
  expect(platform.rows.size).toBe(1);
  platform.restart();
  await platform.ringAlarm();
  expect(Date.now() - leftAtMs).toBeCloseTo(KEEP_MS, -2);
  expect([platform.rows.size, platform.alarmAtMs, (await platform.get()).status]).toEqual([0, undefined, 404]);
});

test("a room whose rules fail on every tick stops with a message, and does not spin", async () => {
  const onTick = ({ tick }) => {
    if (tick > 100) throw new Error("a secret detail");
  };
  const platform = new FakePlatform({ ...orchardRules, onTick });
  const socket = await platform.greet();
  await platform.run(5000);
  expect(socket.closed).toEqual({ code: CLOSE_CODES.failed, reason: expect.stringContaining("has stopped") });
  expect(platform.logged("fault")).toHaveLength(21);
  expect(platform.logged("fault")[0]).toMatchObject({ tick: 101, seed: expect.stringMatching(/^[0-9a-f]{32}$/) });
  expect([vi.getTimerCount(), [...platform.rows.keys()]]).toEqual([0, ["set-aside"]]);
  expect((await platform.greet()).closed).toBeUndefined();
});

test.each([
  ["fails", () => Promise.reject(new Error("full"))],
  ["never answers", () => new Promise(() => undefined)],
])("a room whose storage %s stops, and keeps its checkpoint", async (_, sync) => {
  const platform = new FakePlatform();
  const socket = await platform.greet();
  platform.sync = sync;
  await platform.run(12_000);
  expect(socket.closed.code).toBe(CLOSE_CODES.failed);
  expect([vi.getTimerCount(), (await platform.get()).status]).toEqual([0, 200]);
});

test("the lobby's refusal stops a new room, but not a match that a deploy has interrupted", async () => {
  const platform = new FakePlatform();
  await playAndLeave(platform);
  platform.lobby = () => Response.json({ refusal: "No more." });
  platform.restart();
  await playAndLeave(platform);
  expect(platform.logged("refused")).toEqual([]);
  await platform.run(61_000);
  expect((await platform.greet()).closed).toEqual({ code: CLOSE_CODES.busy, reason: "No more." });
});

test("a room starts though the lobby is down", async () => {
  const platform = new FakePlatform();
  platform.lobby = () => Promise.reject(new Error("down"));
  expect((await platform.greet()).items[0].seat).toBe(1);
});

test("a room reports its players, late ticks and bytes", async () => {
  const platform = new FakePlatform();
  await platform.greet();
  vi.setSystemTime(Date.now() + 50);
  await platform.run(5100);
  const { report } = platform.lobbyCalls.at(-1);
  expect(report).toMatchObject({ code: "den", players: 1, lateTicks: 1, isPublic: false });
  expect(Math.min(report.bytesIn, report.bytesOut)).toBeGreaterThan(50);
});
