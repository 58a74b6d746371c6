import { Archive, type OpenReels } from "./archive";
import { Changes, MAX_KEYS, type Storage } from "./storage";

interface Head {
  readonly savedAtMs: number;
  readonly parts: number;
  /** The first part. The others are rows of their own. */
  readonly text: string;
  readonly reels?: OpenReels;
}

/** How long after its last checkpoint an empty room deletes it. */
export const KEEP_MS = 30 * 60_000;
const CHECKPOINT = "checkpoint";
const SET_ASIDE = "set-aside";
const MAX_PARTS = MAX_KEYS;

function rowOf(key: string, part: number): string {
  return part === 0 ? key : `${key}.${part}`;
}

/** A room's checkpoint and its archive in storage, and the alarm that deletes them. */
export class Shelf {
  readonly archive: Archive;
  /** When the checkpoint that was last read or written was made. */
  savedAtMs = 0;
  readonly #changes: Changes;
  #alarmAtMs = Infinity;
  /** The newest checkpoint, until it is durable. The archive's changes must never be stored without it. */
  #unconfirmed: Record<string, unknown> | undefined;

  /** `partLength` is how many UTF-16 code units fit in one of the host's values. */
  constructor(
    private readonly storage: Storage,
    private readonly partLength: number,
  ) {
    this.#changes = new Changes(storage);
    this.archive = new Archive(this.#changes);
  }

  /** Puts the archive back to where it stood at the checkpoint. A damaged record reads as text that is no checkpoint. */
  async read(): Promise<string | undefined> {
    this.#changes.forget();
    this.#unconfirmed = undefined;
    const head = await this.storage.get<Partial<Head> | null>(CHECKPOINT);
    await this.archive.load(head?.reels ?? undefined);
    if (head === undefined) return undefined;
    this.savedAtMs = Number(head?.savedAtMs) || 0;
    let text = String(head?.text);
    for (let part = 1; part < Math.min(head?.parts ?? 0, MAX_PARTS); part++)
      text += (await this.storage.get<string>(rowOf(CHECKPOINT, part))) ?? "";
    return text;
  }

  /** Resolves once the checkpoint is durable, and with it all that the archive has been given. */
  async write(text: string): Promise<void> {
    this.savedAtMs = Date.now();
    const rows = (this.#unconfirmed = this.#rows(CHECKPOINT, text, { ...this.archive.open }));
    await this.#write(this.savedAtMs + KEEP_MS, rows);
    if (this.#unconfirmed === rows) this.#unconfirmed = undefined;
  }

  /** Keeps a checkpoint where it is not restored from, for as long as it would have been kept. */
  async setAside(text: string): Promise<void> {
    this.savedAtMs = Date.now();
    this.#unconfirmed = undefined;
    this.archive.closeAll();
    const deleting = this.storage.delete([CHECKPOINT]);
    await Promise.all([deleting, this.#write(this.savedAtMs + KEEP_MS, this.#rows(SET_ASIDE, text))]);
  }

  /** Call it when the alarm rings. Returns whether the checkpoint's time is up; if not, the alarm is set again. */
  async hasExpired(isInUse: boolean): Promise<boolean> {
    this.#alarmAtMs = Infinity;
    this.archive.dropExpired();
    const dueAtMs = (isInUse ? Date.now() : this.savedAtMs) + KEEP_MS;
    if (dueAtMs <= Date.now()) return true;
    await this.#write(dueAtMs, this.#unconfirmed);
    return false;
  }

  /** Deletes the checkpoint, and keeps what is finished until that expires too. */
  async retire(): Promise<void> {
    this.#unconfirmed = undefined;
    this.archive.closeAll();
    if (this.archive.nextExpiryAtMs === Infinity) return this.clear();
    this.savedAtMs = 0;
    const rowsOf = (key: string): string[] => Array.from({ length: MAX_PARTS }, (_, part) => rowOf(key, part));
    const deleting = [CHECKPOINT, SET_ASIDE].map((key) => this.storage.delete(rowsOf(key)));
    await Promise.all([...deleting, this.#write(Infinity)]);
  }

  async clear(): Promise<void> {
    this.savedAtMs = 0;
    this.#alarmAtMs = Infinity;
    this.#unconfirmed = undefined;
    this.#changes.forget();
    this.archive.forget();
    await this.storage.deleteAll();
  }

  /** An alarm is a row written, so it is moved only to ring sooner. */
  async #write(dueAtMs: number, rows?: Record<string, unknown>): Promise<void> {
    const atMs = Math.min(dueAtMs, this.archive.nextExpiryAtMs);
    const isSooner = atMs < this.#alarmAtMs;
    if (isSooner) this.#alarmAtMs = atMs;
    try {
      await this.#changes.write(rows, isSooner ? Math.max(atMs, Date.now() + 1) : undefined);
    } catch (error) {
      this.#alarmAtMs = Infinity;
      throw error;
    }
  }

  #rows(key: string, text: string, reels: OpenReels = {}): Record<string, unknown> {
    const tailBytes = (reels.recording?.tail?.length ?? 0) + (reels.log?.tail?.length ?? 0);
    const firstLength = Math.max(0, this.partLength - Math.ceil(tailBytes / 2));
    const parts = 1 + Math.ceil(Math.max(0, text.length - firstLength) / this.partLength);
    if (parts > MAX_PARTS) throw new RangeError(`A checkpoint of ${text.length} characters is too large to store`);
    const head: Head = { savedAtMs: this.savedAtMs, parts, text: text.slice(0, firstLength), reels };
    const rows: Record<string, unknown> = { [key]: head };
    for (let part = 1, start = firstLength; part < parts; part++)
      rows[rowOf(key, part)] = text.slice(start, (start += this.partLength));
    return rows;
  }
}
