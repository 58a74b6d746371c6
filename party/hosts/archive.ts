import { RECORDING_KEEP_HOURS } from "../../protocol/recording/format";
import type { Footage } from "../room/recorder";
import { appendTo, closeReel, deleteReel, isReel, newReel, streamOf, type Reel } from "./reel";
import type { Changes } from "./storage";

/** The reels that are still growing. They are stored with the checkpoint, and end with it. */
export interface OpenReels {
  recording?: Reel;
  log?: Reel & { readonly build: string };
}

interface Kept extends Reel {
  readonly kind: keyof OpenReels;
  /** Empty for a log. */
  readonly key: string;
  readonly expiresAtMs: number;
}

export const ARCHIVE_KEEP_MS = RECORDING_KEEP_HOURS * 3_600_000;
const MIB = 1024 * 1024;
/** What one room keeps of each kind, besides the reel that is open. Beyond it, the oldest goes. */
export const ARCHIVE_LIMITS = { recording: { count: 100, bytes: 64 * MIB }, log: { count: 4, bytes: 128 * MIB } };
const CATALOGUE = "archive";

/** Takes as long wherever the two differ. */
function isSameKey(a: string, b: string): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a.charCodeAt(i) ^ b.charCodeAt(i);
  return difference === 0;
}

/** A room's recordings and audit logs. It only notes what is to change: the shelf writes that, with a checkpoint. */
export class Archive {
  open: OpenReels = {};
  /** Oldest first. */
  #kept: readonly Kept[] = [];

  constructor(private readonly changes: Changes) {}

  /** `Infinity` if nothing is kept. */
  get nextExpiryAtMs(): number {
    return Math.min(...this.#kept.map(({ expiresAtMs }) => expiresAtMs));
  }

  async load({ recording, log }: OpenReels = {}): Promise<void> {
    const kept = await this.changes.get<Kept[]>(CATALOGUE);
    this.#kept = Array.isArray(kept) ? kept.filter(isReel) : [];
    this.open = { recording: isReel(recording) ? recording : undefined, log: isReel(log) ? log : undefined };
  }

  forget(): void {
    this.#kept = [];
    this.open = {};
  }

  record(footage: readonly Footage[]): void {
    for (const piece of footage) {
      const reel = this.open.recording;
      if (piece.kind === "start") {
        this.#dropRecording();
        this.open.recording = newReel();
      } else if (reel && piece.kind === "bytes") this.open.recording = appendTo(reel, piece.bytes, this.changes);
      else if (piece.kind === "finish") this.#close("recording", piece.key);
    }
  }

  /** Goes on with the open log if the same build wrote it, and otherwise begins one with `preamble`. */
  openLog(build: string, preamble: Uint8Array): void {
    if (this.open.log?.build === build) return;
    this.closeLog();
    this.open.log = appendTo({ ...newReel(), build }, preamble, this.changes);
  }

  log(bytes: Uint8Array): void {
    if (this.open.log) this.open.log = appendTo(this.open.log, bytes, this.changes);
  }

  closeLog(): void {
    this.#close("log", "");
  }

  /** For when the checkpoint goes. Its match will never end, so nobody could be handed the recording. */
  closeAll(): void {
    this.#dropRecording();
    this.closeLog();
  }

  dropExpired(): void {
    this.#keep(this.#kept.filter(({ expiresAtMs }) => expiresAtMs > Date.now()));
  }

  recording(key: string): ReadableStream<Uint8Array> | undefined {
    const reel = this.#current("recording").find((kept) => isSameKey(kept.key, key));
    return reel && streamOf(reel, this.changes);
  }

  /** 0 is the newest. */
  auditLog(back: number): ReadableStream<Uint8Array> | undefined {
    const reel = [...this.#current("log"), ...(this.open.log ? [this.open.log] : [])].at(-1 - back);
    return reel && streamOf(reel, this.changes);
  }

  /** An alarm may ring late. */
  #current(kind: Kept["kind"]): Kept[] {
    return this.#kept.filter((kept) => kept.kind === kind && kept.expiresAtMs > Date.now());
  }

  #dropRecording(): void {
    if (this.open.recording) deleteReel(this.open.recording, this.changes);
    this.open.recording = undefined;
  }

  #close(kind: Kept["kind"], key: string): void {
    const reel = this.open[kind];
    if (!reel) return;
    this.open[kind] = undefined;
    const closed = { ...closeReel(reel, this.changes), kind, key, expiresAtMs: Date.now() + ARCHIVE_KEEP_MS };
    let { count, bytes } = ARCHIVE_LIMITS[kind];
    const fits = (kept: Kept): boolean => kept.kind !== kind || (--count >= 0 && (bytes -= kept.bytes) >= 0);
    this.#keep([...this.#kept, closed].reverse().filter(fits).reverse());
  }

  #keep(kept: readonly Kept[]): void {
    const dropped = this.#kept.filter((reel) => !kept.includes(reel));
    if (dropped.length === 0 && kept.length === this.#kept.length) return;
    for (const reel of dropped) deleteReel(reel, this.changes);
    this.#kept = kept;
    this.changes.put(CATALOGUE, kept);
  }
}
