import { TICK_RATE } from "../shared/weapons";
import { reply } from "./chat";
import { dropBomb } from "./items";
import type { Room, Seat } from "./types";

const CHANGE_TICKS = 30 * TICK_RATE;
const MAX_SPECTATORS = 8;
const TEAM_NAMES = new Map([
  ["0", 0],
  ["spectate", 0],
  ["1", 1],
  ["amber", 1],
  ["2", 2],
  ["blue", 2],
]);

export function teamSize(room: Room, team: number, test: (seat: Seat) => boolean = () => true): number {
  return room.seats.filter((seat) => seat.team === team && test(seat)).length;
}

/** People are spread over the teams first, so that two friends fight each other; bots then even the numbers. */
export function teamFor(room: Room, { bot }: Seat): number {
  const lead = bot ? 0 : teamSize(room, 1, (seat) => !seat.bot) - teamSize(room, 2, (seat) => !seat.bot);
  return (lead || teamSize(room, 1) - teamSize(room, 2)) > 0 ? 2 : 1;
}

/** The `team` command. It only asks: a change at once would show a player where the other side is. */
export function askForTeam(room: Room, seat: Seat, name: string): void {
  const team = name.toLowerCase() === "play" ? seat.team || teamFor(room, seat) : TEAM_NAMES.get(name.toLowerCase());
  const memory = room.memory.seats[seat.id];
  if (team === undefined) return reply(room, seat, "usage", "team amber|blue|play|spectate");
  if (team === seat.team) return void (seat.nextTeam = -1);
  if (room.match.public && team !== 0 && seat.team !== 0) return reply(room, seat, "teamAssigned");
  if (room.tick < memory.teamTick)
    return reply(room, seat, "teamTooSoon", String(Math.ceil((memory.teamTick - room.tick) / TICK_RATE)));
  const spectators = room.seats.filter((other) => other.team === 0 || other.nextTeam === 0).length;
  if (team === 0 && spectators >= MAX_SPECTATORS) return reply(room, seat, "teamFull");
  memory.teamTick = room.tick + CHANGE_TICKS;
  seat.nextTeam = team;
  reply(room, seat, "teamQueued");
}

/** Call it as a seat is about to respawn or to start a round. */
export function applyTeamChange(room: Room, seat: Seat): void {
  if (seat.nextTeam < 0) return;
  const avatar = room.avatar(seat);
  if (avatar) {
    dropBomb(room, avatar);
    room.remove(avatar);
  }
  const team = room.match.public && seat.nextTeam !== 0 ? teamFor(room, seat) : seat.nextTeam;
  Object.assign(seat, { team, nextTeam: -1, alive: false, watching: 0, bombX: 0, bombY: 0 });
  room.memory.seatsChanged = true;
}
