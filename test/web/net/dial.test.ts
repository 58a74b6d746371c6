import { afterEach, expect, test, vi } from "vitest";
import { encodeCbor } from "../../../protocol/wire/cbor";
import { CLOSE_CODES } from "../../../protocol/wire/handshake";
import { runSession } from "../../../web/net/live";
import { orchardLayout } from "../../support/matches";

afterEach(() => void (vi.useRealTimers(), vi.unstubAllGlobals()));

/** A network that swallows for good whatever is begun or under way while it is down. */
function network(roundTripMs) {
  vi.useFakeTimers();
  const net = { up: true, status: 200, sockets: [], reports: [], onSocket: undefined };
  const later = (roundTrips, action) => net.up && setTimeout(() => net.up && action(), roundTrips * roundTripMs);
  vi.stubGlobal(
    "fetch",
    (_, { signal }) =>
      new Promise((resolve, reject) => {
        later(2, () => resolve({ status: net.status }));
        signal.addEventListener("abort", reject);
      }),
  );
  class Socket extends EventTarget {
    constructor() {
      super();
      net.sockets.push(this);
      net.onSocket?.();
      later(2, () => this.emit("open"));
    }
    emit(type, fields) {
      this.dispatchEvent(Object.assign(new Event(type), fields));
    }
    send() {
      later(1, () => this.emit("message", { data: encodeCbor({ seat: 1, link: "1", snapshotTicks: 2 }).buffer }));
    }
    close() {}
  }
  const options = { layout: orchardLayout, token: "a-token-of-16-or-more", name: "", setup: {} };
  runSession("http://room.test", options, Socket, (report) => net.reports.push(report));
  net.untilWelcome = async () => {
    const startMs = performance.now();
    net.reports.length = 0;
    while (!net.reports.some(({ kind }) => kind === "welcome") && performance.now() - startMs < 30_000)
      await vi.advanceTimersByTimeAsync(20);
    return performance.now() - startMs;
  };
  return net;
}

test.each([2000, 2700, 6100, 11_900, 12_300, 58_000])(
  "a network that is back after %d ms is found within 2 s",
  async (downMs) => {
    const net = network(150);
    await net.untilWelcome();
    net.up = false;
    await vi.advanceTimersByTimeAsync(downMs);
    net.up = true;
    expect(await net.untilWelcome()).toBeLessThan(2000);
    expect(net.sockets).toHaveLength(2);
  },
);

test("a socket that is swallowed while it opens is given up in time", async () => {
  const net = network(150);
  await net.untilWelcome();
  net.onSocket = () => (net.up = false);
  net.sockets[0].emit("close", { code: 1006 });
  while (net.up) await vi.advanceTimersByTimeAsync(10);
  Object.assign(net, { up: true, onSocket: undefined });
  expect(await net.untilWelcome()).toBeLessThan(2800);
});

test("a network too slow for that is still waited for", async () => {
  const net = network(1200);
  await net.untilWelcome();
  net.sockets[0].emit("close", { code: 1006 });
  expect(await net.untilWelcome()).toBeLessThan(20_000);
});

test.each(["kicked", "full", "outdated", "idle", "quota", "busy", "ended", "failed", "replaced"])(
  "a page that is told %s does not dial again",
  async (reason) => {
    const net = network(50);
    await net.untilWelcome();
    net.sockets[0].emit("close", { code: CLOSE_CODES[reason], reason: "Why." });
    await vi.advanceTimersByTimeAsync(5000);
    expect([net.reports.at(-1), vi.getTimerCount()]).toEqual([{ kind: "closed", reason, message: "Why." }, 0]);
    expect(net.sockets).toHaveLength(1);
  },
);

test("a platform that is over its quota is not asked again", async () => {
  const net = network(50);
  await net.untilWelcome();
  net.status = 429;
  net.sockets[0].emit("close", { code: 1006 });
  await vi.advanceTimersByTimeAsync(5000);
  expect([net.reports.at(-1).reason, vi.getTimerCount()]).toEqual(["busy", 0]);
});
