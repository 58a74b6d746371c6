import { rulesWithHouseMap } from "../game/rules/house-map";
import { shooterRules } from "../game/rules/rules";
import { acceptMap } from "../game/shared/playable";
import { partyServerLobby, partyServerRoom, routeRequest, type Bindings } from "./hosts/partyserver";

/** Defined by `--map`. It is part of the script, since a Worker's variable holds only 5 kB. */
declare const SIGHTLINE_MAP: unknown;

const houseMap = typeof SIGHTLINE_MAP === "undefined" ? null : acceptMap(SIGHTLINE_MAP);
const rules = houseMap ? rulesWithHouseMap(houseMap) : shooterRules;

export class Main extends partyServerRoom(rules) {}

export class Lobby extends partyServerLobby(rules) {}

export default {
  fetch: (request, bindings) =>
    new URL(request.url).pathname === "/map" ? Response.json(houseMap) : routeRequest(request, bindings),
} satisfies ExportedHandler<Bindings>;
