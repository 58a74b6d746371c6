import { expect, test } from "vitest";
import { LobbyHost } from "../../../party/hosts/lobby-host";
import { readSettings } from "../../../party/hosts/settings";
import { shardedLobby } from "../../../party/hosts/shards";
import { orchardRules } from "../../support/orchard";

test("rooms spread evenly over the shards, and each reports to the one that hands out its code", async () => {
  const settings = readSettings({ LOBBY_SHARDS: "4" });
  const hosts = new Map();
  const callLobby = shardedLobby(settings.lobbyShards, (name, { body }) => {
    if (!hosts.has(name)) hosts.set(name, new LobbyHost(orchardRules, settings));
    return hosts.get(name).request(new Response(body));
  });
  const ask = async (call) => (await callLobby(call)).json();
  const codes = new Set();
  for (let i = 0; i < 200; i++) {
    const { code } = await ask({ kind: "quickPlay", address: `10.0.0.${i}` });
    // The room is full at once, so only a shard that missed this report would hand its code out again.
    await callLobby({ kind: "report", report: { code, players: 4, capacity: 4, details: {}, isPublic: true } });
    codes.add(code);
  }
  expect(codes.size).toBe(200);
  expect(await ask({ kind: "running" })).toHaveLength(200);
  expect([...hosts.keys()].sort()).toEqual(["main", "main-1", "main-2", "main-3"]);
  for (const host of hosts.values()) {
    const rooms = await (await host.request(Response.json({ kind: "running" }))).json();
    expect(rooms.length).toBeGreaterThan(30);
  }
});

test("there is one shard unless more are asked for, and never over 64", () => {
  const counts = [undefined, "0", "many", "1000"].map((LOBBY_SHARDS) => readSettings({ LOBBY_SHARDS }).lobbyShards);
  expect(counts).toEqual([1, 1, 1, 64]);
});
