// One lobby object carries about 1,000 rooms with room to spare. Beyond that, rooms are spread over several by their codes.
import { fingerprint } from "../../protocol/math/hash";
import { answer, LOBBY_NAME, toCall, type Call, type CallLobby } from "./calls";

export const MAX_SHARDS = 64;

export function shardOf(key: string, shards: number): number {
  return parseInt(fingerprint(key).slice(-8), 16) % shards;
}

/**
 * Sends each call to the shard that it concerns. Quick play goes by address, so that one shard counts an address's
 * requests and people on one network meet. That shard hands out only codes of its own.
 */
export function shardedLobby(shards: number, callObject: (name: string, call: Call) => Promise<Response>): CallLobby {
  return async (call) => {
    const ask = (shard: number): Promise<Response> =>
      callObject(shard === 0 ? LOBBY_NAME : `${LOBBY_NAME}-${shard}`, toCall(call));
    switch (call.kind) {
      case "quickPlay":
        return ask(shardOf(call.address, shards));
      case "admit":
        return ask(shardOf(call.code, shards));
      case "report":
        return ask(shardOf(call.report.code, shards));
      case "list":
        return ask(Math.floor(Math.random() * shards));
      case "running": {
        const lists = Array.from(
          { length: shards },
          async (_, shard) => JSON.parse(await (await ask(shard)).text()) as unknown[],
        );
        return answer((await Promise.all(lists)).flat());
      }
    }
  };
}
