// The shooter's Worker, with one more command string: `finish` runs a deathmatch's clock out.
import { shooterRules } from "../../../game/rules/rules";
import { partyServerLobby, partyServerRoom, routeRequest } from "../../../party/hosts/partyserver";

const rules = {
  ...shooterRules,
  onCommandString(room, seat, verb, rest) {
    if (verb === "finish") room.match.endTick = room.tick;
    else shooterRules.onCommandString(room, seat, verb, rest);
  },
};

export class Main extends partyServerRoom(rules) {}

export class Lobby extends partyServerLobby(rules) {}

export default { fetch: routeRequest };
