import { expect, test, vi } from "vitest";
import { ARCHIVE_KEEP_MS, ARCHIVE_LIMITS } from "../../../party/hosts/archive";
import { KEEP_MS } from "../../../party/hosts/shelf";
import { recordingPath } from "../../../protocol/recording/format";
import { layoutOf } from "../../../protocol/wire/layout";
import { field } from "../../../protocol/wire/field";
import { FakePlatform } from "../../support/fake-platform";
import { orchardLayout, saidTo } from "../../support/matches";
import { orchard, schema } from "../../support/orchard";
import { entitiesOf, eventsIn, openOrchard, recordedOrchard, stillsOf, stroll } from "../../support/recorded";

const OPERATOR = { headers: { authorization: "Bearer sesame" } };

async function start(rules = recordedOrchard) {
  const platform = new FakePlatform(rules, 60_000, { OPERATOR_SECRET: "sesame" });
  const den = { platform, player: await platform.join({ script: stroll }) };
  return Object.assign(den, {
    async finish() {
      const before = saidTo(den.player).length;
      den.player.client.send("finish");
      await platform.until(() => saidTo(den.player).length > before);
      return saidTo(den.player).at(-1);
    },
    async leave() {
      den.player.client.leave();
      await platform.run(50);
    },
    fetch: (key) => platform.fetch(recordingPath("den", key)),
  });
}

/** Enough, each second, to fill most of a part. */
const chatty = {
  ...recordedOrchard,
  onTick(room) {
    recordedOrchard.onTick(room);
    room.record({ type: "said", by: 0, text: String(room.tick).padEnd(300) });
  },
};
const ticksSaid = (recording) => eventsIn(recording).map(({ text }) => Number(text));
const countFromOne = ({ length }) => Array.from({ length }, (_, i) => i + 1);

test("a recording goes on over restarts, with each tick once and none of those that became void", async () => {
  const { platform, player, finish, fetch } = await start(chatty);
  for (const durationMs of [4000, 2900, 1100]) {
    await platform.run(durationMs);
    const { tick } = await platform.get();
    platform.restart();
    expect((await platform.get()).tick).toBeLessThan(tick);
    await platform.until(() => player.client.tick > tick);
  }
  const recording = openOrchard((await fetch(await finish())).bytes);
  const ticks = ticksSaid(recording);
  expect(ticks.length).toBeGreaterThan(480);
  expect(ticks).toEqual(countFromOne(ticks));
  const frames = stillsOf(recording).map(({ tick }) => tick);
  expect(Math.max(...frames.slice(1).map((tick, i) => tick - frames[i]))).toBe(4);
  expect(recording.isWhole).toBe(true);
});

test("a recording goes on over a deploy that changes the schema", async () => {
  const den = await start();
  await den.platform.run(3000);
  await den.leave();
  const entities = { wasp: {}, seed: schema.entities.seed, picker: { hat: field.flag(), ...schema.entities.picker } };
  const game = { ...orchard, schema: { ...schema, entities } };
  expect(layoutOf(game.schema).hash).not.toBe(orchardLayout.hash);
  den.platform.restart({ ...recordedOrchard, game });
  den.player = await den.platform.join({ script: stroll });
  await den.platform.run(1000);
  const recording = openOrchard((await den.fetch(await den.finish())).bytes);
  const pickers = (time) => entitiesOf(orchardLayout, recording.at(time).from).filter(({ type }) => type === "picker");
  expect([pickers(100).length, pickers(Infinity).length]).toEqual([1, 2]);
});

test("writes that fail leave no hole in a recording", async () => {
  const { platform, finish, fetch } = await start(chatty);
  await platform.run(2000);
  platform.isFailing = true;
  await platform.until(() => platform.logged("checkpoint-failed").length === 3);
  platform.isFailing = false;
  const key = await finish();
  platform.restart();
  const ticks = ticksSaid(openOrchard((await fetch(key)).bytes));
  expect(ticks.length).toBeGreaterThan(200);
  expect(ticks).toEqual(countFromOne(ticks));
});

test("a room whose first write fails still expires", async () => {
  const platform = new FakePlatform();
  platform.isFailing = true;
  await platform.greet();
  await platform.until(() => platform.logged("checkpoint-failed").length === 1);
  platform.isFailing = false;
  await platform.run(2000);
  expect(platform.alarmAtMs - Date.now()).toBeCloseTo(KEEP_MS, -4);
});

test("an alarm between a failed write and a restart does not part a recording from its checkpoint", async () => {
  const den = await start(chatty);
  const { platform } = den;
  await platform.run(5000);
  platform.isFailing = true;
  den.player.client.send("start");
  await platform.until(() => platform.logged("checkpoint-failed").length === 2);
  platform.isFailing = false;
  await platform.host.alarm();
  platform.restart();
  const { tick } = await platform.get();
  await platform.until(() => den.player.client.tick > tick + 300);
  const ticks = ticksSaid(openOrchard((await den.fetch(await den.finish())).bytes));
  expect(ticks[0]).toBeLessThan(tick);
  expect(ticks).toEqual(countFromOne(ticks).map((count) => count + ticks[0] - 1));
  expect(tick).toBeGreaterThan(300);
});

