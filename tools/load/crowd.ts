// The shooter for any number of players at one density, in teams of five. Its step, sight, shooting, hearing, grenades,
// items and bots are the shooter's own. What differs: wider fields for places, seats and teams; copies of the largest
// map side by side, one for each 64 players; spawns at random places; and a deathmatch that never ends.
import { newMind } from "../../game/rules/bots/mind";
import { updateGrenades } from "../../game/rules/grenades";
import { makeFootsteps } from "../../game/rules/hearing";
import { updateItems } from "../../game/rules/items";
import { newSeatMemory } from "../../game/rules/memory";
import { shooterRules } from "../../game/rules/rules";
import { spawnPlayer } from "../../game/rules/spawning";
import type { Room, Seat } from "../../game/rules/types";
import { shooter } from "../../game/shared/game";
import { loadMap, placesOf, type World } from "../../game/shared/map";
import { wharf } from "../../game/shared/maps/wharf";
import { MAX_PLAYERS, schema } from "../../game/shared/schema";
import { WEAPONS } from "../../game/shared/weapons";
import { Grid } from "../../protocol/math/grid";
import { field } from "../../protocol/wire/field";

const TEAM_SIZE = 5;
const MAX_METRES = 1024;
const MAX_SEATS = 1023;
const SHIELD_TICKS = 120;

const seatId = field.int(0, MAX_SEATS);
const place = field.real(0, MAX_METRES, 8);
const { entities, events, motion } = schema;
const wideSchema: typeof schema = {
  ...schema,
  motion: { ...motion, position: field.real(0, MAX_METRES, motion.position.stepsPerUnit) },
  entities: { ...entities, player: { ...entities.player, team: field.int(0, 255) } },
  events: {
    ...events,
    shot: { fields: { ...events.shot.fields, shooter: seatId } },
    blast: { fields: { ...events.blast.fields, x: place, y: place } },
    kill: { ...events.kill, fields: { ...events.kill.fields, killer: seatId, victim: seatId } },
  },
};

function tiledWorld(copies: number): World {
  const one = loadMap(wharf);
  const { width, height } = one.grid;
  const grid = new Grid(width * copies, height, (x, y) => one.grid.isWall(x % width, y));
  return { ...one, rows: one.rows.map((row) => row.repeat(copies)), grid };
}

/** `bots` of the `players` are bots, who come with the first person. */
export function crowdRules(players: number, bots = 0): typeof shooterRules {
  const world = tiledWorld(Math.ceil(players / MAX_PLAYERS));
  const floor = placesOf(wharf, ".,");

  function respawn(room: Room, seat: Seat): void {
    const { x, y } = floor[Math.floor(room.random() * floor.length)];
    const left = Math.floor((seat.id - 1) / MAX_PLAYERS) * wharf.rows[0].length;
    const kit = { primary: "rifle", primaryAmmo: WEAPONS.rifle.magazine, frag: 1, smoke: 1, flash: 1 } as const;
    spawnPlayer(room, seat, { x: left + x, y }, { ...kit, armour: 100, shieldTicks: SHIELD_TICKS, shielded: true });
  }

  return {
    ...shooterRules,
    game: { ...shooter, schema: wideSchema, loadWorld: () => world },
    maxSeats: MAX_SEATS,
    onJoin(room, seat) {
      const isFirst = room.seats.length === 1;
      // The shooter's own welcome would start a match, and its two teams with it.
      room.memory.seats[seat.id] = newSeatMemory(room.tick);
      seat.team = Math.ceil(seat.id / TEAM_SIZE);
      respawn(room, seat);
      for (let i = 0; isFirst && i < bots; i++) room.addBot(`Bot ${i}`, newMind("normal"));
    },
    onTick(room) {
      updateGrenades(room);
      updateItems(room);
      for (const seat of room.seats) if (!seat.alive && room.tick >= seat.respawnTick) respawn(room, seat);
      makeFootsteps(room);
    },
  };
}
