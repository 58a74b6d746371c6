// Who is near a place, without looking at everyone: a shot or a step must not cost more in a larger room.
import type { Point } from "../../protocol/math/point";
import { TOP_SPEED } from "../shared/movement";
import { TICK_RATE } from "../shared/weapons";
import type { Room, RoomPlayer, Seat } from "./types";

/** More than anyone moves in the rest of a tick, even while making up a stall. */
const SLACK_METRES = (4 * TOP_SPEED) / TICK_RATE;

interface Places {
  tick: number;
  /** x and y for each player. */
  readonly numbers: Float64Array;
}

/** It changes no result, so it need not be stored. A list of players is replaced whenever one comes or goes. */
const placesByList = new WeakMap<readonly RoomPlayer[], Places>();

function placesOf(players: readonly RoomPlayer[], tick: number): Float64Array {
  let places = placesByList.get(players);
  if (!places) placesByList.set(players, (places = { tick: -1, numbers: new Float64Array(2 * players.length) }));
  for (let i = 0; places.tick !== tick && i < players.length; i++) {
    places.numbers[2 * i] = players[i].x;
    places.numbers[2 * i + 1] = players[i].y;
  }
  places.tick = tick;
  return places.numbers;
}

/** All players within the distance, and perhaps some just beyond it, sorted by id. */
export function playersNear(room: Room, { x, y }: Point, metres: number): RoomPlayer[] {
  const players = room.entities("player");
  const places = placesOf(players, room.tick);
  const reach = metres + SLACK_METRES;
  const near: RoomPlayer[] = [];
  for (let i = 0; i < players.length; i++) {
    const dx = places[2 * i] - x;
    const dy = places[2 * i + 1] - y;
    if (dx * dx + dy * dy <= reach * reach) near.push(players[i]);
  }
  return near;
}

const watchersByList = new WeakMap<readonly Seat[], { tick: number; seats: readonly Seat[] }>();

/** As they were when this tick first asked. */
function watchersOf({ seats, tick }: Room): readonly Seat[] {
  let watchers = watchersByList.get(seats);
  if (watchers?.tick !== tick)
    watchersByList.set(seats, (watchers = { tick, seats: seats.filter(({ watching }) => watching !== 0) }));
  return watchers.seats;
}

/** The seats whose eyes may be within the distance: those of the players there, and all who watch someone. */
export function seatsNear(room: Room, place: Point, metres: number): Seat[] {
  const watchers = watchersOf(room);
  const near = [...watchers];
  for (const { id } of playersNear(room, place, metres)) {
    const seat = room.seat(id);
    if (seat && !watchers.includes(seat)) near.push(seat);
  }
  return near;
}
