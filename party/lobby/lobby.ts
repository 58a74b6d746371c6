import type { ListedRoom } from "../../protocol/lobby";

/** A room reports this often, and at once when someone comes or goes. */
export const REPORT_MS = 5000;
export const STALE_MS = 3 * REPORT_MS;
/** How long a seat is kept for someone who has been sent to a room and has not arrived. */
const PROMISE_MS = 10_000;
export const MAX_ROOMS = 20_000;
const MAX_LISTED = 50;

interface Entry {
  room: ListedRoom;
  reportedAtMs: number;
  /** When each promise lapses, soonest first. */
  promises: number[];
}

/** Quick play and the list of public rooms. It stores nothing: after a restart, the rooms' reports fill it again. */
export class Lobby {
  readonly #entries = new Map<string, Entry>();

  constructor(
    private readonly capacity: number,
    private readonly newCode: () => string,
  ) {}

  report(room: ListedRoom, nowMs: number): void {
    const entry = this.#entries.get(room.code);
    if (!entry && this.#entries.size >= MAX_ROOMS) return this.#expire(nowMs);
    // Whoever has arrived since the last report is taken to be someone who was promised a seat.
    const promises = entry?.promises.slice(Math.max(0, room.players - entry.room.players)) ?? [];
    this.#entries.set(room.code, { room, reportedAtMs: nowMs, promises });
  }

  /** Those with space come first, and of these the fullest. */
  list(nowMs: number): ListedRoom[] {
    this.#expire(nowMs);
    const rank = ({ players, capacity }: ListedRoom): number => (players < capacity ? players : 0);
    const rooms = Array.from(this.#entries.values(), ({ room }) => room).filter(({ players }) => players > 0);
    return rooms.sort((a, b) => rank(b) - rank(a)).slice(0, MAX_LISTED);
  }

  /**
   * The code of the fullest room with space, or of a new one; `undefined` if there may be no more rooms. The room is
   * not touched, since an object lives near whoever calls it first, and that should be a player.
   */
  quickPlay(nowMs: number): string | undefined {
    this.#expire(nowMs);
    const taken = ({ room, promises }: Entry): number => room.players + promises.length;
    let best: Entry | undefined;
    for (const entry of this.#entries.values()) {
      if (taken(entry) < entry.room.capacity && (!best || taken(entry) > taken(best))) best = entry;
    }
    if (!best && this.#entries.size >= MAX_ROOMS) return undefined;
    best ??= {
      room: { code: this.newCode(), players: 0, capacity: this.capacity, details: {} },
      reportedAtMs: nowMs,
      promises: [],
    };
    best.promises.push(nowMs + PROMISE_MS);
    this.#entries.set(best.room.code, best);
    return best.room.code;
  }

  #expire(nowMs: number): void {
    for (const [code, entry] of this.#entries) {
      while (entry.promises[0] <= nowMs) entry.promises.shift();
      const { players } = entry.room;
      if (players > 0 ? nowMs - entry.reportedAtMs > STALE_MS : entry.promises.length === 0) this.#entries.delete(code);
    }
  }
}
