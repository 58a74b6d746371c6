// `sightline/kit`: what any game's page needs. It brings its own styles, and draws nothing of the game.
export { joinRoom } from "./join";
export { joinFromLink } from "./link";
export { listRooms, newRoomCode, quickPlay, roomExists } from "./lobby";
export { PUBLIC_SETUP } from "../../protocol/lobby";
export { Keys } from "./keys";
export { Sticks } from "./sticks";
export { onPress } from "./dom";
export { NetworkLab } from "./lab";
