export interface WriteOptions {
  /** Without this, a write holds back every snapshot until it is durable. */
  allowUnconfirmed: boolean;
}

/** The part of a Durable Object's storage that is used. Writes with no `await` between them are all kept, or none. */
export interface Storage {
  get<Value>(key: string): Promise<Value | undefined>;
  put(entries: Record<string, unknown>, options?: WriteOptions): Promise<void>;
  delete(keys: string[], options?: WriteOptions): Promise<unknown>;
  deleteAll(): Promise<void>;
  sync(): Promise<void>;
  setAlarm(atMs: number, options?: WriteOptions): Promise<void>;
}

/** In one `put` or `delete`. */
export const MAX_KEYS = 128;

function inGroups<Item>(items: readonly Item[]): Item[][] {
  const count = Math.ceil(items.length / MAX_KEYS);
  return Array.from({ length: count }, (_, group) => items.slice(group * MAX_KEYS, (group + 1) * MAX_KEYS));
}

/** Changes that are made with each write until one of those is durable, so that a failed write leaves no hole. */
export class Changes {
  /** A row that is to be deleted has no value. */
  readonly #rows = new Map<string, { value?: unknown }>();

  constructor(private readonly storage: Storage) {}

  put(key: string, value: unknown): void {
    this.#rows.set(key, { value });
  }

  delete(key: string): void {
    this.#rows.set(key, {});
  }

  forget(): void {
    this.#rows.clear();
  }

  async get<Value>(key: string): Promise<Value | undefined> {
    const row = this.#rows.get(key);
    return row ? (row.value as Value | undefined) : this.storage.get<Value>(key);
  }

  /** Makes them all at once, along with `more`, which are not made again. Resolves once they are durable. */
  async write(more: Record<string, unknown> = {}, alarmAtMs?: number): Promise<void> {
    const rows = [...this.#rows];
    const puts = rows.flatMap(([key, row]) => ("value" in row ? [[key, row.value] as const] : []));
    const deletes = rows.flatMap(([key, row]) => ("value" in row ? [] : [key]));
    const options = { allowUnconfirmed: true };
    await Promise.all([
      ...inGroups([...puts, ...Object.entries(more)]).map((group) =>
        this.storage.put(Object.fromEntries(group), options),
      ),
      ...inGroups(deletes).map((group) => this.storage.delete(group, options)),
      alarmAtMs !== undefined && this.storage.setAlarm(alarmAtMs, options),
    ]);
    await this.storage.sync();
    for (const [key, row] of rows) if (this.#rows.get(key) === row) this.#rows.delete(key);
  }
}
