import { distance, type Point } from "../../protocol/math/point";
import { tileAt, type World } from "./map";
import type { Player } from "./schema";
import { TICK_RATE } from "./weapons";

/** The teams change places at half-time, so that a colour always means the same job. */
export const ATTACKERS = 1;
export const DEFENDERS = 2;
/** How near a thing must lie to be picked up or defused. */
export const REACH_METRES = 1.2;

export function inReach({ grid }: World, player: Point, thing: Point): boolean {
  return distance(player, thing) <= REACH_METRES && grid.isClear(player.x, player.y, thing.x, thing.y);
}

export function siteAt(world: World, place: Point): "A" | "B" | undefined {
  const tile = tileAt(world, place);
  return tile === "A" || tile === "B" ? tile : undefined;
}

export function mayPlant(world: World, player: Player): boolean {
  return player.alive && player.hasBomb && siteAt(world, player) !== undefined;
}

export function mayDefuse(world: World, player: Player, bomb: Point & { planted: boolean }): boolean {
  return player.alive && player.team === DEFENDERS && bomb.planted && inReach(world, player, bomb);
}

export const DEFUSE_TICKS = 5 * TICK_RATE;
export const FUSE_TICKS = 35 * TICK_RATE;

/** Whether a planted bomb beeps with this long to go. It quickens twice. */
export function beepsAt(ticksLeft: number): boolean {
  return ticksLeft % (ticksLeft > 15 * TICK_RATE ? 60 : ticksLeft > 5 * TICK_RATE ? 30 : 15) === 0;
}
