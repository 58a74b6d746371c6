import type { PackedEvent } from "../../protocol/wire/events";
import type { Snapshot } from "../../protocol/wire/snapshot";

export interface Issue {
  readonly snapshot: Snapshot;
  /** The bounded events since the snapshot before. */
  readonly events: readonly PackedEvent[];
}

/** Half a minute at 60 ticks. It bounds what a line holds. */
const MAX_DELAY_TICKS = 1800;

/** Holds back what a seat is sent, so that a spectator has nothing fresh to tell a player. */
export class DelayLine {
  #held: Issue[] = [];

  /** Gives the issue of `delayTicks` ago under the present tick. Until there is one that old, it shows no entities. */
  pass(issue: Issue, delayTicks: number): Issue {
    const { tick, command, queueDepth, worldSerial } = issue.snapshot;
    if (this.#held.length > 0 && (delayTicks <= 0 || this.#held[0].snapshot.worldSerial !== worldSerial))
      this.#held = [];
    if (delayTicks <= 0) return issue;
    this.#held.push(issue);
    const dueTick = tick - Math.min(delayTicks, MAX_DELAY_TICKS);
    const due = this.#held.splice(0, this.#held.findLastIndex(({ snapshot }) => snapshot.tick <= dueTick) + 1).at(-1);
    const shown = due ?? { snapshot: { ...this.#held[0].snapshot, rows: [] }, events: [] };
    return { snapshot: { ...shown.snapshot, tick, command, queueDepth }, events: shown.events };
  }
}
