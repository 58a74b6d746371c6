import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LOBBY_PATH } from "../../../protocol/lobby";
import { recordingPath } from "../../../protocol/recording/format";
import { HOSTS, startHost } from "../support/hosts";
import { connect, join, until } from "../support/players";

const VARIABLES = { OPERATOR_SECRET: "sesame", MAX_ROOMS: "1", ALLOWED_ORIGINS: "https://friend.test", AUDIT_LOG: "1" };
const VARIABLE_FLAGS = Object.entries(VARIABLES).flatMap(([name, value]) => ["--var", `${name}=${value}`]);

function standing({ frame: { seatId, self, seats, match } }) {
  const { money, kills } = seats.find(({ id }) => id === seatId);
  const { x, y, hp, secondaryAmmo, armour } = self;
  return { seatId, x, y, hp, secondaryAmmo, armour, money, kills, round: match.round, endTick: match.endTick };
}

describe.each(HOSTS)("on %s", (host) => {
  let server;
  beforeAll(async () => {
    server = await startHost(host, host === "partykit" ? { args: VARIABLE_FLAGS } : { env: VARIABLES });
  });
  afterAll(() => server?.stop());
  const ask = (path, init) => fetch(server.url + path, init);
  const operate = (path, method = "GET") =>
    ask(`/operator${path}`, { method, headers: { authorization: "Bearer sesame" } });

  test("after kill -9, clients return by themselves to the same match, and chat arrives once", async () => {
    const ada = await join(server, "deploy", { name: "Ada", setup: { mode: "bomb", bots: "0" } });
    const bo = await join(server, "deploy", { name: "Bo" });
    ada.client.send("buy armour");
    await until(() => ada.frame.self.armour > 0 && ada.frame.match.phase === "live");
    const { x, secondaryAmmo } = ada.frame.self;
    ada.input = { moveX: 1, fire: true };
    await until(() => ada.frame.self.x !== x && ada.frame.self.secondaryAmmo < secondaryAmmo);
    ada.input = {};
    const restTick = ada.client.tick;
    await until(() => ada.client.tick > restTick + 180);
    const before = [ada, bo].map(standing);
    ada.client.send("say before");
    await until(() => bo.chat().length === 1);

    await server.kill();
    await until(() => [ada, bo].every(({ client }) => client.status === "reconnecting"));
    ada.frame = bo.frame = undefined;
    ada.client.send("say during");
    await server.start();
    await until(() => [ada, bo].every((player) => player.frame && player.chat().includes("Ada: during")));
    expect([ada, bo].map(standing)).toEqual(before);
    for (const player of [ada, bo]) expect(player.chat()).toEqual(["Ada: before", "Ada: during"]);
    expect(server.output).toContain('"event":"restored","room":"deploy"');
    expect(server.output).not.toContain(ada.token);
  });

  test("the audit log of that match in workerd verifies in Node, and only the operator gets it", async () => {
    await expect.poll(async () => (await server.room("deploy")).players).toBe(0);
    const { tick } = await server.room("deploy");
    const file = `${server.state}/deploy.audit`;
    const verify = async () => {
      writeFileSync(file, Buffer.from(await (await operate("/rooms/deploy/audit")).arrayBuffer()));
      const { status, stdout } = spawnSync(process.execPath, ["tools/launch.js", "cli", "replay", "verify", file]);
      return [status, String(stdout)];
    };
    // The last checkpoint is written when the sockets have closed, which is after their players have left.
    await expect.poll(verify).toEqual([0, expect.stringMatching(`^Verified: .* 2 runs, up to tick ${tick}\\.`)]);
    expect((await ask("/operator/rooms/deploy/audit")).status).toBe(401);
    expect((await ask(recordingPath("deploy", "0".repeat(32)))).status).toBe(404);
  });

  test("an operator caps the rooms, lists them and closes one", async () => {
    await expect.poll(async () => (await operate("/rooms")).json()).toEqual([]);
    const player = await join(server, "first", { setup: { bots: "0" } });
    const { client } = connect(server, "second");
    expect(await until(() => client.closed)).toEqual({ reason: "busy", message: expect.stringContaining("rooms") });
    const meters = { lateTicks: expect.any(Number), bytesIn: expect.any(Number), bytesOut: expect.any(Number) };
    await expect
      .poll(async () => (await operate("/rooms")).json())
      .toMatchObject([{ code: "first", players: 1, ...meters }]);
    expect((await ask("/operator/rooms")).status).toBe(401);
    expect((await ask("/parties/main/first", { method: "DELETE" })).status).toBe(405);
    expect((await operate("/rooms/FIRST", "DELETE")).status).toBe(200);
    expect((await until(() => player.client.closed)).reason).toBe("ended");
    expect((await ask("/parties/main/first")).status).toBe(404);
  });

  test("it says that it is healthy, and keeps out other origins", async () => {
    expect(await (await ask("/health")).json()).toMatchObject({ status: "ok" });
    expect((await ask(LOBBY_PATH, { headers: { origin: "https://friend.test" } })).status).toBe(200);
    expect((await ask(LOBBY_PATH, { headers: { origin: "https://stranger.test" } })).status).toBe(403);
  });

  test("the page has its Content-Security-Policy", async () => {
    const response = await ask("/");
    const [, policy] = /http-equiv="Content-Security-Policy"\s+content="([^"]+)"/.exec(await response.text());
    expect(policy).toContain("script-src 'self';");
    expect(policy).not.toContain("unsafe");
    // PartyKit sets no headers on files.
    expect(response.headers.get("content-security-policy")).toBe(host === "partyserver" ? policy : null);
  });
});
