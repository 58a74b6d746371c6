import type * as Party from "partykit/server";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { hostedRules } from "./checks/checked";
import { ADDRESS_HEADER, LOBBY_NAME, toCall, type LobbyCall } from "./calls";
import { Host } from "./host";
import { LobbyHost } from "./lobby-host";
import { route } from "./route";
import { readSettings } from "./settings";
import { Shelf } from "./shelf";

/** A value holds 128 KiB, and a code unit may take two bytes. */
const PART_LENGTH = 60_000;

/**
 * A room's own `id` and `parties` throw during an alarm, and for good if it was an alarm that woke the room. So the
 * router notes the parties, being in the same isolate under `partykit dev`, and a room reads its name from a request.
 */
let parties: Party.Lobby["parties"];

function callLobby(call: LobbyCall): Promise<Response> {
  return parties.lobby.get(LOBBY_NAME).fetch(toCall(call));
}

function codeOf({ url }: Party.Request): string {
  return new URL(url).pathname.split("/")[3];
}

/** Always answers, so that PartyKit never passes a client's own request on to an object. */
function routeRequest(request: Party.Request, lobby: Party.FetchLobby | Party.Lobby): Promise<Response> {
  parties = lobby.parties;
  return route(request, readSettings(lobby.env), {
    callRoom: (name, call) => parties.main.get(name).fetch(call),
    callLobby,
  });
}

/** The default export of a PartyKit project that plays a game. */
export function partyKitRoom<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Party.Worker {
  return class implements Party.Server {
    static readonly onBeforeConnect = routeRequest;
    static readonly onBeforeRequest = routeRequest;
    static readonly onFetch = routeRequest;
    readonly #host: Host;
    #code = "";

    constructor(room: Party.Room) {
      this.#host = new Host(hostedRules(rules), {
        code: () => this.#code,
        callLobby,
        shelf: new Shelf(room.storage, PART_LENGTH),
        isAudited: readSettings(room.env).auditLog,
      });
    }

    onConnect(socket: Party.Connection, { request }: Party.ConnectionContext): Promise<void> {
      this.#code = codeOf(request);
      return this.#host.open(socket, request.headers.get(ADDRESS_HEADER) ?? "");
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

    onRequest(request: Party.Request): Promise<Response> {
      this.#code = codeOf(request);
      return this.#host.request(request);
    }

    onAlarm(): Promise<void> {
      return this.#host.alarm();
    }
  };
}

/** The party that `partykit.json` names `lobby`. */
export function partyKitLobby<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Party.Worker {
  return class implements Party.Server {
    static readonly onBeforeConnect = routeRequest;
    static readonly onBeforeRequest = routeRequest;
    readonly #host: LobbyHost;

    constructor(room: Party.Room) {
      this.#host = new LobbyHost(eraseRules(rules), readSettings(room.env));
    }

    onRequest(request: Party.Request): Promise<Response> {
      return this.#host.request(request);
    }
  };
}
