import type { ListedRoom } from "../../protocol/lobby";
import { AddressLimit } from "./address-limit";
import { MAX_ROOMS, STALE_MS } from "./lobby";

export interface Quotas {
  /** How many rooms may be running at once. */
  readonly maxRooms: number;
  /** Both are for each ten minutes. */
  readonly roomsPerAddress: number;
  readonly quickPlaysPerAddress: number;
}

/** Running totals, since the room was last loaded. */
export interface Meters {
  /** How often the room's timer was more than a tick late. */
  lateTicks: number;
  bytesIn: number;
  bytesOut: number;
}

export interface RoomReport extends ListedRoom, Meters {
  readonly isPublic: boolean;
}

/** Every room that is running, private ones too. Like the lobby it stores nothing, and the rooms' reports fill it. */
export class Registry {
  /** A room that has been let in has no report at first. */
  readonly #rooms = new Map<string, { report?: RoomReport; atMs: number }>();
  readonly #starts: AddressLimit;

  constructor(private readonly quotas: Quotas) {
    this.#starts = new AddressLimit(quotas.roomsPerAddress);
  }

  /** Lets a room start, or says why not. */
  admit(code: string, address: string, nowMs: number): string | undefined {
    this.#expire(nowMs);
    if (this.#rooms.has(code)) return undefined;
    if (this.#rooms.size >= Math.min(this.quotas.maxRooms, MAX_ROOMS))
      return "The server is running as many rooms as it may.";
    if (!this.#starts.take(address, nowMs)) return "Too many rooms have been started from your address.";
    this.#rooms.set(code, { atMs: nowMs });
    return undefined;
  }

  report(report: RoomReport, nowMs: number): void {
    if (report.players === 0) this.#rooms.delete(report.code);
    else if (this.#rooms.has(report.code) || this.#rooms.size < MAX_ROOMS)
      this.#rooms.set(report.code, { report, atMs: nowMs });
  }

  list(nowMs: number): RoomReport[] {
    this.#expire(nowMs);
    return [...this.#rooms.values()].flatMap(({ report }) => report ?? []);
  }

  #expire(nowMs: number): void {
    for (const [code, { atMs }] of this.#rooms) if (nowMs - atMs > STALE_MS) this.#rooms.delete(code);
  }
}
