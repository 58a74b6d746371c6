import { shooterRules } from "../game/rules/rules";
import { partyKitLobby } from "./hosts/partykit";

export default partyKitLobby(shooterRules);
