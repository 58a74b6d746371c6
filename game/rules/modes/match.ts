// The beginning and the end of a match, in any mode.
import { TICK_RATE } from "../../shared/weapons";
import { clearFloor } from "../items";
import type { Room } from "../types";
import { modeOf } from "./mode";

const REST_TICKS = 20 * TICK_RATE;

export function startMatch(room: Room): void {
  clearFloor(room);
  for (const player of room.entities("player")) room.remove(player);
  Object.assign(room.match, {
    phase: "live",
    scoreOne: 0,
    scoreTwo: 0,
    round: 0,
    winner: 0,
    site: "none",
    buyEndTick: 0,
    recording: "",
  });
  for (const seat of room.seats) {
    Object.assign(seat, {
      kills: 0,
      deaths: 0,
      alive: false,
      ready: false,
      money: 0,
      bombX: 0,
      bombY: 0,
      respawnTick: 0,
    });
  }
  room.startRecording();
  modeOf(room).start(room);
}

export function score(room: Room, team: number): void {
  room.match[team === 1 ? "scoreOne" : "scoreTwo"]++;
}

export function reachedLimit({ match }: Room): boolean {
  return Math.max(match.scoreOne, match.scoreTwo) >= match.scoreLimit;
}

export function endMatch(room: Room, reason: "score" | "time"): void {
  const { scoreOne, scoreTwo } = room.match;
  const winner = scoreOne === scoreTwo ? 0 : scoreOne > scoreTwo ? 1 : 2;
  Object.assign(room.match, { phase: "over", endTick: room.tick + REST_TICKS, winner, reason });
  room.match.recording = room.finishRecording();
}

/** The next match begins when the rest is over, or as soon as everyone who is playing has asked for it. */
export function updateMatch(room: Room): void {
  if (room.match.phase !== "over") return modeOf(room).onTick(room);
  const people = room.seats.filter(({ bot, connected, team }) => !bot && connected && team !== 0);
  if (room.tick >= room.match.endTick || (people.length > 0 && people.every(({ ready }) => ready))) startMatch(room);
}
