import type { Game } from "../../protocol/game";
import { HOLD_SECONDS } from "../../protocol/wire/handshake";
import type { Schema } from "../../protocol/wire/schema";
import { Client } from "../client/client";
import { newToken, TOKEN_CHARACTERS } from "../net/connect";
import { runSessionInWorker } from "../net/in-worker";
import { KeptStrings, takeOver, type Handover } from "../net/kept-strings";
import { roomUrl } from "./lobby";
import { readStored, writeStored } from "./storage";

const RELOADED_KEY = "sightline.reloaded";

/** The tab keeps its token through a reload, and so keeps its seat. */
function tokenFor(code: string): string {
  const key = `sightline.token.${code.toLowerCase()}`;
  const stored = readStored("sessionStorage", key);
  const token = typeof stored === "string" && stored.length === TOKEN_CHARACTERS ? stored : newToken();
  writeStored("sessionStorage", key, token);
  return token;
}

function stringsKey(code: string): string {
  return `sightline.strings.${code.toLowerCase()}`;
}

/**
 * For a room that this tab has yet to join: command strings that `joinRoom` sends first, and that outlast a reload.
 * Returns false if the browser refuses storage.
 */
export function leaveStringsFor(code: string, strings: readonly string[]): boolean {
  const waiting = strings.map((text, i) => [i + 1, text]);
  writeStored("sessionStorage", stringsKey(code), { lastId: waiting.length, waiting, atMs: Date.now() });
  return readHandover(stringsKey(code)) !== undefined;
}

/** What was typed for a seat that has lapsed since is not sent. */
function readHandover(key: string): Handover | undefined {
  const stored = readStored("sessionStorage", key) as (Handover & { atMs: number }) | null;
  if (!stored || !Number.isSafeInteger(stored.lastId) || !Array.isArray(stored.waiting)) return undefined;
  return Date.now() - stored.atMs > HOLD_SECONDS * 1000 ? { ...stored, waiting: [] } : stored;
}

/** Returns false if that has been tried and has not helped, or if there is no storage by which to know. */
function reloadOnce(): boolean {
  if (readStored("sessionStorage", RELOADED_KEY)) return false;
  writeStored("sessionStorage", RELOADED_KEY, true);
  if (!readStored("sessionStorage", RELOADED_KEY)) return false;
  location.reload();
  return true;
}

/** Joins a room on the page's own server. `setup` counts only if the room is new. An outdated page reloads itself. */
export function joinRoom<S extends Schema, World, Effect>(
  game: Game<S, World, Effect>,
  code: string,
  name: string,
  setup: Record<string, string> = {},
): Client<S, World, Effect> {
  const key = stringsKey(code);
  const handover = takeOver(Date.now(), readHandover(key));
  // A copy of the session's own, which is in a worker: that has no storage, and a reload does not wait for it.
  const kept = new KeptStrings(handover);
  const save = (): void => writeStored("sessionStorage", key, { ...kept, atMs: Date.now() });
  save();
  addEventListener("pagehide", save);

  const client: Client<S, World, Effect> = new Client(game, (order) => {
    if (order.kind === "string" && !kept.isFull && !client.closed) {
      kept.add(order.text);
      save();
    }
    give(order);
  });
  const options = { layout: client.layout, token: tokenFor(code), name, setup, handover };
  const give = runSessionInWorker(roomUrl(code), options, (report) => {
    if (report.kind === "welcome") writeStored("sessionStorage", RELOADED_KEY, false);
    if (report.kind === "closed" && report.reason === "outdated" && reloadOnce()) return;
    if (report.kind === "stored" || report.kind === "closed") {
      kept.confirm(report.kind === "stored" ? report.id : Infinity);
      save();
    }
    client.receive(report);
  });
  return client;
}
