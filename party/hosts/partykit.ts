import type * as Party from "partykit/server";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { Host } from "./host";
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
    readonly #host = new Host(eraseRules(rules));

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
