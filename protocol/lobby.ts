// What the lobby and a page say to each other, as JSON over HTTP.

/** `GET` gives the public rooms, and `POST` gives `{ code }` of one that has space for the caller. */
export const LOBBY_PATH = "/parties/lobby/main";

/** The setup that makes a new room public: it then reports to the lobby. */
export const PUBLIC_SETUP = { public: "1" } as const;

export interface ListedRoom {
  readonly code: string;
  /** The people who are connected, and how many quick play sends there. */
  readonly players: number;
  readonly capacity: number;
  /** The answer to a GET of the room. */
  readonly details: Readonly<Record<string, string | number | boolean>>;
}

/** No look-alikes, so that a code survives being read off another screen. */
const ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";
/** Nearly sixty random bits: too many to guess, and few enough to type. */
export const CODE_BYTES = 12;

export function textFrom(randomBytes: Uint8Array): string {
  return Array.from(randomBytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

export function codeFrom(randomBytes: Uint8Array): string {
  return textFrom(randomBytes).replace(/(.{4})(?=.)/g, "$1-");
}
