// Dropping and picking up.
import { distance, type Point } from "../../protocol/math/point";
import { cos, sin } from "../../protocol/math/trig";
import { draw } from "../shared/handling";
import { ATTACKERS, inReach } from "../shared/objective";
import { TICK_RATE, type WeaponName } from "../shared/weapons";
import type { Room, RoomPlayer } from "./types";

const MAX_ITEMS = 48;
const DEATHMATCH_ITEM_TICKS = 12 * TICK_RATE;
const TOSS_METRES = 1.8;
/** What has just been dropped is not picked up by walking over it, or it could not be dropped beside a wall. */
const SETTLE_TICKS = TICK_RATE;

function tossed(room: Room, { x, y, rotation }: RoomPlayer): Point {
  const metres = Math.max(0, room.world.grid.cast(x, y, cos(rotation), sin(rotation), TOSS_METRES) - 0.4);
  return { x: x + cos(rotation) * metres, y: y + sin(rotation) * metres };
}

function dropPrimary(room: Room, player: RoomPlayer, { x, y }: Point): void {
  if (player.primary === "none") return;
  const items = room.entities("item");
  if (items.length >= MAX_ITEMS) room.remove(items.reduce((a, b) => (b.droppedTick < a.droppedTick ? b : a)));
  room.spawn("item", { x, y, weapon: player.primary, ammo: player.primaryAmmo, droppedTick: room.tick });
  if (player.weapon === player.primary) draw(player, "pistol");
  player.primary = "none";
}

export function dropBomb(room: Room, player: RoomPlayer, { x, y }: Point = player): void {
  if (player.hasBomb) room.spawn("bomb", { x, y });
  player.hasBomb = false;
}

/** The `drop` command: the primary weapon if it is in hand, and otherwise the bomb. */
export function drop(room: Room, player: RoomPlayer): void {
  if (player.weapon === player.primary || !player.hasBomb) dropPrimary(room, player, tossed(room, player));
  else dropBomb(room, player, tossed(room, player));
}

export function dropAll(room: Room, player: RoomPlayer): void {
  dropPrimary(room, player, tossed(room, player));
  dropBomb(room, player);
}

/** Puts a primary weapon in the player's hands, and the one that they had on the floor. */
export function arm(room: Room, player: RoomPlayer, weapon: WeaponName, ammo: number): void {
  dropPrimary(room, player, player);
  player.primary = weapon;
  player.primaryAmmo = ammo;
  draw(player, weapon);
}

/** Takes the nearest weapon in reach that was dropped before a tick. */
export function pickUp(room: Room, player: RoomPlayer, beforeTick = Infinity): void {
  const [item] = room
    .entities("item")
    .filter((item) => item.droppedTick < beforeTick && inReach(room.world, player, item))
    .sort((a, b) => distance(player, a) - distance(player, b));
  if (!item) return;
  room.remove(item);
  arm(room, player, item.weapon, item.ammo);
}

export function updateItems(room: Room): void {
  for (const item of room.entities("item")) {
    if (room.match.mode === "deathmatch" && room.tick > item.droppedTick + DEATHMATCH_ITEM_TICKS) room.remove(item);
  }
  for (const player of room.entities("player")) {
    if (!player.alive) continue;
    if (player.primary === "none") pickUp(room, player, room.tick - SETTLE_TICKS);
    const [bomb] = room.entities("bomb");
    if (!bomb || bomb.planted || player.team !== ATTACKERS || !inReach(room.world, player, bomb)) continue;
    room.remove(bomb);
    player.hasBomb = true;
  }
}

export function clearFloor(room: Room): void {
  for (const type of ["item", "bomb", "grenade", "smoke"] as const)
    for (const entity of room.entities(type)) room.remove(entity);
}
