import type { SightRules } from "../../protocol/game";
import { length } from "../../protocol/math/point";
import type { World } from "../shared/map";
import { TOP_SPEED } from "../shared/movement";
import type { Shooter } from "../shared/schema";
import { MAX_SIGHT_METRES, mightSee, SIGHT_METRES, SMOKE_RADIUS, type Eye } from "../shared/vision";
import type { Room, RoomPlayer, Seat } from "./types";

/** Whose eyes and ears a seat has. In a bomb round a body has none, or it would go on watching for its team. */
export function eyeOf(room: Room, seat: Seat): RoomPlayer | undefined {
  const watched = seat.watching === 0 ? seat : room.seat(seat.watching);
  const avatar = watched && room.avatar(watched);
  return avatar && (avatar.alive || room.match.mode === "deathmatch") ? avatar : undefined;
}

export const sight: SightRules<Shooter, World, Room> = {
  rangeMetres: MAX_SIGHT_METRES + SMOKE_RADIUS,
  rangeFrom: ({ gazeX = 0, gazeY = 0 }: Eye, room) =>
    SIGHT_METRES + length(gazeX, gazeY) + (room.entities("smoke").length > 0 ? 2 * SMOKE_RADIUS : 0),
  topSpeed: TOP_SPEED,
  eye: eyeOf,
  sees(eye, entity, marginMetres, world, room) {
    const { type } = entity;
    // A cloud is in sight when its edge is, and hides neither itself nor another.
    if (type === "smoke") return mightSee(world, [], eye, entity, Math.max(marginMetres, SMOKE_RADIUS));
    // The margin is for two who both move, and a weapon on the floor lies still.
    return mightSee(world, room.entities("smoke"), eye, entity, type === "item" ? marginMetres / 2 : marginMetres);
  },
};
