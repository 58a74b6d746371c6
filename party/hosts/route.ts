import { RECORDING_KEY } from "../../protocol/recording/format";
import { PROTOCOL_VERSION, ROOM_CODE } from "../../protocol/wire/handshake";
import { describeError } from "../room/log";
import { ADDRESS_HEADER, answer, LOBBY_NAME, refuse, toFileCall, type Call, type CallLobby } from "./calls";
import { NO_RECORDING } from "./downloads";
import { consoleLog } from "./logger";
import type { Settings } from "./settings";

/** How a host reaches its objects. */
export interface Objects {
  readonly callRoom: (name: string, call: Call) => Promise<Response>;
  readonly callLobby: CallLobby;
}

interface Incoming {
  readonly url: string;
  readonly method: string;
  readonly headers: { get(name: string): string | null };
}

/** How the platform words the end of a day's free quota. */
const OVER_QUOTA = /exceeded allowed/i;
const PARTY_PATH = /^\/parties\/(main|lobby)\/([^/]*)(?:\/recordings\/([^/]*))?\/?$/;
const OPERATOR_PATH = /^\/operator\/rooms(?:\/([^/]+)(\/audit(?:\/(\d))?)?)?$/;
const log = consoleLog();

/** Every request that is not for a file of the page, on either host. It never throws, and never tells of an error. */
export async function route(request: Incoming, settings: Settings, objects: Objects): Promise<Response> {
  try {
    const response = await dispatch(request, settings, objects);
    // The hosts answer an exception with its message or its stack.
    if (response.status === 500) throw new Error(await response.text());
    return response;
  } catch (error) {
    log("error", "request-failed", describeError(error));
    if (OVER_QUOTA.test(String(error))) return refuse(429, "The server is over its quota.");
    return refuse(503, "The server cannot answer just now.");
  }
}

function dispatch(request: Incoming, settings: Settings, objects: Objects): Response | Promise<Response> {
  const { method, headers } = request;
  const { pathname, origin } = new URL(request.url);
  if (pathname === "/health") return answer({ status: "ok", protocol: PROTOCOL_VERSION });
  if (pathname.startsWith("/operator/") && settings.operatorSecret !== "") return operate(request, settings, objects);

  const [, party, code, key] = PARTY_PATH.exec(pathname) ?? [];
  const isUpgrade = headers.get("upgrade")?.toLowerCase() === "websocket";
  if (!party || (party === "lobby" && (code !== LOBBY_NAME || isUpgrade || key !== undefined)))
    return refuse(404, "Not found.");
  if (!isAllowed(headers.get("origin"), origin, settings)) return refuse(403, "This origin is not allowed.");
  const address = headers.get("cf-connecting-ip") ?? "unknown";
  if (party === "lobby") {
    if (method === "GET") return objects.callLobby({ kind: "list" });
    if (method === "POST") return objects.callLobby({ kind: "quickPlay", address });
    return refuse(405, "Only GET and POST are allowed.");
  }
  if (method !== "GET") return refuse(405, "Only GET is allowed.");
  if (key !== undefined) {
    if (isUpgrade || !RECORDING_KEY.test(key)) return refuse(404, NO_RECORDING);
    return toRoom(code, toFileCall({ kind: "recording", key }), objects);
  }
  const call = { method, headers: { [ADDRESS_HEADER]: address, ...(isUpgrade && { upgrade: "websocket" }) } };
  return toRoom(code, call, objects);
}

/** A code may be written in any case. */
function toRoom(code: string, call: Call, { callRoom }: Objects): Response | Promise<Response> {
  if (ROOM_CODE.test(code)) return callRoom(code.toLowerCase(), call);
  return refuse(400, "A room code is 1 to 32 letters, digits or hyphens.");
}

/** Only a browser is sure to name its origin, so this keeps out other people's pages and not other people's programs. */
function isAllowed(origin: string | null, own: string, { allowedOrigins }: Settings): boolean {
  return allowedOrigins.length === 0 || origin === null || origin === own || allowedOrigins.includes(origin);
}

async function operate(request: Incoming, { operatorSecret }: Settings, objects: Objects): Promise<Response> {
  if (!(await isSame(request.headers.get("authorization") ?? "", `Bearer ${operatorSecret}`)))
    return refuse(401, "The operator's secret is missing or wrong.");
  const { method } = request;
  const [path, code, audit, back = "0"] = OPERATOR_PATH.exec(new URL(request.url).pathname) ?? [];
  if (path && !code && method === "GET") return objects.callLobby({ kind: "running" });
  if (code && !audit && method === "DELETE") return toRoom(code, { method }, objects);
  if (audit && method === "GET") return toRoom(code, toFileCall({ kind: "audit", back: Number(back) }), objects);
  return refuse(404, "Use GET /operator/rooms, DELETE /operator/rooms/CODE or GET /operator/rooms/CODE/audit.");
}

/** Compares digests, so that the time taken tells nothing of the secret. */
async function isSame(given: string, secret: string): Promise<boolean> {
  const digest = async (text: string): Promise<string> =>
    new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join();
  return (await digest(given)) === (await digest(secret));
}
