import { once } from "node:events";
import { WebSocket } from "ws";
import { STEP_MS, Tally } from "./swarm";

/** Clients of the bare room: each sends so many frames a second, in a phase of its own, and ignores what comes. */
export class BareSwarm {
  tally = new Tally();
  readonly #clients: { socket: WebSocket; dueAtMs: number }[] = [];
  readonly #timer = setInterval(() => this.#step(), STEP_MS);

  constructor(
    private readonly framesPerSecond: number,
    private readonly frame: Uint8Array,
  ) {}

  async join(url: string): Promise<void> {
    const socket = new WebSocket(url, { perMessageDeflate: false });
    let lastAtMs: number | undefined;
    socket.on("message", () => {
      const nowMs = performance.now();
      this.tally.framesDown++;
      if (lastAtMs !== undefined) this.tally.gapsMs.push(nowMs - lastAtMs);
      lastAtMs = nowMs;
    });
    await once(socket, "open");
    socket.on("error", () => this.tally.drops++);
    this.#clients.push({ socket, dueAtMs: performance.now() + (Math.random() * 1000) / this.framesPerSecond });
  }

  stop(): void {
    clearInterval(this.#timer);
    for (const { socket } of this.#clients) socket.terminate();
  }

  #step(): void {
    const nowMs = performance.now();
    for (const client of this.#clients) {
      for (; client.dueAtMs <= nowMs; client.dueAtMs += 1000 / this.framesPerSecond) {
        this.tally.framesUp++;
        client.socket.send(this.frame);
      }
    }
  }
}
