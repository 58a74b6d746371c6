import type { MapData } from "../../../game/shared/map";
import { language, words } from "../words";

/** What a room's settings have for a map that is not built in. */
export const OWN_MAP = "own";
const MAP_FILE = /\.(tmx|tmj|json|tsx|tsj|tx|tj)$/i;
/** Of the tries that failed, this many files are kept for the next. */
const MAX_KEPT_FILES = 32;

export interface Outcome {
  readonly isProblem: boolean;
  readonly headline: string;
  readonly lines: readonly string[];
}

/** The screen that wants a map just now. */
export interface MapTaker {
  /** Shows the room's settings, for a drop. Returns false if this person may not choose the map. */
  open(): boolean;
  changed(map: MapData | undefined): void;
}

/** The map that is on offer beside the built-in ones, and how the last try to read one went. */
class OwnMap {
  map: MapData | undefined;
  outcome: Outcome | undefined;
  /** Changes whenever the two above do. */
  revision = 0;
  taker: MapTaker | undefined;
  #earlier: readonly File[] = [];
  #tries = 0;

  offer(map: MapData): void {
    if (this.map && isSameMap(this.map, map)) return;
    this.map = map;
    this.revision++;
  }

  /** A tileset that was missing may come by itself afterwards: a phone picks from one folder at a time. */
  async read(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const attempt = ++this.#tries;
    this.#show({ isProblem: false, headline: words.ownMap.reading, lines: [] });
    const reading = await import("./reader")
      .then(({ readFiles }) => readFiles(files, this.#earlier, language))
      .catch(() => undefined);
    if (attempt !== this.#tries) return;
    const names = new Set(files.map(({ name }) => name));
    const isNewMap = files.some(({ name }) => /\.tm[xj]$/i.test(name));
    const kept = isNewMap ? [] : this.#earlier.filter(({ name }) => !names.has(name));
    this.#earlier = reading && !reading.map ? [...kept, ...files].slice(-MAX_KEPT_FILES) : [];
    if (!reading) return this.#show({ isProblem: true, headline: words.ownMap.unreadable, lines: [] });
    const { map, lines, problemCount } = reading;
    this.map = map ?? this.map;
    const headline = map
      ? words.ownMap.ready(map.rows[0].length, map.rows.length)
      : words.ownMap.problems(problemCount);
    this.#show({ isProblem: !map, headline, lines }, map);
  }

  #show(outcome: Outcome, map?: MapData): void {
    this.outcome = outcome;
    this.revision++;
    this.taker?.changed(map);
  }
}

export const ownMap = new OwnMap();

export function isSameMap(a: MapData, b: MapData): boolean {
  return a.name === b.name && a.theme === b.theme && a.rows.join() === b.rows.join();
}

/** Takes the drops that have a map or a tileset in them, and leaves the rest to others. */
export function listenForMapDrops(): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const onDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => MAP_FILE.test(name));
    if (files.length === 0) return;
    event.preventDefault();
    if (ownMap.taker?.open()) void ownMap.read(files);
  };
  addEventListener("drop", onDrop, { capture: true });
}
