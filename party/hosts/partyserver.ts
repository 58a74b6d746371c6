import { Server, type Connection, type WSMessage } from "partyserver";
import type { Rules } from "../../protocol/game";
import { eraseRules } from "../../protocol/stepper";
import type { Schema } from "../../protocol/wire/schema";
import { Host } from "./host";
import { roomName } from "./route";

export interface Bindings {
  Main: DurableObjectNamespace;
}

/** The Durable Object class for a game's rooms. Bind it as `Main`. */
export function partyServerRoom<S extends Schema, W, E, Memory, Mind>(
  rules: Rules<S, W, E, Memory, Mind>,
): typeof Server<Cloudflare.Env> {
  return class extends Server {
    readonly #host = new Host(eraseRules(rules));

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

/** Routes `/parties/main/CODE` and nothing else. `routePartykitRequest` would expose every binding. */
export async function routeRequest(request: Request, { Main }: Bindings): Promise<Response> {
  const code = /^\/parties\/main\/([^/]*)\/?$/.exec(new URL(request.url).pathname)?.[1];
  if (code === undefined) return Response.json({ error: "Not found." }, { status: 404 });
  const name = roomName(code);
  if (typeof name !== "string") return name;
  // PartyServer trusts the `x-partykit-*` headers, so none of the client's are passed on.
  const headers = new Headers({ "x-partykit-room": name });
  if (request.headers.get("upgrade")?.toLowerCase() === "websocket") headers.set("upgrade", "websocket");
  return Main.get(Main.idFromName(name)).fetch(request.url, { method: request.method, headers });
}
