import { readStored, writeStored } from "../kit/storage";
import { readSettings, SETTINGS_VERSION, type Settings } from "./settings-format";

const KEY = "sightline.settings";
const listeners: (() => void)[] = [];

export const settings: Readonly<Settings> = readSettings(readStored("localStorage", KEY));

/** Calls `apply` now, and after each change. */
export function onSettings(apply: () => void): void {
  listeners.push(apply);
  apply();
}

export function changeSettings(change: Partial<Settings>): void {
  Object.assign(settings, change);
  // On top of what is stored now, which another tab or a later version may have added to.
  const stored = readStored("localStorage", KEY);
  writeStored("localStorage", KEY, { version: SETTINGS_VERSION, ...(typeof stored === "object" && stored), ...change });
  for (const apply of listeners) apply();
}
