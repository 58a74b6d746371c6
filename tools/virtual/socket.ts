import type { Gate } from "../../party/room/gate";
import type { Conditioner, Conditions } from "../../protocol/link/conditioner";
import type { Socket, SocketEvents } from "../../web/net/session";

/** What a socket needs to know of the player whose it is. */
export interface Line {
  conditions: Conditions;
  /** While this is set, nothing gets through, and no new socket opens. An ordered stream keeps its frames. */
  offline: boolean;
  localMs(nowMs: number): number;
  onBytes?: (frame: Uint8Array, direction: "up" | "down") => void;
}

type Item = Uint8Array | { code: number; reason: string };

/** A WebSocket under virtual time. A close follows the frames that were sent before it, and is never lost. */
export class VirtualSocket implements Socket {
  #opensAtMs: number;
  #clientClosed = false;
  #roomClosed = false;

  constructor(
    private readonly line: Line,
    private readonly events: SocketEvents,
    private readonly clock: { readonly nowMs: number },
    private readonly up: Conditioner<Item>,
    private readonly down: Conditioner<Item>,
  ) {
    this.#opensAtMs = clock.nowMs + 2 * line.conditions.delayMs;
  }

  get nextAtMs(): number {
    return this.line.offline ? Infinity : Math.min(this.#opensAtMs, this.up.nextAtMs, this.down.nextAtMs);
  }

  get finished(): boolean {
    return (
      (this.#clientClosed || this.#roomClosed) &&
      Math.min(this.#opensAtMs, this.up.nextAtMs, this.down.nextAtMs) === Infinity
    );
  }

  send(frame: Uint8Array): void {
    this.line.onBytes?.(frame, "up");
    if (!this.#clientClosed) this.#put(this.up, frame);
  }

  close(): void {
    if (!this.#clientClosed) this.#put(this.up, { code: 1000, reason: "" });
    this.#clientClosed = true;
  }

  sendFromRoom(frame: Uint8Array): void {
    if (!this.#roomClosed) this.#put(this.down, frame);
  }

  closeFromRoom(code: number, reason: string): void {
    if (!this.#roomClosed) this.#put(this.down, { code, reason });
    this.#roomClosed = true;
  }

  /** Does the one thing that is due. */
  act(gate: Gate<VirtualSocket>, nowMs: number): void {
    const localMs = this.line.localMs(nowMs);
    if (this.#opensAtMs <= nowMs) {
      this.#opensAtMs = Infinity;
      if (this.#clientClosed || this.#roomClosed) return;
      gate.open(this, nowMs);
      return this.events.open(localMs);
    }
    const fromClient = this.up.receive(nowMs);
    if (fromClient) return fromClient instanceof Uint8Array ? gate.receive(this, fromClient, nowMs) : gate.closed(this);
    const fromRoom = this.down.receive(nowMs);
    if (!fromRoom || this.#clientClosed) return;
    if (!(fromRoom instanceof Uint8Array)) return this.events.close(fromRoom.code, fromRoom.reason, localMs);
    this.line.onBytes?.(fromRoom, "down");
    this.events.message(fromRoom, localMs);
  }

  #put(path: Conditioner<Item>, item: Item): void {
    const { conditions, offline } = this.line;
    const isFrame = item instanceof Uint8Array;
    if (isFrame && offline && conditions.mode === "lossy") return;
    path.conditions = isFrame ? conditions : { ...conditions, mode: "ordered" };
    path.send(item, this.clock.nowMs);
  }
}
