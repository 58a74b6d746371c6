import { serialize } from "node:v8";
import { onTestFinished, vi } from "vitest";
import { Host } from "../../party/hosts/host";
import { route } from "../../party/hosts/route";
import { readSettings } from "../../party/hosts/settings";
import { Shelf } from "../../party/hosts/shelf";
import { eraseRules } from "../../protocol/stepper";
import { VirtualPlayer } from "../../tools/virtual/player";
import { helloFrame } from "./matches";
import { orchardRules } from "./orchard";
import { parseCbor } from "./plain-cbor";

/** PartyKit's limits, which are the lower. */
const MAX_VALUE_BYTES = 128 * 1024;
const MAX_KEYS = 128;

/** A Durable Object under fake timers. Its storage outlasts `restart`, and `logs` fills with what it writes. */
export class FakePlatform {
  rows = new Map();
  alarmAtMs = undefined;
  writes = [];
  logs = [];
  lobbyCalls = [];
  lobby = () => Response.json({});
  sync = async () => undefined;
  /** While this is set, every `put` and `setAlarm` fails and keeps nothing. */
  isFailing = false;
  #players = new Set();
  #sockets = new Set();

  /** `variables` are the operator's settings, which a room reads when it starts. */
  constructor(rules = orchardRules, partLength = 60_000, variables = {}) {
    vi.useFakeTimers({ now: 1_000_000 });
    for (const method of ["log", "error"])
      vi.spyOn(console, method).mockImplementation((line) => this.logs.push(JSON.parse(line)));
    onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
    this.partLength = partLength;
    this.variables = variables;
    this.restart(rules);
  }

  restart(rules = this.rules) {
    const nowMs = Date.now();
    // This puts the clock back too.
    vi.clearAllTimers();
    vi.setSystemTime(nowMs);
    this.rules = rules;
    for (const socket of this.#sockets) socket.close(1006, "");
    const storage = {
      get: async (key) => structuredClone(this.rows.get(key)),
      put: async (entries, options) => {
        const rows = Object.entries(entries);
        if (this.isFailing) throw new Error("The storage failed on purpose");
        if (rows.length > MAX_KEYS || rows.some(([, value]) => serialize(value).length > MAX_VALUE_BYTES))
          throw new RangeError("A write is over the platform's limits");
        this.writes.push({ atMs: Date.now(), rows: rows.length, ...options });
        for (const [key, value] of rows) this.rows.set(key, structuredClone(value));
      },
      delete: async (keys) => {
        if (keys.length > MAX_KEYS) throw new RangeError("A delete is over the platform's limits");
        for (const key of keys) this.rows.delete(key);
      },
      deleteAll: async () => this.rows.clear(),
      sync: () => this.sync(),
      setAlarm: async (atMs) => {
        if (this.isFailing) throw new Error("The storage failed on purpose");
        this.alarmAtMs = atMs;
      },
    };
    this.shelf = new Shelf(storage, this.partLength);
    this.host = new Host(eraseRules(rules), {
      code: () => "den",
      callLobby: async (call) => (this.lobbyCalls.push(call), this.lobby(call)),
      shelf: this.shelf,
      isAudited: readSettings(this.variables).auditLog,
    });
  }

  async greet(changes = {}) {
    const socket = { items: [], closed: undefined };
    socket.send = (frame) => socket.items.push(parseCbor(frame));
    socket.close = (code, reason) => (socket.closed = { code, reason });
    await this.host.open(socket, "192.0.2.1");
    this.host.message(socket, helloFrame(changes));
    await this.run(20);
    return socket;
  }

  /** A real client, which dials again after a restart. `leave` on its client ends it. */
  async join(options = {}) {
    const clock = Object.defineProperty({}, "nowMs", { get: () => Date.now() });
    const token = `the-token-of-player-${this.#players.size}`;
    const dial = (events) => this.#dial(events, () => player.localMs(Date.now()));
    const player = new VirtualPlayer(this.rules.game, { token, ...options }, Date.now(), dial, clock);
    this.#players.add(player);
    await this.until(() => player.frame);
    return player;
  }

  async run(durationMs) {
    for (const endMs = Date.now() + durationMs; Date.now() < endMs;) {
      const playing = [...this.#players].filter(({ client }) => client.status !== "closed");
      await vi.advanceTimersByTimeAsync(Math.min(endMs - Date.now(), playing.length > 0 ? 16 : Infinity));
      for (const player of playing) while (player.nextAtMs <= Date.now()) player.act(Date.now());
    }
  }

  async until(condition, limitMs = 30_000) {
    for (const endMs = Date.now() + limitMs; !condition(); await this.run(16))
      if (Date.now() > endMs) throw new Error(`Still not so after ${limitMs} ms: ${condition}`);
  }

  async get(method = "GET") {
    const response = await this.host.request({ method, headers: new Headers() });
    return { status: response.status, ...(await response.json()) };
  }

  /** A request from outside, through the router. Gives the body as bytes. */
  async fetch(path, init) {
    const callRoom = (_, call) => this.host.request(new Request("https://room.test/", call));
    const request = new Request(`https://game.test${path}`, init);
    const response = await route(request, readSettings(this.variables), { callRoom });
    return { status: response.status, bytes: new Uint8Array(await response.arrayBuffer()) };
  }

  #dial(events, localMs) {
    const { host } = this;
    const socket = {
      send: (frame) => queueMicrotask(() => events.message(frame, localMs())),
      close: (code, reason) => this.#sockets.delete(socket) && events.close(code, reason, localMs()),
    };
    this.#sockets.add(socket);
    void host.open(socket, "192.0.2.1").then(() => events.open(localMs()));
    return {
      send: (frame) => host.message(socket, frame),
      close: () => this.#sockets.delete(socket) && host.closed(socket),
    };
  }

  async ringAlarm() {
    vi.setSystemTime(this.alarmAtMs);
    this.alarmAtMs = undefined;
    await this.host.alarm();
  }

  logged(event) {
    return this.logs.filter((line) => line.event === event);
  }
}
