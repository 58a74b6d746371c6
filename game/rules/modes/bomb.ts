// Rounds: the freeze, who has won, money, half-time.
import type { Match } from "../../../protocol/wire/schema";
import { ATTACKERS, DEFENDERS } from "../../shared/objective";
import type { Shooter } from "../../shared/schema";
import { TICK_RATE, WEAPONS } from "../../shared/weapons";
import { pay } from "../buying";
import { clearFloor } from "../items";
import { parkedAvatar } from "../presence";
import { spawnPlayer } from "../spawning";
import { applyTeamChange } from "../teams";
import type { Room, Seat } from "../types";
import { explode, markDroppedBomb, updateBomb } from "./device";
import { endMatch, reachedLimit, score } from "./match";
import type { Mode } from "./mode";

const FREEZE_TICKS = 6 * TICK_RATE;
const ROUND_TICKS = 90 * TICK_RATE;
const REST_TICKS = 4 * TICK_RATE;
/** The shop stays open, and a newcomer may still enter the round, for this long after the freeze. */
const GRACE_TICKS = 10 * TICK_RATE;
const HALF_ROUNDS = 4;
/** One more than a half, so that at four all a ninth round decides. */
const ROUNDS_TO_WIN = HALF_ROUNDS + 1;
const MONEY = { start: 1000, win: 3000, loss: 1700, perLoss: 500, maxLosses: 3 };

function enter(room: Room, seat: Seat): void {
  const survivor = room.avatar(seat) ?? parkedAvatar(room, seat);
  const { primary = "none", armour = 0, frag = 0, smoke = 0, flash = 0 } = survivor?.alive ? survivor : {};
  const starts = room.world.starts[seat.team];
  const index = room.seats.filter(({ team }) => team === seat.team).indexOf(seat);
  spawnPlayer(room, seat, starts[(index + room.match.round) % starts.length], {
    primary,
    armour,
    frag,
    smoke,
    flash,
    primaryAmmo: primary === "none" ? 0 : WEAPONS[primary].magazine,
    freezeTicks: room.match.phase === "freeze" ? room.match.endTick - room.tick : 0,
  });
}

function startHalf(room: Room): void {
  room.memory.losses = [0, 0, 0];
  for (const seat of room.seats) {
    seat.money = MONEY.start;
    room.memory.seats[seat.id].parked = null;
  }
  for (const player of room.entities("player")) room.remove(player);
}

function changeSides(room: Room): void {
  const { match } = room;
  [match.scoreOne, match.scoreTwo] = [match.scoreTwo, match.scoreOne];
  const other = (team: number): number => (team > 0 ? ATTACKERS + DEFENDERS - team : team);
  for (const seat of room.seats) Object.assign(seat, { team: other(seat.team), nextTeam: other(seat.nextTeam) });
  startHalf(room);
}

function startRound(room: Room): void {
  if (room.match.round === HALF_ROUNDS) changeSides(room);
  for (const seat of room.seats) applyTeamChange(room, seat);
  clearFloor(room);
  const endTick = room.tick + FREEZE_TICKS;
  Object.assign(room.match, {
    phase: "freeze",
    endTick,
    buyEndTick: endTick + GRACE_TICKS,
    round: room.match.round + 1,
    winner: 0,
    site: "none",
  });
  for (const seat of room.seats) if (seat.team !== 0) enter(room, seat);
}

/** Sees that the attackers have a bomb, in the hands of a person if there is one, unless it has no use. */
function issueBomb(room: Room): void {
  if (room.world.sites.length === 0) return;
  const attackers = room.entities("player").filter(({ alive, team }) => alive && team === ATTACKERS);
  if (attackers.length === 0 || room.entities("bomb").length > 0 || attackers.some(({ hasBomb }) => hasBomb)) return;
  const people = attackers.filter(({ id }) => !room.seat(id)?.bot);
  const carriers = people.length > 0 ? people : attackers;
  carriers[Math.floor(room.random() * carriers.length)].hasBomb = true;
}

function endRound(room: Room, winner: number, reason: Match<Shooter>["reason"]): void {
  const { losses } = room.memory;
  const loser = ATTACKERS + DEFENDERS - winner;
  for (const seat of room.seats) {
    if (seat.team === winner) pay(seat, MONEY.win);
    else if (seat.team === loser) pay(seat, MONEY.loss + MONEY.perLoss * losses[loser]);
  }
  for (const player of room.entities("player")) player.progress = 0;
  losses[winner] = 0;
  losses[loser] = Math.min(MONEY.maxLosses, losses[loser] + 1);
  score(room, winner);
  Object.assign(room.match, { phase: "roundOver", endTick: room.tick + REST_TICKS, buyEndTick: 0, winner, reason });
  room.commit();
}

/** A team with nobody in it is never wiped out, so that one person alone can still play a round. */
function isWipedOut({ seats }: Room, team: number): boolean {
  return seats.some((seat) => seat.team === team) && !seats.some((seat) => seat.team === team && seat.alive);
}

function play(room: Room): void {
  const defused = updateBomb(room);
  const planted = room.match.phase === "planted";
  const timeIsUp = room.tick >= room.match.endTick;
  if (defused) endRound(room, DEFENDERS, "defused");
  else if (planted && timeIsUp) {
    explode(room);
    endRound(room, ATTACKERS, "exploded");
  } else if (isWipedOut(room, DEFENDERS)) endRound(room, ATTACKERS, "elimination");
  else if (!planted && isWipedOut(room, ATTACKERS)) endRound(room, DEFENDERS, "elimination");
  else if (timeIsUp) endRound(room, DEFENDERS, "time");
}

export const bombMode: Mode = {
  start(room) {
    room.match.scoreLimit = ROUNDS_TO_WIN;
    startHalf(room);
    startRound(room);
  },

  onJoin(room, seat) {
    seat.money = MONEY.start;
    const isFirst = !room.seats.some((other) => other !== seat && other.team === seat.team);
    if (seat.team !== 0 && (isFirst || room.tick < room.match.buyEndTick)) enter(room, seat);
  },

  onTick(room) {
    const { match } = room;
    markDroppedBomb(room);
    if (match.phase === "freeze" || match.phase === "live") issueBomb(room);
    if (match.phase === "live" || match.phase === "planted") return play(room);
    if (room.tick < match.endTick) return;
    if (match.phase === "freeze") Object.assign(match, { phase: "live", endTick: room.tick + ROUND_TICKS });
    else if (reachedLimit(room)) endMatch(room, "score");
    else startRound(room);
  },

  onDeath(_room, _seat, killer, cause) {
    if (killer && cause !== "bomb") pay(killer, WEAPONS[cause].killReward);
  },
};
