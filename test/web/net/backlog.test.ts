import { expect, test } from "vitest";
import { Backlog } from "../../../web/net/backlog";

const snapshot = (tick) => ({ kind: "snapshot", snapshot: { tick } });
const events = (reliable) => ({ kind: "events", events: [], reliable });

test("a frozen page is kept the newest 128 snapshots and bounded events, and everything reliable", () => {
  const backlog = new Backlog();
  const reports = Array.from({ length: 1000 }, (_, i) => (i % 2 ? snapshot(i) : events(false)));
  for (const round of [1, 2]) {
    const world = { kind: "world", serial: round };
    for (const report of [world, ...reports.slice(0, 500), events(true), ...reports.slice(500)]) backlog.add(report);
    expect(backlog.take()).toEqual([world, events(true), ...reports.slice(-128)]);
  }
  expect(backlog.take()).toEqual([]);
});

test("beyond 4,096 reports, only the news that the session has closed is kept", () => {
  const backlog = new Backlog();
  const kept = Array.from({ length: 4100 }, () => backlog.add(events(true)));
  expect(kept.indexOf(false)).toBe(4096);
  expect(backlog.add({ kind: "closed" })).toBe(true);
  expect(backlog.take().slice(4095)).toEqual([events(true), { kind: "closed" }]);
});
