import { Server, type Connection, type WSMessage } from "partyserver";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { hostedRules } from "./checks/checked";
import { Host } from "./host";
import { guardLobby, LOBBY_NAME, LobbyHost } from "./lobby-host";
import { roomName } from "./route";

export interface Bindings {
  Main: DurableObjectNamespace;
  Lobby: DurableObjectNamespace;
}

/** PartyServer trusts the `x-partykit-*` headers, so a call carries none of a client's. */
function call(
  objects: DurableObjectNamespace,
  name: string,
  request: { method: string; body?: string },
  upgrade = false,
): Promise<Response> {
  const headers = { "x-partykit-room": name, ...(upgrade && { upgrade: "websocket" }) };
  return objects.get(objects.idFromName(name)).fetch("https://sightline.invalid/", { ...request, headers });
}

/** The Durable Object class for a game's rooms. Bind it as `Main`. */
export function partyServerRoom<S extends Schema, W, E, Memory, Mind>(
  rules: Rules<S, W, E, Memory, Mind>,
): typeof Server<Cloudflare.Env> {
  return class extends Server {
    readonly #host = new Host(hostedRules(rules), {
      code: () => this.name,
      callLobby: (request) => call((this.env as Bindings).Lobby, LOBBY_NAME, request),
    });

    override onConnect(socket: Connection): void {
      this.#host.open(socket);
    }

    override onMessage(socket: Connection, message: WSMessage): void {
      this.#host.message(socket, message);
    }

    override onClose(socket: Connection): void {
      this.#host.closed(socket);
    }

    override onError(socket: Connection): void {
      this.#host.closed(socket);
    }

    override onRequest(request: Request): Response {
      return this.#host.request(request);
    }
  };
}

/** The Durable Object class for a game's lobby. Bind it as `Lobby`. */
export function partyServerLobby<S extends Schema, W, E, Memory, Mind>(
  rules: Rules<S, W, E, Memory, Mind>,
): typeof Server<Cloudflare.Env> {
  return class extends Server {
    readonly #host = new LobbyHost(eraseRules(rules));

    override onRequest(request: Request): Promise<Response> {
      return this.#host.request(request);
    }
  };
}

/** Routes the rooms and the lobby's public calls, and nothing else. `routePartykitRequest` would expose every binding. */
export async function routeRequest(request: Request, { Main, Lobby }: Bindings): Promise<Response> {
  const [, party, code] = /^\/parties\/(main|lobby)\/([^/]*)\/?$/.exec(new URL(request.url).pathname) ?? [];
  const { method } = request;
  if (party === "lobby") return guardLobby(code, request) ?? call(Lobby, LOBBY_NAME, { method });
  if (party !== "main") return Response.json({ error: "Not found." }, { status: 404 });
  const name = roomName(code);
  if (typeof name !== "string") return name;
  return call(Main, name, { method }, request.headers.get("upgrade")?.toLowerCase() === "websocket");
}
