import type { Rules } from "../../protocol/game";
import { shooter } from "../shared/game";
import type { Effect } from "../shared/handling";
import type { World } from "../shared/map";
import { MAX_PLAYERS, type Shooter } from "../shared/schema";
import { bot } from "./bots/bot";
import type { Mind } from "./bots/mind";
import { rename, reply, say, setName } from "./chat";
import { updateGrenades } from "./grenades";
import { makeFootsteps } from "./hearing";
import { modeOf } from "./modes/mode";
import { readSettings } from "./settings";
import { shoot } from "./shooting";
import { sight } from "./sight";
import { balanceBots, teamFor } from "./teams";
import type { Memory } from "./types";

export const shooterRules: Rules<Shooter, World, Effect, Memory, Mind> = {
  game: shooter,
  maxSeats: MAX_PLAYERS,
  sight,
  bot,

  setup(settings) {
    const { mode, map, bots } = readSettings(settings);
    return { world: map, match: { mode }, memory: { bots, shots: {}, seats: {}, seatsChanged: false } };
  },

  onJoin(room, seat) {
    room.memory.seats[seat.id] = { quietTick: 0, stepPhase: 0 };
    setName(seat, seat.name);
    seat.team = teamFor(room, seat);
    if (room.match.endTick === 0) modeOf(room).start(room);
    else modeOf(room).onJoin(room, seat);
    room.memory.seatsChanged = true;
  },

  onLeave(room, seat) {
    delete room.memory.seats[seat.id];
    room.memory.seatsChanged = true;
  },

  onTick(room) {
    if (room.memory.seatsChanged) balanceBots(room);
    room.memory.seatsChanged = false;
    updateGrenades(room);
    makeFootsteps(room);
    modeOf(room).onTick(room);
  },

  onEffect(room, seat, effect) {
    if (effect.kind === "shot") shoot(room, seat, effect);
  },

  onCommandString(room, seat, verb, rest) {
    if (verb === "say") say(room, seat, rest);
    else if (verb === "name") rename(room, seat, rest);
    else reply(room, seat, "unknown", verb);
  },

  describe: ({ match, world }) => ({ mode: match.mode, map: world.name }),
};
