import { ROOM_CODE } from "../../protocol/wire/handshake";

/** A room's name for a code, which may be written in any case; or the refusal of a code that cannot be one. */
export function roomName(code: string): string | Response {
  if (ROOM_CODE.test(code)) return code.toLowerCase();
  return Response.json({ error: "A room code is 1 to 32 letters, digits or hyphens." }, { status: 400 });
}
