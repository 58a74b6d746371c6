import type { ModeName } from "../../shared/schema";
import type { Cause } from "../damage";
import type { Room, Seat } from "../types";
import { bombMode } from "./bomb";
import { deathmatch } from "./deathmatch";

export interface Mode {
  /** Begins a match with whoever is seated. The scores are already clear. */
  start(room: Room): void;
  /** For a seat that joins a match which is under way. */
  onJoin(room: Room, seat: Seat): void;
  /** Not called once the match is over. */
  onTick(room: Room): void;
  onDeath(room: Room, seat: Seat, killer: Seat | undefined, cause: Cause): void;
}

export function modeOf(room: Room): Mode {
  const modes: Record<ModeName, Mode> = { deathmatch, bomb: bombMode };
  return modes[room.match.mode];
}
