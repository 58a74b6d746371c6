import type { Access } from "./layout";
import type { Packed } from "./record";
import type { Row } from "./row";

export interface SeatRow {
  readonly id: number;
  readonly access: Access;
  readonly fields: Packed;
}

/** All that one seat may know at one tick. Never changed once made. */
export interface Snapshot {
  readonly tick: number;
  /** The number of the seat's last command that has run, or 0. */
  readonly command: number;
  /** How long the seat's commands wait in the room at the least, in quarters of a tick. Below 0, they come late. */
  readonly queueDepth: number;
  /** Counts the room's changes of world. */
  readonly worldSerial: number;
  readonly match: Packed;
  /** Both lists are sorted by id. */
  readonly seats: readonly SeatRow[];
  readonly rows: readonly Row[];
  /**
   * Only in the room: what the reader knows better than everyone does, in place of the rows of `seats` with these ids.
   * All readers then share one `seats`, however many there are.
   */
  readonly closeSeats?: readonly SeatRow[];
}

/** A snapshot, with what both ends remember of how it was coded, so that the next delta can go on from there. */
export interface Baseline {
  readonly snapshot: Snapshot;
  /** Ticks since its own baseline; 0 if it had none. */
  readonly ticks: number;
  /** For each row, the same entity in that baseline, or the row itself. */
  readonly priors: readonly Row[];
}

export const QUEUE_DEPTH_STEPS = 4;
