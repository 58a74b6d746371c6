import type { Game } from "../../protocol/game";
import type { Schema } from "../../protocol/wire/schema";
import { Client } from "../client/client";
import { newToken, TOKEN_CHARACTERS } from "../net/connect";
import { runSessionInWorker } from "../net/in-worker";
import { roomUrl } from "./lobby";
import { readStored, writeStored } from "./storage";

/** The tab keeps its token through a reload, and so keeps its seat. */
function tokenFor(code: string): string {
  const key = `sightline.token.${code.toLowerCase()}`;
  const stored = readStored("sessionStorage", key);
  const token = typeof stored === "string" && stored.length === TOKEN_CHARACTERS ? stored : newToken();
  writeStored("sessionStorage", key, token);
  return token;
}

/** Joins a room on the page's own server. `setup` counts only if the room is new. */
export function joinRoom<S extends Schema, World, Effect>(
  game: Game<S, World, Effect>,
  code: string,
  name: string,
  setup: Record<string, string> = {},
): Client<S, World, Effect> {
  const client: Client<S, World, Effect> = new Client(game, (order) => give(order));
  const options = { layout: client.layout, token: tokenFor(code), name, setup };
  const give = runSessionInWorker(roomUrl(code), options, (report) => client.receive(report));
  return client;
}
