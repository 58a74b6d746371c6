import { TICK_RATE } from "../shared/weapons";
import { dropBomb } from "./items";
import type { Room, RoomPlayer, Seat } from "./types";

/** An absent person's avatar can be hit for this long, so that pulling the plug saves nobody. */
const GRACE_TICKS = 5 * TICK_RATE;

/** Whether the seat's person is connected, or was a moment ago. */
export function isPresent(room: Room, seat: Seat): boolean {
  return room.tick - room.memory.seats[seat.id].seenTick <= GRACE_TICKS;
}

/** The avatar that left the world alive while its person was away, unless they have changed team since. */
export function parkedAvatar(room: Room, seat: Seat): RoomPlayer | undefined {
  const { parked } = room.memory.seats[seat.id];
  return parked?.team === seat.team ? parked : undefined;
}

function park(room: Room, seat: Seat, avatar: RoomPlayer): void {
  dropBomb(room, avatar);
  room.memory.seats[seat.id].parked = avatar.alive ? { ...avatar, vx: 0, vy: 0, progress: 0 } : null;
  room.remove(avatar);
  seat.alive = false;
}

/** Call it after the mode's tick, so that an avatar which that has given to someone absent is never seen. */
export function updatePresence(room: Room): void {
  for (const seat of room.seats) {
    const memory = room.memory.seats[seat.id];
    if (seat.connected) memory.seenTick = room.tick;
    const avatar = room.avatar(seat);
    if (avatar && !isPresent(room, seat)) park(room, seat, avatar);
    const parked = seat.connected && room.match.mode === "deathmatch" ? parkedAvatar(room, seat) : undefined;
    if (!parked) continue;
    room.spawnAvatar(seat, parked);
    seat.alive = true;
    memory.parked = null;
  }
}
