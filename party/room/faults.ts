import { Allowance } from "./allowance";
import { describeError, type Log } from "./log";
import type { State } from "./state";

/** A rare slip is survived for ever, and a rule that throws on every tick stops the room in a third of a second. */
const ROOM_FAULT_BURST = 20;
const SEAT_FAULT_BURST = 5;
const FAULTS_PER_SECOND = 1;

/**
 * Contains what the game's code throws. What a seat's own commands cause counts against that seat alone, or one
 * client that had found a bug could stop the room with it.
 */
export class Faults {
  /** Set once the room has failed too often to go on. */
  fatal = false;
  readonly #room: Allowance;
  readonly #seats = new WeakMap<object, Allowance>();

  constructor(
    private readonly tickRate: number,
    private readonly log: Log,
  ) {
    this.#room = new Allowance(ROOM_FAULT_BURST, FAULTS_PER_SECOND / tickRate);
  }

  contain(state: State, during: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.note(state, during, error);
      if (!this.#room.take(state.tick)) this.fatal = true;
    }
  }

  /** Returns false if the seat has caused too many. */
  blame(state: State, seat: { id: number }, during: string, error: unknown): boolean {
    this.note(state, during, error, seat.id);
    const allowance = this.#seats.get(seat) ?? new Allowance(SEAT_FAULT_BURST, FAULTS_PER_SECOND / this.tickRate);
    this.#seats.set(seat, allowance);
    return allowance.take(state.tick);
  }

  note({ tick, secret }: Pick<State, "tick" | "secret">, during: string, error: unknown, seat?: number): void {
    const seed = secret.map((word) => word.toString(16).padStart(8, "0")).join("");
    this.log("error", "fault", { during, tick, seed, seat, ...describeError(error) });
  }
}
