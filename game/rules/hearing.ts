import { distance, type Point } from "../../protocol/math/point";
import { bearing } from "../../protocol/math/trig";
import type { GameEvent } from "../../protocol/wire/schema";
import { SILENT_SPEED } from "../shared/movement";
import type { Shooter } from "../shared/schema";
import { distanceBand } from "../shared/sound";
import { seatsNear } from "./nearby";
import { eyeOf } from "./sight";
import type { Room, Seat } from "./types";

type SoundKind = GameEvent<Shooter, "sound">["kind"];

export const HEARING_METRES: Record<SoundKind, number> = { step: 13, shot: 28, blast: 40, beep: 22 };

const STEP_TICKS = 22;

/** Tells a seat of a sound from something that it does not know: one of 16 directions, one of 3 distances, no id. */
export function hear(room: Room, seat: Seat, kind: SoundKind, source: Point): void {
  const ear = eyeOf(room, seat);
  const metres = ear ? distance(ear, source) : Infinity;
  if (!ear || metres > HEARING_METRES[kind]) return;

  room.emit({ type: "sound", kind, direction: bearing(ear, source), distance: distanceBand(metres) }, seat);
}

/** A seat that knows a runner makes the sound of its steps itself. */
export function makeFootsteps(room: Room): void {
  for (const player of room.entities("player")) {
    const due = (room.tick + Math.floor(room.memory.seats[player.id].stepPhase * STEP_TICKS)) % STEP_TICKS === 0;
    if (!due || player.vx * player.vx + player.vy * player.vy <= SILENT_SPEED * SILENT_SPEED) continue;
    for (const seat of seatsNear(room, player, HEARING_METRES.step)) {
      const ear = seat.team === player.team ? undefined : eyeOf(room, seat);
      if (ear && distance(ear, player) <= HEARING_METRES.step && !room.knows(seat, player))
        hear(room, seat, "step", player);
    }
  }
}
