import type { Game } from "../../protocol/game";
import { textFrom } from "../../protocol/lobby";
import type { Schema } from "../../protocol/wire/schema";
import { Client } from "../client/client";
import { runSession } from "./live";

export const TOKEN_CHARACTERS = 26;

export interface ConnectOptions {
  readonly name?: string;
  /** Settings for the room, in case it is new. */
  readonly setup?: Record<string, string>;
  /** The secret that owns the seat: 16 to 64 letters, digits or hyphens. A new one unless given. */
  readonly token?: string;
  /** For a runtime that has none of its own, such as Node 20: pass the class of the `ws` package. */
  readonly WebSocket?: new (url: string) => unknown;
}

/** `crypto.randomUUID` is missing on an insecure origin, such as a phone on the local network. */
export function newToken(): string {
  return textFrom(crypto.getRandomValues(new Uint8Array(TOKEN_CHARACTERS)));
}

/**
 * Joins the room at `https://HOST/parties/main/CODE` from this thread, as a script in Node does. It reconnects by
 * itself until `leave`. Call the client's `frame` with `performance.now()`, at least 30 times a second.
 */
export function connect<S extends Schema, World, Effect>(
  game: Game<S, World, Effect>,
  url: string,
  { name = "", setup = {}, token = newToken(), WebSocket: Socket = WebSocket }: ConnectOptions = {},
): Client<S, World, Effect> {
  const client: Client<S, World, Effect> = new Client(game, (order) => give(order));
  const give = runSession(url, { layout: client.layout, token, name, setup }, Socket as typeof WebSocket, (report) =>
    client.receive(report),
  );
  return client;
}
