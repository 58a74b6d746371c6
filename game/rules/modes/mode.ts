import type { ModeName } from "../../shared/schema";
import type { Cause } from "../damage";
import type { Room, RoomPlayer, Seat } from "../types";
import { deathmatch } from "./deathmatch";

export interface Mode {
  /** Begins a match with whoever is seated. */
  start(room: Room): void;
  onJoin(room: Room, seat: Seat): void;
  onTick(room: Room): void;
  onDeath(room: Room, seat: Seat, body: RoomPlayer, killer: Seat | undefined, cause: Cause): void;
}

const MODES: Record<ModeName, Mode> = { deathmatch, bomb: deathmatch };

export function modeOf(room: Room): Mode {
  return MODES[room.match.mode];
}
