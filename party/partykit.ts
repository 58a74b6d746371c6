import { shooterRules } from "../game/rules/rules";
import { partyKitRoom } from "./hosts/partykit";

export default partyKitRoom(shooterRules);
