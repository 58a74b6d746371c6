// A browser may refuse storage (private mode, a full disk, a sandboxed frame). Play goes on without it.
type Store = "localStorage" | "sessionStorage";

export function readStored(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null") as unknown;
  } catch {
    return null;
  }
}

export function writeStored(store: Store, key: string, value: unknown): void {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // The value then lasts as long as the page.
  }
}
