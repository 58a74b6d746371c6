import type { Snapshot } from "../../../protocol/wire/snapshot";
import type { Prediction } from "../../testing/checks/footprints";
import type { Truth } from "./truth";

/** Counts the times that one client's predicted position differed from the room's, in any game. */
export class Mispredictions {
  count = 0;
  /** How many predictions were compared. */
  compared = 0;
  #open: Prediction<unknown>[] = [];
  #newestTick = 0;

  constructor(
    private readonly truth: Truth,
    /** Of a position. Both ends round to these, so agreement is exact. */
    private readonly stepsPerMetre: number,
  ) {}

  /** On a new socket, what was under way is void, and a restored room's ticks may have gone back. */
  restart(): void {
    this.#open = [];
    this.#newestTick = 0;
  }

  onPrediction(prediction: Prediction<unknown>): void {
    this.#open.push(prediction);
  }

  onSnapshot(seatId: number, { tick, command }: Snapshot): void {
    if (tick <= this.#newestTick) return;
    this.#newestTick = tick;
    while (this.#open.length > 0 && this.#open[0].command < command) this.#open.shift();
    const actual = this.truth.body(tick, seatId);
    if (this.#open.at(0)?.command !== command || !actual) return;
    const { x, y, life } = this.#open[0].footprint;
    const excused = life !== actual.life || !actual.inPlay;
    if (!excused) this.compared++;
    if (life === actual.life && this.#isSame(x, actual.x) && this.#isSame(y, actual.y)) return;
    if (!excused) this.count++;
    // The predictions under way began from the same wrong place, and one cause counts once.
    this.#open = [];
  }

  #isSame(a: number, b: number): boolean {
    return Math.round(a * this.stepsPerMetre) === Math.round(b * this.stepsPerMetre);
  }
}
