import type { Rules } from "../../protocol/game";
import { CLOSE_CODES, closeReasonOf, HOLD_SECONDS, Refusal } from "../../protocol/wire/handshake";
import type { Meters } from "../lobby/registry";
import type { Output } from "../room/gate";
import { describeError, type Log } from "../room/log";
import { answer, FILE_HEADER, refuse, type CallLobby, type FileCall } from "./calls";
import { serveFile } from "./downloads";
import { HostedRoom } from "./hosted-room";
import { capacityOf } from "./lobby-host";
import { consoleLog } from "./logger";
import { Reporter } from "./reporter";
import type { Shelf } from "./shelf";

export interface HostSocket {
  send(frame: Uint8Array<ArrayBuffer>): void;
  close(code: number, reason: string): void;
}

/** What an adapter supplies. */
export interface Platform {
  /** The room's name, or "" when an alarm has woken it: a host knows it only from a request. */
  code(): string;
  readonly callLobby: CallLobby;
  readonly shelf: Shelf;
  readonly isAudited?: boolean;
}

/** WebSocket's own code for "try again later". */
const TRY_AGAIN = 1013;

/**
 * Gives a room what it lacks: a clock, a timer, a secret, storage and real sockets. Both adapters are thin shells
 * around this. Nothing that a client can call throws, since a host would tell the client all about it.
 */
export class Host {
  #room: HostedRoom<HostSocket>;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #loading: Promise<void> | undefined;
  readonly #log: Log = consoleLog(() => ({ room: this.platform.code() }));
  readonly #reporter: Reporter;
  readonly #meters: Meters = { lateTicks: 0, bytesIn: 0, bytesOut: 0 };

  constructor(
    private readonly rules: Rules,
    private readonly platform: Platform,
  ) {
    this.#reporter = new Reporter(platform.callLobby, this.#log);
    this.#room = this.#newRoom();
  }

  /** No frame may be handed in until this has resolved. Both hosts hold the upgrade back for it. */
  async open(socket: HostSocket, address: string): Promise<void> {
    try {
      await this.#load();
      const reason = this.#isDormant() ? await this.#reporter.askToStart(this.platform.code(), address) : undefined;
      if (reason) return this.#deliver([{ socket, code: CLOSE_CODES.busy, reason }]);
      this.#room.open(socket, Date.now());
      if (this.#timer === undefined) this.#run();
    } catch (error) {
      this.#log("error", "open-failed", describeError(error));
      this.#deliver([{ socket, code: TRY_AGAIN, reason: "The room cannot be opened just now." }]);
    }
  }

  message(socket: HostSocket, message: string | ArrayBuffer | ArrayBufferView): void {
    const frame =
      typeof message === "string"
        ? message
        : ArrayBuffer.isView(message)
          ? new Uint8Array(message.buffer, message.byteOffset, message.byteLength)
          : new Uint8Array(message);
    this.#meters.bytesIn += frame.length;
    this.#room.receive(socket, frame, Date.now());
  }

  closed(socket: HostSocket): void {
    this.#room.closed(socket);
  }

  /** A GET of the room or of a file, or the operator's DELETE. */
  async request({ method, headers }: { method: string; headers: Pick<Headers, "get"> }): Promise<Response> {
    try {
      await this.#load();
      const { archive } = this.platform.shelf;
      const file = headers.get(FILE_HEADER);
      if (file !== null) return serveFile(archive, this.platform.code(), JSON.parse(file) as FileCall);
      const summary = this.#room.summary();
      const nobody = { tick: 0, players: 0, bots: 0 };
      // Recordings outlast their room.
      if (method === "DELETE" && (summary || archive.nextExpiryAtMs < Infinity)) {
        await this.#delete("operator", new Refusal("ended", "The operator closed this room."));
        return answer(summary ?? nobody);
      }
      return summary ? answer(summary) : answer({ error: "There is no such room.", ...nobody }, 404);
    } catch (error) {
      this.#log("error", "request-failed", describeError(error));
      return refuse(503, "The room cannot answer just now.");
    }
  }

  async alarm(): Promise<void> {
    await this.#load();
    const isInUse = this.#room.seating.connected > 0;
    if (!(await this.platform.shelf.hasExpired(isInUse))) return;
    await this.#delete("empty", new Refusal("silent", "The room has expired."));
  }

  /** A match that people are only coming back to needs nobody's leave, or a deploy could end it. */
  #isDormant(): boolean {
    if (this.#room.seating.connected > 0) return false;
    return !this.#room.state || Date.now() - this.platform.shelf.savedAtMs > HOLD_SECONDS * 1000;
  }

  #load(): Promise<void> {
    return (this.#loading ??= this.#restore().catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    }));
  }

  async #restore(): Promise<void> {
    const text = await this.platform.shelf.read();
    if (text === undefined) return;
    try {
      const room = this.#newRoom(text);
      this.#log("info", "restored", { tick: room.summary()?.tick });
      this.#room = room;
    } catch (error) {
      this.#log("error", "checkpoint-unreadable", describeError(error));
      await this.platform.shelf.setAside(text);
    }
  }

