import type { Owned, RoomState } from "../../protocol/game";
import type { Seat as SeatOf } from "../../protocol/wire/schema";
import type { World } from "../shared/map";
import type { Shooter } from "../shared/schema";
import type { Mind } from "./bots/mind";

/** What the rules remember of a seat, and never send. */
export interface SeatMemory {
  /** When in a stride its steps fall. Drawn anew for each life, or a sound's timing would name its maker. */
  stepPhase: number;
  /** Each chat line puts this off; it may be only so far ahead of the present. */
  quietTick: number;
  /** It may not ask for another team before this. */
  teamTick: number;
  joinedTick: number;
  /** The last tick at which its person was connected. */
  seenTick: number;
  /** Its avatar, from when that left the world because the person was away until it has another. */
  parked: RoomPlayer | null;
}

export interface Memory {
  /** How many pellets each seat has fired. It never starts again, so that no spread is ever repeated. */
  shots: Record<number, number>;
  seats: Record<number, SeatMemory>;
  seatsChanged: boolean;
  /** What has come so far of a map that the host is sending. */
  upload: { seat: number; count: number; parts: string[] } | null;

  /** By team, how many rounds it has lost in a row. */
  losses: [unused: number, one: number, two: number];
}

export type Room = RoomState<Shooter, World, Memory, Mind>;
export type Seat = SeatOf<Shooter>;
export type RoomPlayer = Owned<Shooter, "player">;
