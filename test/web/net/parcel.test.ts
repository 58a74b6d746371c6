import { expect, test } from "vitest";
import { shooterRules } from "../../../game/rules/rules";
import { PROFILES } from "../../../protocol/link/conditioner";
import { VirtualMatch } from "../../../tools/virtual/match";
import { Parcels } from "../../../web/net/parcel";

function cross(conditions) {
  const match = new VirtualMatch(shooterRules, { conditions });
  const [worker, page] = [new Parcels(), new Parcels()];
  const crossed = [];
  match.join().onReport = ({ kind, snapshot }) => {
    if (kind !== "snapshot") return;
    const held = { ...snapshot, rows: snapshot.rows.map((row) => (row.id === 3 ? { ...row, heldSince: 7 } : row)) };
    crossed.push([held, page.unwrap(structuredClone(worker.wrap(held)))]);
  };
  match.run(8000);
  return crossed;
}

test("snapshots cross to the page whole, in whatever order they came", () => {
  const crossed = cross(PROFILES.awful);
  expect(crossed.length).toBeGreaterThan(100);
  for (const [sent, got] of crossed) expect(got).toEqual(sent);
});

test("what has not changed stays the same object", () => {
  const crossed = cross(PROFILES.wifi);
  const kept = (pick) =>
    crossed.filter(([, got], index) => index > 0 && pick(got) === pick(crossed[index - 1][1])).length;
  expect(kept(({ seats }) => seats)).toBeGreaterThan(crossed.length / 2);
  expect(kept(({ rows }) => rows[1]?.fields)).toBeGreaterThan(crossed.length / 2);
});
