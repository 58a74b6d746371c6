import type { Memory, SeatMemory } from "./types";

export function newMemory(): Memory {
  return { shots: {}, seats: {}, seatsChanged: false, upload: null, losses: [0, 0, 0] };
}

export function newSeatMemory(tick: number): SeatMemory {
  return {
    quietTick: 0,
    teamTick: 0,
    stepPhase: 0,
    joinedTick: tick,
    seenTick: tick,
    parked: null,
  };
}
