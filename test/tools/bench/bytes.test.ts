import { expect, test } from "vitest";
import { cbor } from "../../../tools/bench/cbor";
import { chart } from "../../../tools/bench/chart";
import { colyseus } from "../../../tools/bench/colyseus";
import { compare } from "../../../tools/bench/compare";
import { measure, verify } from "../../../tools/bench/measure";
import { sightline } from "../../../tools/bench/sightline";
import { generate } from "../../../tools/bench/workload";

test.each([
  { players: 10, radius: 20, peer: 932, times: 4 },
  { players: 10, radius: Infinity, peer: undefined, times: 5.5 },
  { players: 64, radius: 20, peer: 2748, times: 5.5 },
])(
  "$players players who see $radius m get $times times fewer bytes than from Colyseus",
  ({ peer, times, ...size }) => {
    const [ours, theirs] = measure([sightline, colyseus], generate(size)).map((run) => run.bytesPerClientSecond);
    if (peer) expect(theirs).toBe(peer);
    expect(theirs / ours).toBeGreaterThanOrEqual(times);
  },
  30_000,
);

test("the check notices a wrong field and a missing packet", () => {
  const workload = generate({ players: 4, seconds: 1 });
  const wrong = { ...workload, frames: workload.frames.with(9, workload.frames[9].with(7, 1)) };
  expect(() => verify(() => sightline(wrong), workload)).toThrow("client 0 decoded the wrong state at tick 9");
  expect(() => verify(() => ({ ...cbor(workload), encode() {} }), workload)).toThrow("missing packets at tick 0");
});

test("a snapshot in fragments is checked whole, and the chart shows what was measured", () => {
  const results = compare(100, 200, 1, 0.2);
  expect(results[0].framesPerClientSecond).toBeGreaterThan(30);
  expect(chart(results)).toContain(`>${results[1].bytesPerClientSecond.toLocaleString("en")} Colyseus<`);
});
