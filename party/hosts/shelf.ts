/** The part of a Durable Object's storage that is used. */
export interface Storage {
  get<Value>(key: string): Promise<Value | undefined>;
  put(entries: Record<string, unknown>, options?: { allowUnconfirmed: boolean }): Promise<void>;
  delete(key: string): Promise<unknown>;
  deleteAll(): Promise<void>;
  sync(): Promise<void>;
  setAlarm(atMs: number, options?: { allowUnconfirmed: boolean }): Promise<void>;
}

interface Head {
  readonly savedAtMs: number;
  readonly parts: number;
  /** The first part. The others are rows of their own. */
  readonly text: string;
}

/** How long after its last checkpoint an empty room deletes what it has stored. */
export const KEEP_MS = 30 * 60_000;
const CHECKPOINT = "checkpoint";
const SET_ASIDE = "set-aside";
/** One `put` takes this many keys, and writes all or none. */
const MAX_PARTS = 128;
/** Without this, a write holds back every snapshot until it is durable. */
const UNCONFIRMED = { allowUnconfirmed: true };

/** A room's checkpoint in storage, and the alarm that deletes it. */
export class Shelf {
  /** When the checkpoint that was last read or written was made. */
  savedAtMs = 0;
  #hasAlarm = false;

  /** `partLength` is how many UTF-16 code units fit in one of the host's values. */
  constructor(
    private readonly storage: Storage,
    private readonly partLength: number,
  ) {}

  /** A damaged record reads as text that is no checkpoint. */
  async read(): Promise<string | undefined> {
    const head = await this.storage.get<Partial<Head> | null>(CHECKPOINT);
    if (head === undefined) return undefined;
    this.savedAtMs = Number(head?.savedAtMs) || 0;
    let text = String(head?.text);
    for (let part = 1; part < Math.min(head?.parts ?? 0, MAX_PARTS); part++)
      text += (await this.storage.get<string>(`${CHECKPOINT}.${part}`)) ?? "";
    return text;
  }

  /** Resolves once the checkpoint is durable. */
  async write(text: string): Promise<void> {
    this.savedAtMs = Date.now();
    await Promise.all([this.storage.put(this.#rows(CHECKPOINT, text), UNCONFIRMED), this.#wind()]);
    await this.storage.sync();
  }

  /** Keeps a checkpoint where it is not restored from, until the room's storage is deleted. */
  async setAside(text: string): Promise<void> {
    this.savedAtMs = Date.now();
    await Promise.all([this.storage.put(this.#rows(SET_ASIDE, text)), this.storage.delete(CHECKPOINT), this.#wind()]);
  }

  /** Call it when the alarm rings. Returns whether the time is up; if not, the alarm is set again. */
  async hasExpired(isInUse: boolean): Promise<boolean> {
    const dueAtMs = (isInUse ? Date.now() : this.savedAtMs) + KEEP_MS;
    this.#hasAlarm = dueAtMs > Date.now();
    if (this.#hasAlarm) await this.storage.setAlarm(dueAtMs, UNCONFIRMED);
    return !this.#hasAlarm;
  }

  async clear(): Promise<void> {
    this.savedAtMs = 0;
    this.#hasAlarm = false;
    await this.storage.deleteAll();
  }

  /** An alarm is a row written, so it is not moved with each checkpoint. */
  async #wind(): Promise<void> {
    if (this.#hasAlarm) return;
    this.#hasAlarm = true;
    await this.storage.setAlarm(this.savedAtMs + KEEP_MS, UNCONFIRMED);
  }

  #rows(key: string, text: string): Record<string, unknown> {
    const parts = Math.ceil(text.length / this.partLength);
    if (parts > MAX_PARTS) throw new RangeError(`A checkpoint of ${text.length} characters is too large to store`);
    const partOf = (part: number): string => text.slice(part * this.partLength, (part + 1) * this.partLength);
    const head: Head = { savedAtMs: this.savedAtMs, parts, text: partOf(0) };
    const rows: Record<string, unknown> = { [key]: head };
    for (let part = 1; part < parts; part++) rows[`${key}.${part}`] = partOf(part);
    return rows;
  }
}
