import type { Rules } from "../../protocol/game";
import { CODE_BYTES, codeFrom } from "../../protocol/lobby";
import { AddressLimit } from "../lobby/address-limit";
import { Lobby } from "../lobby/lobby";
import { Registry } from "../lobby/registry";
import { answer, refuse, type LobbyCall } from "./calls";
import type { Settings } from "./settings";
import { shardOf } from "./shards";

export function capacityOf(rules: Rules): number {
  return rules.quickPlaySeats ?? rules.maxSeats;
}

/** Gives the lobby and the registry a clock and HTTP. It trusts its calls, since only the router and rooms make them. */
export class LobbyHost {
  readonly #lobby: Lobby;
  readonly #registry: Registry;
  readonly #quickPlays: AddressLimit;
  readonly #shards: number;
  /** Which shard this is. It learns that from the addresses that are sent to it. */
  #shard = 0;

  constructor(rules: Rules, settings: Settings) {
    this.#shards = settings.lobbyShards;
    this.#lobby = new Lobby(capacityOf(rules), () => this.#newCode());
    this.#registry = new Registry(settings);
    this.#quickPlays = new AddressLimit(settings.quickPlaysPerAddress);
  }

  async request(request: { json(): Promise<unknown> }): Promise<Response> {
    const call = (await request.json()) as LobbyCall;
    const nowMs = Date.now();
    switch (call.kind) {
      case "list":
        return answer(this.#lobby.list(nowMs));
      case "quickPlay":
        return this.#quickPlay(call.address, nowMs);
      case "admit":
        return answer({ refusal: this.#registry.admit(call.code, call.address, nowMs) });
      case "running":
        return answer(this.#registry.list(nowMs));
      case "report": {
        const { code, players, capacity, details, isPublic } = call.report;
        this.#registry.report(call.report, nowMs);
        if (isPublic) this.#lobby.report({ code, players, capacity, details }, nowMs);
        return new Response(null, { status: 204 });
      }
    }
  }

  /** The code of a room that will report to this shard. */
  #newCode(): string {
    for (;;) {
      const code = codeFrom(crypto.getRandomValues(new Uint8Array(CODE_BYTES)));
      if (shardOf(code, this.#shards) === this.#shard) return code;
    }
  }

  #quickPlay(address: string, nowMs: number): Response {
    if (!this.#quickPlays.take(address, nowMs)) return refuse(429, "Too many requests from your address.");
    this.#shard = shardOf(address, this.#shards);
    const code = this.#lobby.quickPlay(nowMs);
    return code ? answer({ code }) : refuse(503, "There are too many rooms.");
  }
}
