// A recording is a stored format, which docs/recordings.md sets out:
//
//   "SIGHTREC", version, and then chunks, each a kind and a block
//
// Its frames are snapshots. So a change to the snapshot codec, or to the engine's own fields of a seat, needs a new
// RECORDING_VERSION here, and a reader for the old one.
import { encodeText } from "../wire/text";

export const RECORDING_MAGIC = encodeText("SIGHTREC");
export const RECORDING_VERSION = 1;
/** The secret by which a finished recording is fetched. */
export const RECORDING_KEY = /^[0-9a-f]{32}$/;
/** How long a server keeps a finished recording. */
export const RECORDING_KEEP_HOURS = 24;

export const CHUNK = { header: 0, keyFrame: 1, frame: 2, events: 3, end: 4 } as const;

export const MAX_RECORDING_BYTES = 16 * 1024 * 1024;
export const MAX_CHUNK_BYTES = 1024 * 1024;
/** A key frame and the frames that follow from it, which is all that a seek has to decode. */
export const MAX_FRAMES_PER_KEY = 75;
/** Between two frames. Any more are left out. */
export const MAX_EVENTS_PER_FRAME = 512;

/** Where a room hands out a recording. */
export function recordingPath(code: string, key: string): string {
  return `/parties/main/${code}/recordings/${key}`;
}

/** Why a file cannot be played at all. */
export class RecordingError extends Error {
  constructor(
    readonly reason: "foreign" | "newer" | "large" | "broken" | "empty",
    message: string,
  ) {
    super(message);
  }
}