  #newRoom(checkpoint?: string): HostedRoom<HostSocket> {
    const { shelf, isAudited = false } = this.platform;
    return new HostedRoom(this.rules, shelf, this.#log, isAudited, checkpoint);
  }

  /** A timer keeps the object awake and billed, so there is none while there is no socket. */
  #run(): void {
    const room = this.#room;
    const { tickRate = 60 } = this.rules.game.schema;
    if (this.#timer !== undefined && Date.now() - room.wakeAtMs > 1000 / tickRate) this.#meters.lateTicks++;
    this.#timer = undefined;
    try {
      this.#deliver(room.advance(Date.now()));
      if (room.gate.size === 0) room.pause(Date.now());
      this.#report();
    } catch (error) {
      this.#log("error", "stopped", { cause: "engine", tick: room.state?.tick, ...describeError(error) });
      room.failure = "rules";
    }
    if (room.failure) return this.#abandon(room.failure);
    // Timers cut their delay to whole milliseconds, so it is rounded up here, and measured from the deadline.
    const delayMs = Math.max(0, Math.ceil(room.wakeAtMs - Date.now()));
    if (room.gate.size > 0) this.#timer = setTimeout(() => this.#run(), delayMs);
  }

  /** Whoever comes next finds a fresh room, since the checkpoint would only fail again; unless storage was at fault. */
  #abandon(failure: "rules" | "storage"): void {
    this.#replaceRoom(new Refusal("failed", "The room has failed."));
    const { shelf } = this.platform;
    const setAside = async (): Promise<void> => {
      const text = await shelf.read();
      if (text !== undefined) await shelf.setAside(text);
    };
    const onError = (error: unknown): void => this.#log("error", "checkpoint-failed", describeError(error));
    this.#loading = failure === "rules" ? setAside().catch(onError) : undefined;
  }

  async #delete(cause: "operator" | "empty", refusal: Refusal): Promise<void> {
    this.#replaceRoom(refusal);
    const { shelf } = this.platform;
    await (cause === "operator" ? shelf.clear() : shelf.retire());
    this.#log("info", "deleted", { cause });
  }

  #replaceRoom(refusal: Refusal): void {
    const { gate, isPublic } = this.#room;
    gate.refuseAll(refusal);
    this.#deliver(gate.takeOutputs());
    clearTimeout(this.#timer ?? null);
    this.#timer = undefined;
    this.#room = this.#newRoom();
    this.#report(isPublic);
  }

  #report(isPublic = this.#room.isPublic): void {
    const players = this.#room.seating.connected;
    if (!this.#reporter.isDue(players, Date.now())) return;
    const listed = { code: this.platform.code(), players, capacity: capacityOf(this.rules) };
    this.#reporter.report({ ...listed, isPublic, ...this.#meters, details: this.#room.summary() ?? {} }, Date.now());
  }

  #deliver(outputs: readonly Output<HostSocket>[]): void {
    for (const output of outputs) {
      try {
        if ("frame" in output) {
          this.#meters.bytesOut += output.frame.length;
          output.socket.send(output.frame);
        } else {
          this.#log("info", "refused", { reason: closeReasonOf(output.code), message: output.reason });
          output.socket.close(output.code, output.reason);
        }
      } catch {
        // Both throw on a socket that the other end has closed.
        this.closed(output.socket);
      }
    }
  }
}
