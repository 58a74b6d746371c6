import type { ListedRoom } from "../../protocol/lobby";
import { REPORT_MS } from "../lobby/lobby";
import { REPORT_METHOD } from "./lobby-host";

export type CallLobby = (request: { method: string; body: string }) => Promise<unknown>;

/** Keeps the lobby told of a public room, one call at a time. A call that fails is made good by the next. */
export class Reporter {
  #told = { players: 0, atMs: 0 };
  #calling = false;
  /** The newest that has not been sent. */
  #waiting: ListedRoom | undefined;

  constructor(private readonly callLobby: CallLobby) {}

  isDue(players: number, nowMs: number): boolean {
    return players !== this.#told.players || (players > 0 && nowMs - this.#told.atMs >= REPORT_MS);
  }

  report(room: ListedRoom, nowMs: number): void {
    this.#told = { players: room.players, atMs: nowMs };
    this.#waiting = room;
    if (!this.#calling) void this.#call();
  }

  async #call(): Promise<void> {
    this.#calling = true;
    for (let room; (room = this.#waiting);) {
      this.#waiting = undefined;
      await this.callLobby({ method: REPORT_METHOD, body: JSON.stringify(room) }).catch((error: unknown) =>
        console.error(error),
      );
    }
    this.#calling = false;
  }
}
