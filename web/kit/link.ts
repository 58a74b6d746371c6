import type { Game } from "../../protocol/game";
import { PUBLIC_SETUP } from "../../protocol/lobby";
import { ROOM_CODE } from "../../protocol/wire/handshake";
import type { Schema } from "../../protocol/wire/schema";
import type { Client } from "../client/client";
import { joinRoom } from "./join";
import { quickPlay } from "./lobby";

const MAX_SETTING_CHARACTERS = 40;

/**
 * Joins the room that the page's link names (`?room=CODE&name=NAME`; any other parameter is a setting for a new room).
 * A link with no room gets one by quick play, and the address bar then shows a link to share. Rejects with a message
 * for the player if the code cannot be one or the lobby cannot be reached.
 */
export async function joinFromLink<S extends Schema, World, Effect>(
  game: Game<S, World, Effect>,
): Promise<Client<S, World, Effect>> {
  const { room, name = "", ...setup } = Object.fromEntries(new URLSearchParams(location.search));
  if (room && !ROOM_CODE.test(room)) throw new Error("A room code is 1 to 32 letters, digits or hyphens.");
  // A link that was shared through an app comes back with long tracking parameters, which no hello could hold.
  const settings = Object.entries(setup).filter(([key, value]) => key.length + value.length <= MAX_SETTING_CHARACTERS);
  if (room) return joinRoom(game, room, name, Object.fromEntries(settings));
  const code = await quickPlay();
  history.replaceState(null, "", `?room=${code}`);
  return joinRoom(game, code, name, PUBLIC_SETUP);
}
