import type { Rules } from "../../protocol/game";
import { CODE_BYTES, codeFrom, type ListedRoom } from "../../protocol/lobby";
import { Lobby } from "../lobby/lobby";

export const LOBBY_NAME = "main";
/** Rooms report with this method, which is never passed on from outside. */
export const REPORT_METHOD = "PUT";
const NO_STORE = { headers: { "cache-control": "no-store" } };

export function capacityOf(rules: Rules): number {
  return rules.quickPlaySeats ?? rules.maxSeats;
}

/** The refusal of a request from outside that the lobby must not see, if it is one. */
export function guardLobby(
  name: string,
  request: { method: string; headers: { has(name: string): boolean } },
): Response | undefined {
  if (name !== LOBBY_NAME || request.headers.has("upgrade"))
    return Response.json({ error: "Not found." }, { status: 404 });
  if (request.method === "GET" || request.method === "POST") return undefined;
  return Response.json({ error: "Only GET and POST are allowed." }, { status: 405 });
}

/** Gives the lobby a clock and HTTP. */
export class LobbyHost {
  readonly #lobby: Lobby;

  constructor(rules: Rules) {
    this.#lobby = new Lobby(capacityOf(rules), () => codeFrom(crypto.getRandomValues(new Uint8Array(CODE_BYTES))));
  }

  async request(request: { method: string; json(): Promise<unknown> }): Promise<Response> {
    if (request.method === REPORT_METHOD) {
      this.#lobby.report((await request.json()) as ListedRoom, Date.now());
      return new Response(null, { status: 204 });
    }
    if (request.method === "GET") return Response.json(this.#lobby.list(Date.now()), NO_STORE);
    const code = this.#lobby.quickPlay(Date.now());
    return code
      ? Response.json({ code }, NO_STORE)
      : Response.json({ error: "There are too many rooms." }, { status: 503 });
  }
}
