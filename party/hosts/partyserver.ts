import { Server, type Connection, type ConnectionContext, type WSMessage } from "partyserver";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { hostedRules } from "./checks/checked";
import { ADDRESS_HEADER, type Call, type CallLobby } from "./calls";
import { Host } from "./host";
import { LobbyHost } from "./lobby-host";
import { route } from "./route";
import { readSettings, type Variables } from "./settings";
import { shardedLobby } from "./shards";
import { Shelf } from "./shelf";

export interface Bindings extends Variables {
  Main: DurableObjectNamespace;
  Lobby: DurableObjectNamespace;
}

/** A value holds 2 MB, and a code unit may take two bytes. */
const PART_LENGTH = 900_000;
const NAME_HEADER = "x-partykit-room";

/** PartyServer stores a row in every object whose id carries its name, so the name goes in a header instead. */
function call(objects: DurableObjectNamespace, name: string, { headers, ...rest }: Call): Promise<Response> {
  const object = objects.get(objects.idFromString(objects.idFromName(name).toString()));
  return object.fetch("https://sightline.invalid/", { ...rest, headers: { ...headers, [NAME_HEADER]: name } });
}

function lobbyOf(bindings: Bindings): CallLobby {
  return shardedLobby(readSettings(bindings).lobbyShards, (name, request) => call(bindings.Lobby, name, request));
}

/** The Durable Object class for a game's rooms. Bind it as `Main`. */
export function partyServerRoom<S extends Schema, W, E, Memory, Mind>(
  rules: Rules<S, W, E, Memory, Mind>,
): typeof Server<Cloudflare.Env> {
  return class extends Server {
    #code = "";
    readonly #host = new Host(hostedRules(rules), {
      code: () => this.#code,
      callLobby: lobbyOf(this.env as Bindings),
      shelf: new Shelf(this.ctx.storage, PART_LENGTH),
      isAudited: readSettings(this.env).auditLog,
    });

    override async fetch(request: Request): Promise<Response> {
      this.#code = request.headers.get(NAME_HEADER) ?? "";
      if (!request.headers.has("upgrade")) return this.#host.request(request);
      // Left to `fetch`, an exception in starting would be sent down the socket with its stack.
      await this.__unsafe_ensureInitialized();
      return super.fetch(request);
    }

    override onConnect(socket: Connection, { request }: ConnectionContext): Promise<void> {
      return this.#host.open(socket, request.headers.get(ADDRESS_HEADER) ?? "");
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

    override onAlarm(): Promise<void> {
      return this.#host.alarm();
    }
  };
}

/** The Durable Object class for a game's lobby. Bind it as `Lobby`. */
export function partyServerLobby<S extends Schema, W, E, Memory, Mind>(
  rules: Rules<S, W, E, Memory, Mind>,
): typeof Server<Cloudflare.Env> {
  return class extends Server {
    readonly #host = new LobbyHost(eraseRules(rules), readSettings(this.env));

    override onRequest(request: Request): Promise<Response> {
      return this.#host.request(request);
    }
  };
}

/** The Worker's `fetch`. `routePartykitRequest` would expose every binding, and pass on a client's headers. */
export function routeRequest(request: Request, bindings: Bindings): Promise<Response> {
  return route(request, readSettings(bindings), {
    callRoom: (name, request) => call(bindings.Main, name, request),
    callLobby: lobbyOf(bindings),
  });
}
