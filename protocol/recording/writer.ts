import { layoutOf, type Layout } from "../wire/layout";
import type { Schema } from "../wire/schema";
import type { Baseline, Snapshot } from "../wire/snapshot";
import { writeSnapshot } from "../wire/snapshot-writer";
import { ByteWriter } from "./bytes";
import {
  CHUNK,
  MAX_CHUNK_BYTES,
  MAX_EVENTS_PER_FRAME,
  MAX_FRAMES_PER_KEY,
  MAX_RECORDING_BYTES,
  RECORDING_MAGIC,
  RECORDING_VERSION,
} from "./format";
import { writeHappenings, type Happening } from "./happenings";
import { writeHeader } from "./header";

/** The whole match at one tick. */
export type Still = Pick<Snapshot, "tick" | "match" | "seats" | "rows">;

/** A chunk's kind and its length. */
const CHUNK_HEAD_BYTES = 4;

/** Codes a recording a piece at a time. One that reaches its bound stops there, and reads as one that was cut off. */
export class RecordingWriter {
  readonly #output = new ByteWriter();
  #baseline: Baseline | undefined;
  #keyTick = 0;
  #framesSinceKey = 0;
  #happenings: Happening[] = [];
  #worldSerial: number | undefined;

  /** `takenBytes` is the length so far of a recording that this one carries on. */
  constructor(
    private readonly schema: Schema,
    private readonly layout: Layout = layoutOf(schema),
    public takenBytes = 0,
  ) {
    if (takenBytes > 0) return;
    this.#output.bytes(RECORDING_MAGIC);
    this.#output.number(RECORDING_VERSION);
  }

  get isFull(): boolean {
    return this.takenBytes >= MAX_RECORDING_BYTES;
  }

  /** Of the last frame that this writer was given. */
  get tick(): number | undefined {
    return this.#baseline?.snapshot.tick;
  }

  event(happening: Happening): void {
    if (this.#happenings.length < MAX_EVENTS_PER_FRAME) this.#happenings.push(happening);
  }

  /** Ticks must rise. Another world than the last frame's gets a header of its own. */
  frame({ tick, match, seats, rows }: Still, worldSerial: number, world: unknown): void {
    this.#writeEvents();
    const isNewWorld = worldSerial !== this.#worldSerial;
    if (isNewWorld) this.#chunk(CHUNK.header, writeHeader(this.schema, world));
    this.#worldSerial = worldSerial;
    const isKey = isNewWorld || ++this.#framesSinceKey >= MAX_FRAMES_PER_KEY;
    if (isKey) [this.#keyTick, this.#framesSinceKey] = [tick, 0];
    // A command number that keeps step with the ticks costs one bit.
    const snapshot = { tick, command: tick - this.#keyTick, queueDepth: 0, worldSerial: 0, match, seats, rows };
    const { body, baseline } = writeSnapshot(this.layout, snapshot, isKey ? undefined : this.#baseline, !isKey);
    this.#baseline = baseline;
    this.#chunk(isKey ? CHUNK.keyFrame : CHUNK.frame, body);
  }

  end(): void {
    this.#writeEvents();
    this.#chunk(CHUNK.end, new Uint8Array());
  }

  /** The bytes that have come since the last call. */
  take(): Uint8Array<ArrayBuffer> {
    this.#writeEvents();
    this.takenBytes += this.#output.length;
    return this.#output.take();
  }

  /** Events from before the first frame wait for it, since only a header says how to read them. */
  #writeEvents(): void {
    if (!this.#baseline || this.#happenings.length === 0) return;
    this.#chunk(CHUNK.events, writeHappenings(this.layout, this.#happenings, this.#keyTick));
    this.#happenings = [];
  }

  #chunk(kind: number, body: Uint8Array): void {
    const length = this.takenBytes + this.#output.length + CHUNK_HEAD_BYTES + body.length;
    if (length > MAX_RECORDING_BYTES || body.length > MAX_CHUNK_BYTES) this.takenBytes = MAX_RECORDING_BYTES;
    if (this.isFull) return;
    this.#output.byte(kind);
    this.#output.block(body);
  }
}
