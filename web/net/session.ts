import { Conditioner, PERFECT, type Conditions } from "../../protocol/link/conditioner";
import { WireError } from "../../protocol/wire/bits";
import { closeReasonOf, Refusal, type CloseReason } from "../../protocol/wire/handshake";
import { Connection } from "./connection";
import type { JoinOptions, Order, Report } from "./messages";

export interface SocketEvents {
  /** The server has answered a probe, and the socket is now being opened. */
  reached(nowMs: number): void;
  open(nowMs: number): void;
  message(frame: Uint8Array, nowMs: number): void;
  close(code: number, reason: string, nowMs: number): void;
}

export interface Socket {
  send(frame: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

/** Opens a socket to the room, and tells of it later, never during the call. `retry` is set after a failure. */
export type Dial = (events: SocketEvents, retry: boolean) => Socket;

/** The room sends something at least four times a second, so this much silence means that the socket is dead. */
const SILENCE_MS = 1700;
/** A handshake takes several round trips, and may have to wake the room. */
const OPENING_MS = 10_000;
/** Once a probe has woken the room, a socket gets only this long, and twice as long each time that it was not enough. */
const REOPENING_MS = 1500;
const RETRY_MS = 250;
/** A deploy is over within this many tries. After them, a server that is in trouble is asked less often. */
const QUICK_RETRIES = 20;
const SLOW_RETRY_MS = 1000;
/** Heartbeats and resends are looked at this often. */
const POLL_MS = 25;

/** Keeps a connection going: it dials, notices a dead socket and dials again, until the room turns it away. */
export class Session {
  readonly #connection: Connection;
  readonly #incoming = new Conditioner<Uint8Array>(PERFECT, 1);
  readonly #outgoing = new Conditioner<Uint8Array<ArrayBuffer>>(PERFECT, 2);
  #conditions: Conditions | undefined;
  #socket: Socket | undefined;
  #state: "waiting" | "dialling" | "open" | "ended" = "waiting";
  /** When to dial, or else when to give up on the socket. */
  #deadlineMs = -Infinity;
  #dials = 0;
  /** Both start afresh when the room is heard. */
  #failures = 0;
  #patienceMs = REOPENING_MS;

  constructor(
    options: JoinOptions,
    private readonly dial: Dial,
    private readonly report: (report: Report) => void,
  ) {
    this.#connection = new Connection(options, report);
  }

  order(order: Order, nowMs: number): void {
    this.#guard(() => {
      if (order.kind === "commands") this.#connection.sendCommands(order.socket, order.commands);
      else if (order.kind === "string") this.#connection.sendString(order.text);
      else if (order.kind === "conditions") this.#conditions = order.conditions;
      else this.#end("left", "");
    });
    this.update(nowMs);
  }

  /** Does what is due, and returns when to call again. */
  update(nowMs: number): number {
    if (this.#state !== "ended" && nowMs >= this.#deadlineMs) {
      if (this.#state === "waiting") this.#dial(nowMs);
      else this.#lose(nowMs);
    }
    if (this.#state === "open") this.#guard(() => this.#pump(nowMs));
    return this.#state === "ended"
      ? Infinity
      : Math.min(nowMs + POLL_MS, this.#incoming.nextAtMs, this.#outgoing.nextAtMs);
  }

  #dial(nowMs: number): void {
    this.#state = "dialling";
    this.#deadlineMs = nowMs + OPENING_MS;
    const socket: Socket = this.dial(
      {
        reached: (atMs) => {
          if (socket !== this.#socket) return;
          this.#deadlineMs = atMs + this.#patienceMs + 2 * (this.#conditions?.delayMs ?? 0);
          this.#patienceMs = Math.min(OPENING_MS, 2 * this.#patienceMs);
        },
        open: (atMs) => {
          if (socket !== this.#socket) return;
          this.#state = "open";
          this.#connection.opened();
          this.update(atMs);
        },
        message: (frame, atMs) => {
          if (socket !== this.#socket) return;
          this.#deadlineMs = atMs + SILENCE_MS + 2 * (this.#conditions?.delayMs ?? 0);
          this.#failures = 0;
          this.#patienceMs = REOPENING_MS;
          this.#incoming.send(frame, atMs);
          this.update(atMs);
        },
        close: (code, message, atMs) => {
          if (socket !== this.#socket) return;
          const reason = closeReasonOf(code);
          if (reason && reason !== "silent") this.#end(reason, message);
          else this.#lose(atMs);
        },
      },
      this.#dials++ > 0,
    );
    this.#socket = socket;
  }

  #pump(nowMs: number): void {
    const connection = this.#connection;
    for (let frame; (frame = this.#incoming.receive(nowMs));) connection.receive(frame, nowMs);
    if (this.#conditions) this.#applyConditions(this.#conditions);
    for (const frame of connection.poll(nowMs)) this.#outgoing.send(frame, nowMs);
    for (let frame; (frame = this.#outgoing.receive(nowMs));) this.#socket?.send(frame);
  }

  /** A frame of the ordered mode must never be lost, so loss begins only when both ends have left that mode. */
  #applyConditions(conditions: Conditions): void {
    const { link, welcomed } = this.#connection;
    const lossy = welcomed && conditions.mode === "lossy" && link?.toleratesLoss;
    if (welcomed) this.#connection.mode = conditions.mode;
    this.#incoming.conditions = this.#outgoing.conditions = lossy ? conditions : { ...conditions, mode: "ordered" };
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (error instanceof Refusal) this.#end(error.reason, error.message);
      else if (error instanceof WireError) this.#end("malformed", `The room sent a bad frame: ${error.message}.`);
      else throw error;
    }
  }

  #lose(nowMs: number): void {
    if (this.#state === "open") this.report({ kind: "lost" });
    this.#hangUp();
    this.#state = "waiting";
    this.#deadlineMs = nowMs + (this.#failures++ < QUICK_RETRIES ? RETRY_MS : SLOW_RETRY_MS);
  }

  #end(reason: CloseReason | "left", message: string): void {
    if (this.#state === "ended") return;
    this.#hangUp();
    this.#state = "ended";
    this.report({ kind: "closed", reason, message });
  }

  #hangUp(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
    this.#incoming.clear();
    this.#outgoing.clear();
  }
}
