import { distance, rayToCircle } from "../../protocol/math/point";
import { lerp } from "../../protocol/math/scalar";
import { cos, sin } from "../../protocol/math/trig";
import type { Pose } from "../../protocol/wire/schema";
import type { Shot } from "../shared/handling";
import { PLAYER_RADIUS, TOP_SPEED } from "../shared/movement";
import { WEAPONS } from "../shared/weapons";
import { hurt } from "./damage";
import { hear, HEARING_METRES } from "./hearing";
import { playersNear, seatsNear } from "./nearby";
import { eyeOf } from "./sight";
import type { Room, RoomPlayer, Seat } from "./types";

export interface Pellet {
  readonly angle: number;
  /** How far it would fly if it met nobody, and how far it did. */
  readonly freeMetres: number;
  readonly metres: number;
  readonly victim: RoomPlayer | undefined;
}

/** A rewind goes back half a second at most, in which a player who is making up a stall runs twice as fast. */
const REWIND_METRES = TOP_SPEED;
/** A blade is wider than a bullet. */
const KNIFE_WIDTH_METRES = 0.3;

/** Traces a shot through the enemies as they stood on the shooter's screen. Bullets pass through teammates. */
export function traceShot(room: Room, seat: Seat, shot: Shot): Pellet[] {
  const { pellets, rangeMetres } = WEAPONS[shot.weapon];
  const radius = PLAYER_RADIUS + (shot.weapon === "knife" ? KNIFE_WIDTH_METRES : 0);
  const targets: [RoomPlayer, Pose][] = [];
  for (const player of playersNear(room, shot, rangeMetres + REWIND_METRES)) {
    if (!player.alive || player.team === seat.team || distance(shot, player) > rangeMetres + REWIND_METRES) continue;
    const pose = room.rewind(seat, player);
    if (pose) targets.push([player, pose]);
  }

  return Array.from({ length: pellets }, (_, pellet) => {
    const number = (room.memory.shots[seat.id] ?? 0) + pellet;
    const angle = shot.aim + shot.cone * (2 * room.secretRandom(seat.id, number, 0) - 1);
    const dx = cos(angle);
    const dy = sin(angle);
    const freeMetres = room.world.grid.cast(shot.x, shot.y, dx, dy, rangeMetres);
    let metres = freeMetres;
    let victim: RoomPlayer | undefined;
    for (const [player, pose] of targets) {
      const toPlayer = rayToCircle(shot, dx, dy, pose, radius);
      if (toPlayer < metres) [metres, victim] = [toPlayer, player];
    }
    return { angle, freeMetres, metres, victim };
  });
}

export function shoot(room: Room, seat: Seat, shot: Shot): void {
  const pellets = traceShot(room, seat, shot);
  room.memory.shots[seat.id] = (room.memory.shots[seat.id] ?? 0) + pellets.length;
  for (const { angle, metres, victim } of pellets)
    room.record({ type: "shot", shooter: seat.id, angle, metres, flesh: victim !== undefined });
  for (const other of seatsNear(room, shot, HEARING_METRES.shot)) tell(room, other, seat, shot, pellets);

  const { damage, falloff, rangeMetres } = WEAPONS[shot.weapon];
  const amounts = new Map<RoomPlayer, number>();
  for (const { victim, metres } of pellets) {
    if (victim) amounts.set(victim, (amounts.get(victim) ?? 0) + damage * lerp(1, falloff, metres / rangeMetres));
  }
  for (const [victim, amount] of amounts) hurt(room, victim, seat, shot.weapon, amount, shot);
}

function tell(room: Room, seat: Seat, shooter: Seat, shot: Shot, pellets: readonly Pellet[]): void {
  const eye = eyeOf(room, seat);
  if (!eye || distance(eye, shot) > HEARING_METRES.shot) return;
  if (!room.knows(seat, shooter)) return shot.weapon === "knife" ? undefined : hear(room, seat, "shot", shot);
  for (const { angle, freeMetres, metres, victim } of pellets) {
    // Where a bullet stopped would give away a victim who is out of sight.
    const flesh = victim !== undefined && room.knows(seat, victim);
    room.emit({ type: "shot", shooter: shooter.id, angle, metres: flesh ? metres : freeMetres, flesh }, seat);
  }
}
