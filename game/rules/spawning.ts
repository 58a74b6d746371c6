import { distance, type Point } from "../../protocol/math/point";
import { inSight } from "../../protocol/math/sight";
import { bearing, cos, sin, TAU } from "../../protocol/math/trig";
import type { Start } from "../../protocol/wire/schema";
import { tileAt, type World } from "../shared/map";
import type { Shooter } from "../shared/schema";
import { SIGHT_METRES } from "../shared/vision";
import { TICK_RATE, WEAPONS } from "../shared/weapons";
import { navigationOf } from "./navigation";
import type { Room, RoomPlayer, Seat } from "./types";

const CANDIDATES = 24;
/** Far enough from the nearest enemy to get one's bearings, and near enough to be fighting again soon. */
const IDEAL_METRES = 16;
/** An enemy who sees the place, or will in a moment, counts against it like this many metres. */
const EXPOSED_PENALTY = 100;
const NEWCOMER_CANDIDATES = 200;
/** For a newcomer, any distance from the enemy beyond this will do, and matters this many times less. */
const SAFE_METRES = 8;
const NEWCOMER_HASTE = 6;
/** A metre more of view is worth this many metres nearer to the middle. */
const VIEW_WEIGHT = 5;
const INDOOR_PENALTY = 50;
const VIEW_RAYS = 16;
const LEFT_OUT_SECONDS = { from: 3, to: 15 };

function middleOf({ grid }: World): Point {
  return { x: grid.width / 2, y: grid.height / 2 };
}

export function spawnPlayer(room: Room, seat: Seat, place: Point, kit: Start<Shooter, "player">): RoomPlayer {
  room.memory.seats[seat.id].stepPhase = room.random();
  room.memory.seats[seat.id].parked = null;
  Object.assign(seat, { alive: true, watching: 0, respawnTick: 0 });
  return room.spawnAvatar(seat, {
    x: place.x,
    y: place.y,
    rotation: bearing(place, middleOf(room.world)),
    team: seat.team,
    alive: true,
    hp: 100,
    weapon: kit.primary && kit.primary !== "none" ? kit.primary : "pistol",
    secondaryAmmo: WEAPONS.pistol.magazine,
    ...kit,
  });
}

/** How far one sees from a place, on average over all directions. */
function viewMetres({ grid }: World, { x, y }: Point): number {
  let metres = 0;
  for (let ray = 0; ray < VIEW_RAYS; ray++) {
    const angle = (TAU * (ray + 0.5)) / VIEW_RAYS;
    metres += grid.cast(x, y, cos(angle), sin(angle), SIGHT_METRES);
  }
  return metres / VIEW_RAYS;
}

/** How far a place is from the action: indoors, shut in, or at the edge of the map. */
function remoteness(world: World, place: Point): number {
  const indoors = tileAt(world, place) === "." ? 0 : INDOOR_PENALTY;
  return indoors + distance(place, middleOf(world)) - VIEW_WEIGHT * viewMetres(world, place);
}

/** Whether this is a person who joined a few seconds ago, and whom the fight has not found yet. */
function isLeftOut(room: Room, player: RoomPlayer): boolean {
  const seat = room.seat(player.id);
  const seconds = (room.tick - room.memory.seats[player.id].joinedTick) / TICK_RATE;
  const isUntouched = seat?.bot === false && seat.kills + seat.deaths === 0 && player.hp === 100;
  return isUntouched && seconds > LEFT_OUT_SECONDS.from && seconds < LEFT_OUT_SECONDS.to;
}

/**
 * The best of some places that are drawn at random, so that nobody can learn where to wait. A person's first life
 * begins where others will pass, and if none does, bots respawn round the corner: the fight must find someone who is
 * still finding the controls.
 */
export function placeAwayFromEnemies(room: Room, seat: Seat): Point {
  const { world } = room;
  const { places } = navigationOf(world);
  const enemies = room.entities("player").filter(({ alive, team }) => alive && team !== seat.team);
  const isNewcomer = !seat.bot && seat.deaths === 0;
  const leftOut = seat.bot ? enemies.find((enemy) => isLeftOut(room, enemy)) : undefined;
  let best = { place: places[0], cost: Infinity };
  for (let i = 0; i < (isNewcomer ? NEWCOMER_CANDIDATES : CANDIDATES); i++) {
    const place = places[Math.floor(room.random() * places.length)];
    const nearest = enemies.reduce((metres, enemy) => Math.min(metres, distance(place, enemy)), 1000);
    let cost = (nearest < IDEAL_METRES ? 3 : 1) * Math.abs(nearest - IDEAL_METRES);
    if (isNewcomer) cost = (nearest < SAFE_METRES ? cost : cost / NEWCOMER_HASTE) + remoteness(world, place);
    else if (leftOut) cost = (nearest < SAFE_METRES ? cost : 0) + distance(place, leftOut);
    if (cost >= best.cost) continue;
    if (enemies.some((enemy) => inSight(world.grid, enemy, place, SIGHT_METRES + (isNewcomer ? 0 : 4), 1)))
      cost += EXPOSED_PENALTY;
    if (cost < best.cost) best = { place, cost };
  }
  return best.place;
}
