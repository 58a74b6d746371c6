// Real clients on real sockets, all run from one timer.
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import { shooter } from "../../game/shared/game";
import type { Effect } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import type { Shooter } from "../../game/shared/schema";
import type { Dial } from "../../web/net/session";
import { VirtualPlayer } from "../virtual/player";
import { Person } from "./person";

/** Totals over all clients. */
export class Tally {
  bytesDown = 0;
  bytesUp = 0;
  framesDown = 0;
  framesUp = 0;
  snapshots = 0;
  entities = 0;
  ticks = 0;
  shots = 0;
  /** Times that a socket was lost or turned away. */
  drops = 0;
  readonly gapsMs: number[] = [];
}

export const STEP_MS = 4;
/** More clients than this draw 30 frames a second and not 60, or the gaps that are measured would be this process's. */
const MAX_SMOOTH_CLIENTS = 32;
/** The most players that a small map is a game for. */
const SMALL_MAP_PLAYERS = 20;

export class Swarm {
  /** Replace it to count afresh. */
  tally = new Tally();
  /** What last went wrong with a socket. */
  trouble: string | undefined;
  readonly #players: VirtualPlayer<Shooter, World, Effect>[] = [];
  readonly #timer = setInterval(() => this.#step(), STEP_MS);

  readonly #framesPerSecond: number;

  constructor(clients: number) {
    this.#framesPerSecond = clients > MAX_SMOOTH_CLIENTS ? 30 : 60;
  }

  get nowMs(): number {
    return performance.now();
  }

  get playing(): number {
    return this.#players.filter(({ client }) => client.status === "playing").length;
  }

  /** Adds one to a room that is to have `size`. */
  join(url: string, size: number): void {
    const index = this.#players.length;
    const person = new Person(index + 1, 1000 / this.#framesPerSecond);
    const player: VirtualPlayer<Shooter, World, Effect> = new VirtualPlayer(
      shooter,
      {
        name: `Player ${index + 1}`,
        token: randomUUID(),
        framesPerSecond: this.#framesPerSecond,
        setup: { bots: "0", map: size > SMALL_MAP_PLAYERS ? "wharf" : "foundry" },
        script: ({ world, self, entities, effects }, nowMs) => {
          this.tally.shots += effects.filter(({ kind }) => kind === "shot").length;
          player.events.length = 0;
          return self && person.play(world, self, entities, nowMs);
        },
      },
      this.nowMs,
      this.#dial(url, () => player.localMs(this.nowMs)),
      this,
    );
    let last: { tick: number; atMs: number } | undefined;
    player.onReport = (report) => {
      const { tally } = this;
      if (report.kind === "lost" || (report.kind === "closed" && report.reason !== "left")) tally.drops++;
      if (report.kind === "closed" && report.message) this.trouble = report.message;
      if (report.kind !== "snapshot") return;
      const { tick, rows } = report.snapshot;
      tally.snapshots++;
      tally.entities += rows.length;
      if (last) {
        tally.ticks += tick - last.tick;
        tally.gapsMs.push(report.atMs - last.atMs);
      }
      last = { tick, atMs: report.atMs };
    };
    this.#players.push(player);
  }

  stop(): void {
    clearInterval(this.#timer);
    for (const { client } of this.#players) client.leave();
  }

  #step(): void {
    const { nowMs } = this;
    for (const player of this.#players) {
      // A page that is late skips frames. To draw them all would make a busy machine later still.
      for (player.frozen = false; player.nextAtMs <= nowMs;) {
        const drawn = player.frame;
        player.act(nowMs);
        player.frozen ||= player.frame !== drawn;
      }
    }
  }

  #dial(url: string, localMs: () => number): Dial {
    return (events) => {
      const socket = new WebSocket(url, { perMessageDeflate: false });
      socket.on("open", () => events.open(localMs()));
      socket.on("message", (frame: Buffer) => {
        this.tally.bytesDown += frame.length;
        this.tally.framesDown++;
        events.message(frame, localMs());
      });
      socket.on("error", (error) => (this.trouble = error.message));
      socket.on("close", (code, reason) => events.close(code, String(reason), localMs()));
      return {
        send: (frame) => {
          this.tally.bytesUp += frame.length;
          this.tally.framesUp++;
          socket.send(frame);
        },
        close: () => socket.terminate(),
      };
    };
  }
}
