import type * as Party from "partykit/server";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { hostedRules } from "./checks/checked";
import { Host } from "./host";
import { guardLobby, LOBBY_NAME, LobbyHost } from "./lobby-host";
import { roomName } from "./route";

/** PartyKit names a room by its code as written, so other spellings are handed on to the room with the proper name. */
function toProperRoom(request: Party.Request, lobby: Party.Lobby): Party.Request | Response | Promise<Response> {
  const name = roomName(lobby.id);
  if (typeof name !== "string") return name;
  if (name === lobby.id) return request;
  return lobby.parties.main.get(name).fetch({ method: request.method, headers: request.headers });
}

/** The default export of a PartyKit project that plays a game. */
export function partyKitRoom<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Party.Worker {
  return class implements Party.Server {
    static readonly onBeforeConnect = toProperRoom;
    static readonly onBeforeRequest = toProperRoom;
    readonly #host: Host;

    constructor(room: Party.Room) {
      this.#host = new Host(hostedRules(rules), {
        code: () => room.id,
        callLobby: (request) => room.context.parties.lobby.get(LOBBY_NAME).fetch(request),
      });
    }

    onConnect(socket: Party.Connection): void {
      this.#host.open(socket);
    }

    onMessage(message: string | ArrayBuffer | ArrayBufferView, socket: Party.Connection): void {
      this.#host.message(socket, message);
    }

    onClose(socket: Party.Connection): void {
      this.#host.closed(socket);
    }

    onError(socket: Party.Connection): void {
      this.#host.closed(socket);
    }

    onRequest(request: Party.Request): Response {
      return this.#host.request(request);
    }
  };
}

/** The party that `partykit.json` names `lobby`. */
export function partyKitLobby<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Party.Worker {
  const guard = (request: Party.Request, { id }: Party.Lobby): Party.Request | Response =>
    guardLobby(id, request) ?? request;
  return class implements Party.Server {
    static readonly onBeforeConnect = guard;
    static readonly onBeforeRequest = guard;
    readonly #host = new LobbyHost(eraseRules(rules));

    onRequest(request: Party.Request): Promise<Response> {
      return this.#host.request(request);
    }
  };
}
