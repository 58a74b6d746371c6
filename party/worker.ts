import { shooterRules } from "../game/rules/rules";
import { partyServerLobby, partyServerRoom, routeRequest, type Bindings } from "./hosts/partyserver";

export class Main extends partyServerRoom(shooterRules) {}

export class Lobby extends partyServerLobby(shooterRules) {}

export default { fetch: routeRequest } satisfies ExportedHandler<Bindings>;
