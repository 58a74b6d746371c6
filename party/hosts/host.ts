import type { Rules } from "../../protocol/game";
import { Refusal } from "../../protocol/wire/handshake";
import type { Output } from "../room/gate";
import { Room } from "../room/room";
import { capacityOf } from "./lobby-host";
import { Reporter, type CallLobby } from "./reporter";

export interface HostSocket {
  send(frame: Uint8Array<ArrayBuffer>): void;
  close(code: number, reason: string): void;
}

/** What an adapter supplies. */
export interface Platform {
  /** The room's name. PartyServer knows it only once a request has come. */
  code(): string;
  readonly callLobby: CallLobby;
}

/** Gives a room what it lacks: a clock, a timer, a secret and real sockets. Both adapters are thin shells around this. */
export class Host {
  #room: Room<HostSocket>;
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly #reporter: Reporter;

  constructor(
    private readonly rules: Rules,
    private readonly platform: Platform,
  ) {
    this.#reporter = new Reporter(platform.callLobby);
    this.#room = this.#newRoom();
  }

  open(socket: HostSocket): void {
    this.#room.gate.open(socket, Date.now());
    if (this.#timer === undefined) this.#run();
  }

  message(socket: HostSocket, message: string | ArrayBuffer | ArrayBufferView): void {
    const frame =
      typeof message === "string"
        ? message
        : ArrayBuffer.isView(message)
          ? new Uint8Array(message.buffer, message.byteOffset, message.byteLength)
          : new Uint8Array(message);
    this.#room.gate.receive(socket, frame, Date.now());
  }

  closed(socket: HostSocket): void {
    this.#room.gate.closed(socket);
  }

  request(request: { method: string }): Response {
    if (request.method !== "GET") return Response.json({ error: "Only GET is allowed." }, { status: 405 });
    const summary = this.#room.summary();
    const headers = { "cache-control": "no-store" };
    if (summary) return Response.json(summary, { headers });
    return Response.json({ error: "There is no such room.", tick: 0, players: 0, bots: 0 }, { status: 404, headers });
  }

  #newRoom(): Room<HostSocket> {
    const [a, b, c, d] = crypto.getRandomValues(new Uint32Array(4));
    return new Room(this.rules, { secret: [a, b, c, d], epoch: Date.now() });
  }

  /** A timer keeps the object awake and billed, so there is none while there is no socket. */
  #run(): void {
    try {
      this.#deliver(this.#room.advance(Date.now()));
    } catch (error) {
      console.error(error);
      this.#room.gate.refuseAll(new Refusal("failed", "The room has failed."));
      this.#deliver(this.#room.gate.takeOutputs());
      this.#room = this.#newRoom();
    }
    this.#report();
    // Timers cut their delay to whole milliseconds, so it is rounded up here, and measured from the deadline.
    const delayMs = Math.max(0, Math.ceil(this.#room.nextTickAtMs - Date.now()));
    this.#timer = this.#room.gate.size > 0 ? setTimeout(() => this.#run(), delayMs) : undefined;
  }

  #report(): void {
    const room = this.#room;
    const players = room.seating.connected;
    if (!room.isPublic || !this.#reporter.isDue(players, Date.now())) return;
    const listed = {
      code: this.platform.code(),
      players,
      capacity: capacityOf(this.rules),
      details: room.summary() ?? {},
    };
    this.#reporter.report(listed, Date.now());
  }

  #deliver(outputs: readonly Output<HostSocket>[]): void {
    for (const output of outputs) {
      try {
        if ("frame" in output) output.socket.send(output.frame);
        else output.socket.close(output.code, output.reason);
      } catch {
        // Both throw on a socket that the other end has closed.
        this.closed(output.socket);
      }
    }
  }
}
