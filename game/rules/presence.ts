import { TICK_RATE } from "../shared/weapons";
import type { Room, Seat } from "./types";

const GRACE_TICKS = 5 * TICK_RATE;

/** Whether the seat's person is connected, or was a moment ago. */
export function isPresent(room: Room, seat: Seat): boolean {
  return room.tick - room.memory.seats[seat.id].seenTick <= GRACE_TICKS;
}

export function updatePresence(room: Room): void {
  for (const seat of room.seats) if (seat.connected) room.memory.seats[seat.id].seenTick = room.tick;
}
