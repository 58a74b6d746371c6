import type { SightRules } from "../../protocol/game";
import type { World } from "../shared/map";
import { TOP_SPEED } from "../shared/movement";
import type { Shooter } from "../shared/schema";
import { MAX_SIGHT_METRES, mightSee, SMOKE_RADIUS } from "../shared/vision";
import type { Room, RoomPlayer, Seat } from "./types";

/** Whose eyes and ears a seat has. In a bomb round a body has none, or it would go on watching for its team. */
export function eyeOf(room: Room, seat: Seat): RoomPlayer | undefined {
  const watched = seat.watching === 0 ? seat : room.seat(seat.watching);
  const avatar = watched && room.avatar(watched);
  return avatar && (avatar.alive || room.match.mode === "deathmatch") ? avatar : undefined;
}

export const sight: SightRules<Shooter, World, Room> = {
  rangeMetres: MAX_SIGHT_METRES + SMOKE_RADIUS,
  topSpeed: TOP_SPEED,
  eye: eyeOf,
  sees(eye, entity, marginMetres, world, room) {
    // A cloud is in sight when its edge is, and hides neither itself nor another.
    if (entity.type === "smoke") return mightSee(world, [], eye, entity, Math.max(marginMetres, SMOKE_RADIUS));
    return mightSee(world, room.entities("smoke"), eye, entity, marginMetres);
  },
};
