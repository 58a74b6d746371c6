import type { Rules } from "../../protocol/game";
import { shooter } from "../shared/game";
import type { Effect } from "../shared/handling";
import type { World } from "../shared/map";
import { mayDefuse, mayPlant } from "../shared/objective";
import { MAX_PLAYERS, type Shooter } from "../shared/schema";
import { bot } from "./bots/bot";
import type { Mind } from "./bots/mind";
import { balanceBots, FULL_MATCH } from "./bots/roster";
import { setName } from "./chat";
import { runCommandString } from "./command-strings";
import { updateGrenades } from "./grenades";
import { makeFootsteps } from "./hearing";
import { updateHost } from "./hosting";
import { dropBomb, pickUp, updateItems } from "./items";
import { newMemory, newSeatMemory } from "./memory";
import { migrate } from "./migrate";
import { startMatch, updateMatch } from "./modes/match";
import { modeOf } from "./modes/mode";
import { updatePresence } from "./presence";
import { recordedFor } from "./recording";
import { readSettings } from "./settings";
import { shoot } from "./shooting";
import { sight } from "./sight";
import { teamFor } from "./teams";
import type { Memory } from "./types";
import { updateWatchers } from "./watching";

export const shooterRules: Rules<Shooter, World, Effect, Memory, Mind> = {
  game: shooter,
  maxSeats: MAX_PLAYERS,
  quickPlaySeats: FULL_MATCH,
  sight,
  bot,
  migrate,
  recordedFor,
  onCommandString: runCommandString,
  delayTicks: (seat) => seat.behindTicks,

  setup(given) {
    const { mode, map, bots, skill, public: isPublic } = readSettings(given);
    return { world: map, match: { mode, bots: bots ?? -1, skill, public: isPublic }, memory: newMemory() };
  },

  onJoin(room, seat) {
    room.memory.seats[seat.id] = newSeatMemory(room.tick);
    room.memory.seatsChanged = true;
    setName(seat, seat.name);
    Object.assign(seat, { team: teamFor(room, seat), nextTeam: -1 });
    if (room.match.endTick === 0) startMatch(room);
    else modeOf(room).onJoin(room, seat);
  },

  onLeave(room, seat) {
    const avatar = room.avatar(seat);
    if (avatar) dropBomb(room, avatar);
    // With no thrower it would have no team, and hurt everyone.
    for (const grenade of room.entities("grenade")) if (grenade.owner === seat.id) room.remove(grenade);
    if (room.match.host === seat.id) room.match.host = 0;
    delete room.memory.seats[seat.id];
    room.memory.seatsChanged = true;
  },

  onTick(room) {
    if (room.memory.seatsChanged) room.memory.seatsChanged = !balanceBots(room);
    updateHost(room);
    updateGrenades(room);
    updateItems(room);
    updateMatch(room);
    updatePresence(room);
    updateWatchers(room);
    makeFootsteps(room);
  },

  onEffect(room, seat, effect) {
    if (effect.kind === "shot") return shoot(room, seat, effect);
    const player = effect.kind === "use" ? room.avatar(seat) : undefined;
    if (
      !player ||
      mayPlant(room.world, player) ||
      room.entities("bomb").some((bomb) => mayDefuse(room.world, player, bomb))
    )
      return;
    pickUp(room, player);
  },

  describe: ({ match, world }) => ({ mode: match.mode, map: world.name }),
};
