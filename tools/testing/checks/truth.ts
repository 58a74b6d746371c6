import type { RoomEntity } from "../../../party/room/entities";
import type { State } from "../../../party/room/state";

/** An entity as the room had it at the end of one tick. */
export interface Body {
  readonly id: number;
  readonly type: string;
  readonly life: number;
  readonly owner: number;
  readonly x: number;
  readonly y: number;
  /** @internal False for an avatar that the rules have taken out of play. */
  readonly inPlay: boolean;
}

/** Longer than any message is under way, resends included. */
export const KEPT_TICKS = 256;

/** What really happened: every entity at every recent tick, copied from the room and not from what it sent. */
export class Truth {
  tick = 0;
  #tickAtMs = 0;
  readonly #ticks: Body[][] = [];
  readonly #teams: number[] = [];

  constructor(
    readonly tickMs: number,
    private readonly isInPlay: (entity: RoomEntity) => boolean = () => true,
  ) {}

  record(state: State, nowMs: number): void {
    this.tick = state.tick;
    this.#tickAtMs = nowMs;
    this.#ticks[state.tick % KEPT_TICKS] = state.store.all.map((entity) => {
      const { id, type, life, owner, x, y } = entity;
      return { id, type, life, owner, x, y, inPlay: this.isInPlay(entity) };
    });
    for (const { id, team } of state.seats) this.#teams[id] = team;
  }

  /** When the room's clock showed this time, which is in ticks. */
  msOf(time: number): number {
    return this.#tickAtMs + (time - this.tick) * this.tickMs;
  }

  /** Empty for a tick that is forgotten or yet to come. */
  bodies(tick: number): readonly Body[] {
    return tick > this.tick || tick <= this.tick - KEPT_TICKS ? [] : (this.#ticks[tick % KEPT_TICKS] ?? []);
  }

  body(tick: number, id: number): Body | undefined {
    const bodies = this.bodies(tick);
    // Avatars come first, in the order of their seats.
    return id > 0 && id <= bodies.length && bodies[id - 1].id === id
      ? bodies[id - 1]
      : bodies.find((body) => body.id === id);
  }

  /** A seat is its own ally. */
  areAllies(seatId: number, otherId: number): boolean {
    return seatId === otherId || (this.#teams[seatId] > 0 && this.#teams[seatId] === this.#teams[otherId]);
  }
}
