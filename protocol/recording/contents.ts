// Finds where everything is in a file, without decoding its frames.
import { BitReader, WireError } from "../wire/bits";
import { ByteReader, startsWith } from "./bytes";
import {
  CHUNK,
  MAX_CHUNK_BYTES,
  MAX_FRAMES_PER_KEY,
  MAX_RECORDING_BYTES,
  RECORDING_MAGIC,
  RECORDING_VERSION,
  RecordingError,
} from "./format";
import { readHeader, type Header } from "./header";

/** A key frame, and all up to the next. */
export interface Stretch {
  readonly header: Header;
  readonly tick: number;
  readonly frames: Uint8Array[];
  readonly events: Uint8Array[];
}

export interface Contents {
  /** In order of tick, and not empty. */
  readonly stretches: readonly Stretch[];
  /** Whether the file goes on to the end of its match. */
  readonly isWhole: boolean;
}

/** Over ten hours of frames. It bounds what a file of tiny chunks can make a reader hold. */
const MAX_CHUNKS = 1 << 20;
/** That differ from the one before: each is a change of world, or a deploy in mid-match. */
const MAX_HEADERS = 256;
/** A room writes one with each frame, and one with each checkpoint. */
const MAX_EVENT_CHUNKS_PER_KEY = 8 * MAX_FRAMES_PER_KEY;

/** What can be told from a file's first bytes and its length, before the rest is read. */
export function checkRecording(start: Uint8Array, bytes: number): void {
  if (!startsWith(start, RECORDING_MAGIC)) throw new RecordingError("foreign", "The file is not a recording.");
  if (bytes > MAX_RECORDING_BYTES) throw new RecordingError("large", "The file is larger than any recording.");
}

/** Reads as far as the file makes sense. Throws a `RecordingError` if that is not as far as its first frame. */
export function readContents(file: Uint8Array): Contents {
  checkRecording(file, file.length);
  const reader = new ByteReader(file, RECORDING_MAGIC.length);
  const stretches: Stretch[] = [];
  let isWhole = false;
  try {
    const version = reader.number();
    if (version > RECORDING_VERSION) throw new RecordingError("newer", `The recording is of version ${version}.`);
    isWhole = readChunks(reader, stretches, file.length);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    if (stretches.length === 0 && !reader.isDone)
      throw new RecordingError("broken", `The recording cannot be read: ${error.message}.`);
  }
  if (stretches.length === 0) throw new RecordingError("empty", "The recording ends before its first frame.");
  return { stretches, isWhole };
}

function readChunks(reader: ByteReader, stretches: Stretch[], fileBytes: number): boolean {
  let header: { bytes: Uint8Array; value: Header } | undefined;
  let stretch: Stretch | undefined;
  for (let chunks = 0, headers = 0; chunks < MAX_CHUNKS && !reader.isDone; chunks++) {
    const kind = reader.byte();
    const length = reader.number();
    if (length > MAX_CHUNK_BYTES) throw new WireError("a chunk is too long");
    if (reader.position + length > fileBytes) return false;
    const body = reader.bytes(length);
    if (kind === CHUNK.end) return true;
    if (kind === CHUNK.header) {
      stretch = undefined;
      if (header?.bytes.length === length && startsWith(body, header.bytes)) continue;
      if (++headers > MAX_HEADERS) throw new WireError("there are too many headers");
      header = { bytes: body, value: readHeader(body) };
    } else if (kind === CHUNK.keyFrame) {
      const tick = tickOf(body);
      if (!header || tick <= (stretches.at(-1)?.tick ?? -1)) throw new WireError("a key frame is out of place");
      stretches.push((stretch = { header: header.value, tick, frames: [body], events: [] }));
    } else if (kind === CHUNK.frame) {
      if (!stretch || stretch.frames.length >= MAX_FRAMES_PER_KEY) throw new WireError("a frame is out of place");
      stretch.frames.push(body);
    } else if (kind === CHUNK.events) {
      if (!stretch || stretch.events.length >= MAX_EVENT_CHUNKS_PER_KEY) throw new WireError("events are out of place");
      stretch.events.push(body);
    }
  }
  return false;
}

/** A full snapshot begins with a clear flag and its tick. */
function tickOf(keyFrame: Uint8Array): number {
  const reader = new BitReader(keyFrame);
  if (reader.flag()) throw new WireError("a key frame is a delta");
  return reader.unsigned(12);
}
