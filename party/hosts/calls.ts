// What the router, the rooms and the lobby say to each other. Nothing of a client's request is passed on as it came.
import type { RoomReport } from "../lobby/registry";

export const LOBBY_NAME = "main";
/** Carries the client's address from the router to a room. */
export const ADDRESS_HEADER = "x-sightline-address";
/** Carries a `FileCall`, as JSON. */
export const FILE_HEADER = "x-sightline-file";

/** Asks a room for a recording, or for the audit log that is `back` before its newest. */
export type FileCall = { kind: "recording"; key: string } | { kind: "audit"; back: number };

export interface Call {
  readonly method: string;
  readonly headers?: Record<string, string>;
  readonly body?: string;
}

export type LobbyCall =
  | { kind: "list" }
  | { kind: "quickPlay"; address: string }
  /** Answered with `{ refusal }`, which is missing if the room may start. */
  | { kind: "admit"; code: string; address: string }
  | { kind: "report"; report: RoomReport }
  | { kind: "running" };

export type CallLobby = (call: LobbyCall) => Promise<Response>;

export function toCall(call: LobbyCall): Call {
  return { method: "POST", body: JSON.stringify(call) };
}

export function toFileCall(call: FileCall): Call {
  return { method: "GET", headers: { [FILE_HEADER]: JSON.stringify(call) } };
}

export function answer(body: unknown, status = 200): Response {
  return Response.json(body, { status, headers: { "cache-control": "no-store" } });
}

export function refuse(status: number, error: string): Response {
  return answer({ error }, status);
}
