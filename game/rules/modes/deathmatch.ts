import { clamp } from "../../../protocol/math/scalar";
import { TICK_RATE, WEAPONS } from "../../shared/weapons";
import { isPresent } from "../presence";
import { placeAwayFromEnemies, spawnPlayer } from "../spawning";
import { applyTeamChange } from "../teams";
import type { Room, Seat } from "../types";
import { endMatch, reachedLimit, score } from "./match";
import type { Mode } from "./mode";

const MATCH_TICKS = 5 * 60 * TICK_RATE;
const RESPAWN_TICKS = 2.5 * TICK_RATE;
const SHIELD_TICKS = 2 * TICK_RATE;
/** With this many kills for each seat, a match lasts about three minutes. */
const KILLS_PER_SEAT = 6;
const MIN_SCORE_LIMIT = 15;

function respawn(room: Room, seat: Seat): void {
  applyTeamChange(room, seat);
  if (seat.team === 0) return;
  spawnPlayer(room, seat, placeAwayFromEnemies(room, seat), {
    primary: seat.loadout,
    primaryAmmo: WEAPONS[seat.loadout].magazine,
    armour: 100,
    frag: 1,
    smoke: 1,
    flash: 1,
    shieldTicks: SHIELD_TICKS,
    shielded: true,
  });
}

/** The limit never falls, so that someone's leaving does not end the match. */
function raiseLimit({ match, seats }: Room): void {
  match.scoreLimit = clamp(KILLS_PER_SEAT * seats.length, Math.max(MIN_SCORE_LIMIT, match.scoreLimit), 1000);
}

export const deathmatch: Mode = {
  start(room) {
    Object.assign(room.match, { endTick: room.tick + MATCH_TICKS, scoreLimit: 0 });
    for (const seat of room.seats) respawn(room, seat);
    raiseLimit(room);
  },

  onJoin: respawn,

  onTick(room) {
    raiseLimit(room);
    for (const seat of room.seats) {
      const due = seat.team === 0 ? seat.nextTeam > 0 : !seat.alive && room.tick >= seat.respawnTick;
      if (due && isPresent(room, seat)) respawn(room, seat);
    }
    if (reachedLimit(room)) endMatch(room, "score");
    else if (room.tick >= room.match.endTick) endMatch(room, "time");
  },

  onDeath(room, seat, killer) {
    seat.respawnTick = room.tick + RESPAWN_TICKS;
    if (killer) score(room, killer.team);
  },
};
