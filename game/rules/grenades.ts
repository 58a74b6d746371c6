import type { Owned } from "../../protocol/game";
import { distance, type Point } from "../../protocol/math/point";
import { lerp } from "../../protocol/math/scalar";
import { inSight } from "../../protocol/math/sight";
import { bearing, turnBetween } from "../../protocol/math/trig";
import { PLAYER_RADIUS } from "../shared/movement";
import type { Shooter } from "../shared/schema";
import { TICK_RATE, WEAPONS, type GrenadeName } from "../shared/weapons";
import { hurt } from "./damage";
import { hear } from "./hearing";
import { playersNear } from "./nearby";
import type { Room, RoomPlayer } from "./types";

type Grenade = Owned<Shooter, "grenade">;

const SMOKE_TICKS = 12 * TICK_RATE;
const MAX_BLIND_TICKS = 2.6 * TICK_RATE;
/** The share of the blindness that is left for a player who faces away, or stands at the edge of the range. */
const AVERTED_SHARE = 0.3;
const FAR_SHARE = 0.45;

export function updateGrenades(room: Room): void {
  for (const player of room.entities("player")) if (player.blindTicks > 0) player.blindTicks--;
  for (const smoke of room.entities("smoke")) if (room.tick >= smoke.endTick) room.remove(smoke);
  for (const grenade of room.entities("grenade")) if (grenade.fuseTicks === 0) detonate(room, grenade);
}

/** Shows a blast to those who know what made it. The others only hear it. */
export function showBlast(room: Room, kind: GrenadeName | "bomb", source: Point & { id: number }): void {
  const blast = { type: "blast", kind, x: source.x, y: source.y } as const;
  room.record(blast);
  for (const seat of room.seats) {
    if (room.knows(seat, source)) room.emit(blast, seat);
    else if (kind !== "smoke") hear(room, seat, "blast", source);
  }
}

function detonate(room: Room, grenade: Grenade): void {
  const { kind, x, y } = grenade;
  showBlast(room, kind, grenade);
  room.remove(grenade);
  if (kind === "smoke") return void room.spawn("smoke", { x, y, endTick: room.tick + SMOKE_TICKS });

  const { rangeMetres, damage } = WEAPONS[kind];
  const thrower = room.seat(grenade.owner);
  for (const player of playersNear(room, grenade, rangeMetres)) {
    if (!player.alive || !inSight(room.world.grid, grenade, player, rangeMetres, PLAYER_RADIUS)) continue;
    const far = distance(grenade, player) / rangeMetres;
    if (kind === "flash") blind(player, grenade, far);
    else if (player.team !== thrower?.team || player.id === thrower.id)
      hurt(room, player, thrower, kind, damage * (1 - far), grenade);
  }
}

function blind(player: RoomPlayer, flash: Point, far: number): void {
  const averted = Math.abs(turnBetween(player.rotation, bearing(player, flash))) / Math.PI;
  const ticks = Math.round(MAX_BLIND_TICKS * lerp(1, AVERTED_SHARE, averted) * lerp(1, FAR_SHARE, far));
  player.blindTicks = Math.max(player.blindTicks, ticks);
}
