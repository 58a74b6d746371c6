import { onTestFinished, vi } from "vitest";
import { Host } from "../../party/hosts/host";
import { Shelf } from "../../party/hosts/shelf";
import { eraseRules } from "../../protocol/stepper";
import { helloFrame } from "./matches";
import { orchardRules } from "./orchard";
import { parseCbor } from "./plain-cbor";

/** A Durable Object under fake timers. Its storage outlasts `restart`, and `logs` fills with what it writes. */
export class FakePlatform {
  rows = new Map();
  alarmAtMs = undefined;
  writes = [];
  logs = [];
  lobbyCalls = [];
  lobby = () => Response.json({});
  sync = async () => undefined;

  constructor(rules = orchardRules, partLength = 100_000) {
    vi.useFakeTimers({ now: 1_000_000 });
    for (const method of ["log", "error"])
      vi.spyOn(console, method).mockImplementation((line) => this.logs.push(JSON.parse(line)));
    onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
    this.partLength = partLength;
    this.restart(rules);
  }

  restart(rules = this.rules) {
    vi.clearAllTimers();
    this.rules = rules;
    const storage = {
      get: async (key) => this.rows.get(key),
      put: async (entries, options) => {
        this.writes.push({ atMs: Date.now(), ...options });
        for (const [key, value] of Object.entries(entries)) this.rows.set(key, value);
      },
      delete: async (key) => this.rows.delete(key),
      deleteAll: async () => this.rows.clear(),
      sync: () => this.sync(),
      setAlarm: async (atMs) => void (this.alarmAtMs = atMs),
    };
    this.host = new Host(eraseRules(rules), {
      code: () => "den",
      callLobby: async (call) => (this.lobbyCalls.push(call), this.lobby(call)),
      shelf: new Shelf(storage, this.partLength),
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

  run(durationMs) {
    return vi.advanceTimersByTimeAsync(durationMs);
  }

  async get(method = "GET") {
    const response = await this.host.request({ method });
    return { status: response.status, ...(await response.json()) };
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
