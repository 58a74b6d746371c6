import { CODE_BYTES, codeFrom, LOBBY_PATH, type ListedRoom } from "../../protocol/lobby";

const TIMEOUT_MS = 8000;

async function ask(url: string, method = "GET"): Promise<Response> {
  const response = await fetch(url, { method, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok && response.status !== 404) throw new Error(`The server answered ${response.status}`);
  return response;
}

export function roomUrl(code: string): string {
  return new URL(`/parties/main/${code.toLowerCase()}`, location.href).href;
}

/** A code that cannot be guessed. The room comes to be when someone joins it. */
export function newRoomCode(): string {
  return codeFrom(crypto.getRandomValues(new Uint8Array(CODE_BYTES)));
}

/** Asking does not make the room. */
export async function roomExists(code: string): Promise<boolean> {
  return (await ask(roomUrl(code))).ok;
}

/** Up to 50 public rooms, those with space first. Like each call to the lobby, it rejects if there is no answer. */
export async function listRooms(): Promise<ListedRoom[]> {
  return (await (await ask(LOBBY_PATH)).json()) as ListedRoom[];
}

/** The code of a public room that has space. Join it with `PUBLIC_SETUP`, as it may be new. */
export async function quickPlay(): Promise<string> {
  return ((await (await ask(LOBBY_PATH, "POST")).json()) as { code: string }).code;
}
