import { WireError } from "../../protocol/wire/bits";
import { MAX_FRAME_BYTES } from "../../protocol/wire/frame";
import { CLOSE_CODES, Refusal } from "../../protocol/wire/handshake";
import { cutText } from "../../protocol/wire/text";
import { Allowance } from "./allowance";

/** What a host is to do with one of its sockets. */
export type Output<Socket> =
  { socket: Socket; frame: Uint8Array<ArrayBuffer> } | { socket: Socket; code: number; reason: string };

export interface Peer<Socket> {
  readonly socket: Socket;
  readonly openedAtMs: number;
  readonly frames: Allowance;
  readonly bytes: Allowance;
  heardAtMs: number;
  /** The seat that it was welcomed to, or 0. */
  seatId: number;
}

export interface Arrival<Socket> {
  readonly peer: Peer<Socket>;
  readonly frame: Uint8Array;
  readonly atMs: number;
}

/** Honest play sends 30 to 60 frames a second, and about a hundred at once after a long stall. */
export const FRAME_BURST = 400;
const FRAMES_PER_SECOND = 150;
/** Honest play sends about 1 kB a second, and up to 12 kB in lossy mode. A client's window lets 16 KiB go at once. */
const BYTE_BURST = 96 * 1024;
const BYTES_PER_SECOND = 32 * 1024;
const MAX_UNGREETED = 128;
const GREETING_MS = 5000;
const SILENCE_MS = 15_000;
/** A longer reason makes `close` throw. */
const MAX_REASON_BYTES = 123;

/**
 * The room's sockets. Its handlers only check and queue; the tick drains the queue. Sockets are told apart by object,
 * since a host's connection ids are chosen by the client.
 */
export class Gate<Socket> {
  readonly #peers = new Map<Socket, Peer<Socket>>();
  #arrivals: Arrival<Socket>[] = [];
  #outputs: Output<Socket>[] = [];

  constructor(private readonly onGone: (peer: Peer<Socket>) => void) {}

  get size(): number {
    return this.#peers.size;
  }

  /** How many frames wait for the next tick. */
  get waiting(): number {
    return this.#arrivals.length;
  }

  open(socket: Socket, nowMs: number): void {
    const ungreeted = [...this.#peers.values()].filter(({ seatId }) => seatId === 0);
    const peer = {
      socket,
      openedAtMs: nowMs,
      heardAtMs: nowMs,
      seatId: 0,
      frames: new Allowance(FRAME_BURST, FRAMES_PER_SECOND / 1000),
      bytes: new Allowance(BYTE_BURST, BYTES_PER_SECOND / 1000),
    };
    this.#peers.set(socket, peer);
    // The oldest goes, or sockets that say nothing could keep everyone else out. An honest client dials again.
    if (ungreeted.length >= MAX_UNGREETED)
      this.refuse(ungreeted[0], new Refusal("silent", "Too many sockets have yet to say hello."));
  }

  receive(socket: Socket, message: Uint8Array | string, nowMs: number): void {
    const peer = this.#peers.get(socket);
    if (!peer) return;
    peer.heardAtMs = nowMs;
    if (typeof message === "string") this.refuse(peer, new WireError("frames are binary, not text"));
    else if (message.length > MAX_FRAME_BYTES)
      this.refuse(peer, new WireError(`a frame is over ${MAX_FRAME_BYTES} bytes`));
    else if (!peer.frames.take(nowMs)) this.refuse(peer, new Refusal("quota", "Too many frames, too quickly."));
    else if (!peer.bytes.take(nowMs, message.length))
      this.refuse(peer, new Refusal("quota", "Too many bytes, too quickly."));
    else this.#arrivals.push({ peer, frame: message, atMs: nowMs });
  }

  closed(socket: Socket): void {
    const peer = this.#peers.get(socket);
    if (!peer) return;
    this.#peers.delete(socket);
    this.onGone(peer);
  }

  /** Hands each waiting frame to `handle`, and closes the socket of any that it refuses. */
  drain(handle: (arrival: Arrival<Socket>) => void): void {
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    for (const arrival of arrivals) {
      if (!this.#peers.has(arrival.peer.socket)) continue;
      try {
        handle(arrival);
      } catch (error) {
        if (!(error instanceof WireError || error instanceof Refusal)) throw error;
        this.refuse(arrival.peer, error);
      }
    }
  }

  closeSilent(nowMs: number): void {
    for (const peer of this.#peers.values()) {
      if (peer.seatId === 0 ? nowMs - peer.openedAtMs > GREETING_MS : nowMs - peer.heardAtMs > SILENCE_MS) {
        this.refuse(peer, new Refusal("silent", "Nothing was heard for too long."));
      }
    }
  }

  send(peer: Peer<Socket>, frame: Uint8Array<ArrayBuffer>): void {
    this.#outputs.push({ socket: peer.socket, frame });
  }

  refuse(peer: Peer<Socket>, error: Refusal | WireError): void {
    const [code, reason] =
      error instanceof Refusal
        ? [CLOSE_CODES[error.reason], error.message]
        : [CLOSE_CODES.malformed, `Bad frame: ${error.message}.`];
    this.#outputs.push({ socket: peer.socket, code, reason: cutText(reason, MAX_REASON_BYTES) });
    this.closed(peer.socket);
  }

  refuseAll(refusal: Refusal): void {
    for (const peer of this.#peers.values()) this.refuse(peer, refusal);
  }

  takeOutputs(): Output<Socket>[] {
    const outputs = this.#outputs;
    this.#outputs = [];
    return outputs;
  }
}
