import { expect, onTestFinished, test, vi } from "vitest";
import { LobbyHost } from "../../../party/hosts/lobby-host";
import { route } from "../../../party/hosts/route";
import { readSettings } from "../../../party/hosts/settings";
import { AddressLimit, MAX_ADDRESSES } from "../../../party/lobby/address-limit";
import { Registry } from "../../../party/lobby/registry";
import { orchardRules } from "../../support/orchard";

function server(variables = {}, answer = () => Response.json({})) {
  const settings = readSettings(variables);
  const lobby = new LobbyHost(orchardRules, settings);
  const calls = [];
  const objects = {
    callRoom: async (name, call) => (calls.push({ name, ...call }), answer()),
    callLobby: (call) => lobby.request({ json: async () => call }),
  };
  const ask = (path, init) => route(new Request(`https://game.test${path}`, init), settings, objects);
  return { calls, ask, status: async (path, init) => (await ask(path, init)).status };
}

test("a room is passed nothing of a client's request but its address", async () => {
  const { ask, calls } = server();
  const headers = { "x-partykit-props": "{}", "x-sightline-address": "forged", "cf-connecting-ip": "192.0.2.1" };
  await ask("/parties/main/DEN?_pk=1", { headers });
  expect(calls).toEqual([{ name: "den", method: "GET", headers: { "x-sightline-address": "192.0.2.1" } }]);
});

test("a client can neither forge a report, list the running rooms nor close one", async () => {
  const { ask, status, calls } = server({ OPERATOR_SECRET: "sesame" });
  const report = { code: "forged", players: 1, capacity: 4, details: {}, isPublic: true };
  const answer = await ask("/parties/lobby/main", { method: "POST", body: JSON.stringify({ kind: "report", report }) });
  expect(await answer.json()).toEqual({ code: expect.not.stringContaining("forged") });
  expect(await (await ask("/parties/lobby/main")).json()).toEqual([]);
  expect(await status("/parties/main/den", { method: "DELETE" })).toBe(405);
  expect(await status("/operator/rooms")).toBe(401);
  expect(await status("/operator/rooms/den", { method: "DELETE", headers: { authorization: "Bearer sesam" } })).toBe(
    401,
  );
  expect(calls).toEqual([]);
});

test("the operator's routes are off without a secret", async () => {
  expect(await server().status("/operator/rooms", { headers: { authorization: "Bearer " } })).toBe(404);
});

test.each([
  ["https://friend.test", 200],
  ["https://game.test", 200],
  ["https://friend.test.stranger.test", 403],
  ["null", 403],
])("with origins restricted, a page from %s gets %d", async (origin, expected) => {
  const { status } = server({ ALLOWED_ORIGINS: "https://other.test, https://Friend.test/" });
  for (const path of ["/parties/main/den", "/parties/lobby/main"])
    expect(await status(path, { headers: { origin } })).toBe(expected);
});

test.each([
  [() => Promise.reject(new Error("at secret.ts:1")), 503],
  [() => new Response("at secret.ts:1", { status: 500 }), 503],
  [() => Promise.reject(new Error("Exceeded allowed volume of requests at secret.ts:1")), 429],
])("an object's failure is logged, and nothing of it reaches the client (%#)", async (answer, status) => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => logged.mockRestore());
  const response = await server({}, answer).ask("/parties/main/den");
  expect([response.status, await response.text()]).toEqual([status, expect.not.stringContaining("secret")]);
  expect(logged.mock.calls[0][0]).toContain("secret.ts");
});

test("quick play is limited for each address", async () => {
  const { status } = server({ QUICK_PLAYS_PER_ADDRESS: "2" });
  const statuses = [];
  for (const address of ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"])
    statuses.push(await status("/parties/lobby/main", { method: "POST", headers: { "cf-connecting-ip": address } }));
  expect(statuses).toEqual([200, 200, 429, 200]);
});

test("an address may start its quota of rooms, and the server its cap", () => {
  const registry = new Registry({ maxRooms: 3, roomsPerAddress: 2 });
  const admit = (code, address, nowMs = 0) => registry.admit(code, address, nowMs);
  expect([admit("a", "1"), admit("b", "1"), admit("b", "1")]).toEqual([undefined, undefined, undefined]);
  expect(admit("c", "1")).toContain("your address");
  expect(admit("c", "2")).toBeUndefined();
  expect(admit("d", "3")).toContain("as many rooms");
  registry.report({ code: "a", players: 0 }, 0);
  expect(admit("d", "3")).toBeUndefined();
  expect(admit("e", "1", 301_000)).toBeUndefined();
});

test("an IPv6 subscriber counts as one address, and only so many addresses are remembered", () => {
  const limit = new AddressLimit(1);
  const addresses = ["2001:db8::1", "2001:0db8:0:0:5::2", "2001:db8:0:1::1"];
  expect(addresses.map((address) => limit.take(address, 0))).toEqual([true, false, true]);
  for (let i = 0; i < MAX_ADDRESSES; i++) limit.take(`address ${i}`, 0);
  expect(limit.take(addresses[0], 0)).toBe(true);
});
