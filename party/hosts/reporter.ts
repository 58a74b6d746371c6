import { REPORT_MS } from "../lobby/lobby";
import type { RoomReport } from "../lobby/registry";
import { describeError, type Log } from "../room/log";
import type { CallLobby } from "./calls";

/** A lobby that takes longer than this is taken to be down. */
const ADMIT_TIMEOUT_MS = 3000;

/** A room's dealings with the lobby. Reports go one at a time, and one that fails is made good by the next. */
export class Reporter {
  #told = { players: 0, atMs: 0 };
  #calling = false;
  /** The newest that has not been sent. */
  #waiting: RoomReport | undefined;

  constructor(
    private readonly callLobby: CallLobby,
    private readonly log: Log,
  ) {}

  /** Gives the reason if the room may not start. Play does not depend on the lobby: with no answer, it may. */
  async askToStart(code: string, address: string): Promise<string | undefined> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("The lobby did not answer in time")), ADMIT_TIMEOUT_MS);
    });
    try {
      const response = await Promise.race([this.callLobby({ kind: "admit", code, address }), late]);
      return (await response.json<{ refusal?: string }>()).refusal;
    } catch (error) {
      this.log("error", "lobby-failed", describeError(error));
      return undefined;
    } finally {
      clearTimeout(timer ?? null);
    }
  }

  isDue(players: number, nowMs: number): boolean {
    return players !== this.#told.players || (players > 0 && nowMs - this.#told.atMs >= REPORT_MS);
  }

  report(report: RoomReport, nowMs: number): void {
    this.#told = { players: report.players, atMs: nowMs };
    this.#waiting = report;
    if (!this.#calling) void this.#call();
  }

  async #call(): Promise<void> {
    this.#calling = true;
    for (let report; (report = this.#waiting);) {
      this.#waiting = undefined;
      try {
        await this.callLobby({ kind: "report", report });
      } catch (error) {
        this.log("error", "lobby-failed", describeError(error));
      }
    }
    this.#calling = false;
  }
}
