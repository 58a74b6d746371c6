import { distance, type Point } from "../../protocol/math/point";
import { inSight } from "../../protocol/math/sight";
import { bearing } from "../../protocol/math/trig";
import type { Start } from "../../protocol/wire/schema";
import type { Shooter } from "../shared/schema";
import { SIGHT_METRES } from "../shared/vision";
import { WEAPONS } from "../shared/weapons";
import { navigationOf } from "./navigation";
import type { Room, RoomPlayer, Seat } from "./types";

const CANDIDATES = 24;
/** Far enough from the nearest enemy to get one's bearings, and near enough to be fighting again soon. */
const IDEAL_METRES = 16;
/** An enemy who sees the place, or will in a moment, counts against it like this many metres. */
const EXPOSED_PENALTY = 100;

export function spawnPlayer(room: Room, seat: Seat, place: Point, kit: Start<Shooter, "player">): RoomPlayer {
  const { width, height } = room.world.grid;
  room.memory.seats[seat.id].stepPhase = room.random();
  Object.assign(seat, { alive: true, watching: 0, respawnTick: 0 });
  return room.spawnAvatar(seat, {
    x: place.x,
    y: place.y,
    rotation: bearing(place, { x: width / 2, y: height / 2 }),
    team: seat.team,
    alive: true,
    hp: 100,
    weapon: kit.primary && kit.primary !== "none" ? kit.primary : "pistol",
    secondaryAmmo: WEAPONS.pistol.magazine,
    ...kit,
  });
}

/** The best of some places that are drawn at random, so that nobody can learn where to wait. */
export function placeAwayFromEnemies(room: Room, seat: Seat): Point {
  const { places } = navigationOf(room.world);
  const enemies = room.entities("player").filter(({ alive, team }) => alive && team !== seat.team);
  let best = { place: places[0], cost: Infinity };
  for (let i = 0; i < CANDIDATES; i++) {
    const place = places[Math.floor(room.random() * places.length)];
    const nearest = enemies.reduce((metres, enemy) => Math.min(metres, distance(place, enemy)), 1000);
    const exposed = enemies.some((enemy) => inSight(room.world.grid, enemy, place, SIGHT_METRES + 4, 1));
    const cost = (nearest < IDEAL_METRES ? 3 : 1) * Math.abs(nearest - IDEAL_METRES) + (exposed ? EXPOSED_PENALTY : 0);
    if (cost < best.cost) best = { place, cost };
  }
  return best.place;
}