test("the key reaches nobody until the end of the recording is durable", async () => {
  const { platform, player, fetch } = await start();
  const waiting = [];
  platform.sync = () => new Promise((resolve) => waiting.push(resolve));
  player.client.send("finish");
  await platform.run(1000);
  expect([saidTo(player), waiting.length > 0]).toEqual([[], true]);
  for (const resolve of waiting) resolve();
  await platform.until(() => saidTo(player).length > 0);
  expect((await fetch(saidTo(player)[0])).status).toBe(200);
});

test("a wrong key gets a 404, and stores nothing", async () => {
  const empty = new FakePlatform();
  for (const key of ["0".repeat(32), "", "short", "../x"])
    expect((await empty.fetch(recordingPath("den", key))).status).toBe(404);
  expect([empty.rows.size, empty.alarmAtMs]).toEqual([0, undefined]);
  const { finish, fetch } = await start();
  const key = await finish();
  const near = key.slice(0, -1) + (key.endsWith("0") ? "1" : "0");
  expect([(await fetch(near)).status, (await fetch(key)).status]).toEqual([404, 200]);
});

test("a link outlasts its room and a new match under the same code, and then all is deleted", async () => {
  const den = await start();
  const { platform, finish, leave, fetch } = den;
  const first = await finish();
  const firstAtMs = Date.now();
  den.player.client.send("start");
  await platform.run(2000);
  await leave();
  while ((await platform.get()).status === 200) await platform.ringAlarm();
  expect(Date.now() - firstAtMs).toBeCloseTo(KEEP_MS, -4);
  platform.restart();
  expect([(await platform.get()).status, (await fetch(first)).status]).toEqual([404, 200]);

  den.player = await platform.join();
  const second = await finish();
  await leave();
  expect((await fetch(first)).status).toBe(200);
  while (platform.rows.size > 2) await platform.ringAlarm();
  expect(Date.now() - firstAtMs).toBeCloseTo(ARCHIVE_KEEP_MS, -3);
  expect([(await fetch(first)).status, (await fetch(second)).status]).toEqual([404, 200]);
  await platform.ringAlarm();
  expect([platform.rows.size, platform.alarmAtMs]).toEqual([0, undefined]);
});

test("a link expires on time though the alarm is late", async () => {
  const { finish, leave, fetch } = await start();
  const key = await finish();
  await leave();
  vi.setSystemTime(Date.now() + ARCHIVE_KEEP_MS);
  expect((await fetch(key)).status).toBe(404);
});

test("a match that never ends leaves nothing behind", async () => {
  const { platform, player, leave } = await start(chatty);
  await platform.run(5000);
  expect(platform.rows.size).toBeGreaterThan(3);
  player.client.send("start");
  await platform.run(1600);
  expect(platform.rows.size).toBeLessThanOrEqual(2);
  await leave();
  while (platform.alarmAtMs) await platform.ringAlarm();
  expect(platform.rows.size).toBe(0);
});

test("a room keeps only its newest recordings", async () => {
  const { platform, player, finish, fetch } = await start();
  const keys = [];
  for (let i = 0; i < ARCHIVE_LIMITS.recording.count + 2; i++) {
    keys.push(await finish());
    player.client.send("start");
    await platform.run(250);
  }
  const statuses = await Promise.all(keys.slice(0, 3).map(async (key) => (await fetch(key)).status));
  expect(statuses).toEqual([404, 404, 200]);
  expect(platform.rows.size).toBe(ARCHIVE_LIMITS.recording.count + 2);
});

test("the operator's DELETE takes the recordings too, even of a room that has expired", async () => {
  const { platform, finish, leave, fetch } = await start();
  const key = await finish();
  await leave();
  while ((await platform.get()).status === 200) await platform.ringAlarm();
  expect((await platform.fetch("/operator/rooms/den", { method: "DELETE", ...OPERATOR })).status).toBe(200);
  expect([(await fetch(key)).status, platform.rows.size]).toEqual([404, 0]);
});

test("a recording costs no row of its own until it has filled a part, and holds up no snapshot", async () => {
  const { platform } = await start();
  await platform.run(15_000);
  expect(platform.writes.length).toBeGreaterThanOrEqual(10);
  for (const write of platform.writes) expect(write).toMatchObject({ rows: 1, allowUnconfirmed: true });
});

test("a large checkpoint and a recording's tail stay within the smallest value limit", async () => {
  const setup = (given) => ({ ...chatty.setup(given), memory: { tosses: 0, essay: "文".repeat(130_000) } });
  const { platform } = await start({ ...chatty, setup });
  await platform.run(8000);
  expect(platform.logged("checkpoint-failed")).toEqual([]);
  platform.restart();
  expect((await platform.get()).tick).toBeGreaterThan(300);
});
