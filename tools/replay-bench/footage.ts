import type { Footage } from "../../party/room/recorder";

/** The file that the footage of one match makes. */
export function fileOf(footage: readonly Footage[]): Uint8Array {
  return new Uint8Array(Buffer.concat(footage.flatMap((piece) => (piece.kind === "bytes" ? [piece.bytes] : []))));
}
