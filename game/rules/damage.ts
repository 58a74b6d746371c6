import type { Point } from "../../protocol/math/point";
import { bearing } from "../../protocol/math/trig";
import { WEAPONS, type WeaponName } from "../shared/weapons";
import { dropAll } from "./items";
import { modeOf } from "./modes/mode";
import type { Room, RoomPlayer, Seat } from "./types";

export type Cause = WeaponName | "bomb";

/** Armour takes what it stops, and wears down by as much. */
export function hurt(
  room: Room,
  victim: RoomPlayer,
  attacker: Seat | undefined,
  cause: Cause,
  amount: number,
  from: Point,
): void {
  const seat = room.seat(victim.id);
  if (!seat || !victim.alive || victim.shielded || room.match.phase === "over") return;
  const stopped = cause === "bomb" ? 0 : Math.min(victim.armour, Math.round(amount * (1 - WEAPONS[cause].piercing)));
  const damage = Math.min(victim.hp, Math.round(amount) - stopped);
  victim.armour -= stopped;
  victim.hp -= damage;
  room.emit({ type: "hurt", direction: bearing(victim, from) }, seat);
  // A marker for someone out of sight would find them through smoke and round corners.
  if (attacker && attacker !== seat && damage > 0 && room.knows(attacker, victim))
    room.emit({ type: "hit", damage, fatal: victim.hp === 0 }, attacker);
  if (victim.hp === 0) kill(room, seat, victim, attacker, cause);
}

function kill(room: Room, seat: Seat, victim: RoomPlayer, attacker: Seat | undefined, cause: Cause): void {
  Object.assign(victim, { alive: false, reloading: false, progress: 0, blindTicks: 0 });
  const killer = attacker && attacker.team !== seat.team ? attacker : undefined;
  seat.deaths++;
  seat.alive = false;
  dropAll(room, victim);
  if (killer) killer.kills++;
  room.emit({ type: "kill", killer: killer?.id ?? 0, victim: seat.id, weapon: cause });
  modeOf(room).onDeath(room, seat, killer, cause);
}
