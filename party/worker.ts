import { shooterRules } from "../game/rules/rules";
import { partyServerRoom, routeRequest, type Bindings } from "./hosts/partyserver";

export class Main extends partyServerRoom(shooterRules) {}

export default { fetch: routeRequest } satisfies ExportedHandler<Bindings>;
