import { TICK_RATE, WEAPONS } from "../../shared/weapons";
import { placeAwayFromEnemies, spawnPlayer } from "../spawning";
import type { Room, Seat } from "../types";
import type { Mode } from "./mode";

const MATCH_TICKS = 5 * 60 * TICK_RATE;
const REST_TICKS = 12 * TICK_RATE;
const RESPAWN_TICKS = 2.5 * TICK_RATE;
const SHIELD_TICKS = 1.5 * TICK_RATE;
const SCORE_LIMIT = 50;

function respawn(room: Room, seat: Seat): void {
  seat.respawnTick = 0;
  spawnPlayer(room, seat, placeAwayFromEnemies(room, seat), {
    primary: "rifle",
    primaryAmmo: WEAPONS.rifle.magazine,
    armour: 100,
    frag: 1,
    shieldTicks: SHIELD_TICKS,
    shielded: true,
  });
}

export const deathmatch: Mode = {
  start(room) {
    Object.assign(room.match, {
      phase: "live",
      endTick: room.tick + MATCH_TICKS,
      scoreOne: 0,
      scoreTwo: 0,
      scoreLimit: SCORE_LIMIT,
      winner: 0,
    });
    for (const seat of room.seats) {
      seat.kills = seat.deaths = 0;
      respawn(room, seat);
    }
  },

  onJoin: respawn,

  onTick(room) {
    const { match } = room;
    for (const seat of room.seats) if (seat.respawnTick > 0 && room.tick >= seat.respawnTick) respawn(room, seat);
    if (match.phase === "over") return room.tick >= match.endTick ? this.start(room) : undefined;
    if (room.tick < match.endTick && Math.max(match.scoreOne, match.scoreTwo) < match.scoreLimit) return;
    const winner = match.scoreOne === match.scoreTwo ? 0 : match.scoreOne > match.scoreTwo ? 1 : 2;
    Object.assign(match, { phase: "over", endTick: room.tick + REST_TICKS, winner });
  },

  onDeath(room, seat, _body, killer) {
    seat.respawnTick = room.tick + RESPAWN_TICKS;
    if (killer) room.match[killer.team === 1 ? "scoreOne" : "scoreTwo"]++;
  },
};
