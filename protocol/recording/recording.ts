import { clamp } from "../math/scalar";
import { momentAt, type Moment } from "../view/moment";
import { WireError } from "../wire/bits";
import type { AnyEvent } from "../wire/events";
import type { Layout } from "../wire/layout";
import { FIRST_FREE_ID } from "../wire/row";
import { SnapshotReader } from "../wire/snapshot-reader";
import { readContents, type Stretch } from "./contents";
import { RecordingError } from "./format";
import { readHappenings, type Happening } from "./happenings";
import type { Header } from "./header";
import { Translator } from "./translator";
import type { Still } from "./writer";

/** A time in a recording, and the world that it was in. */
export interface Instant extends Moment<Still> {
  readonly world: unknown;
}

interface Decoded {
  readonly stills: readonly Still[];
  readonly happenings: readonly Happening[];
}

/** The one that is playing and its neighbours. */
const KEPT_STRETCHES = 4;
/** As many as a room can hold. */
const MAX_ROWS = 16_384;
/** A search reads no more events than this: hours of the busiest match. */
const MAX_SEARCHED_EVENTS = 1 << 20;

/** Runs a decoder over some chunks, up to the first that makes no sense. */
function readEach(chunks: readonly Uint8Array[], read: (chunk: Uint8Array) => void): void {
  try {
    chunks.forEach(read);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
  }
}

function stillsOf({ header, frames }: Stretch, count = frames.length): Still[] {
  const reader = new SnapshotReader(header.layout);
  const stills: Still[] = [];
  readEach(frames.slice(0, count), (chunk) => {
    const still = reader.read(chunk);
    if (!still || still.tick <= (stills.at(-1)?.tick ?? -1)) throw new WireError("a frame is out of place");
    if (still.rows.length > MAX_ROWS || still.seats.length >= FIRST_FREE_ID) throw new WireError("a frame is too full");
    stills.push(still);
  });
  return stills;
}

function happeningsOf({ header, events }: Stretch): Happening[] {
  const happenings: Happening[] = [];
  readEach(events, (chunk) => happenings.push(...readHappenings(header.layout, chunk)));
  return happenings;
}

/**
 * A file, opened for watching. Whatever schema it was made under, it speaks in that of `layout`. It decodes only
 * around the time that is asked for, and where frames are broken it stands still until the next key frame.
 */
export class Recording {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly tickRate: number;
  /** Whether it goes on to the end of its match. */
  readonly isWhole: boolean;
  readonly #stretches: readonly Stretch[];
  readonly #decoded = new Map<Stretch, Decoded>();
  readonly #translators = new Map<Header, Translator>();
  readonly #translated = new WeakMap<Still, Still>();
  #keyFrame: { stretch: Stretch; still: Still | undefined } | undefined;

  /** Throws a `RecordingError` if there is nothing in the file to show. */
  constructor(
    file: Uint8Array,
    private readonly layout: Layout,
  ) {
    const { stretches, isWhole } = readContents(file);
    const [first, last] = [stretches[0], stretches[stretches.length - 1]];
    if (this.#decode(first).stills.length === 0)
      throw new RecordingError("broken", "The recording cannot be read: its first frame is broken.");
    this.#stretches = stretches;
    this.isWhole = isWhole;
    this.tickRate = first.header.layout.tickRate;
    this.firstTick = first.tick;
    this.lastTick = this.#decode(last).stills.at(-1)?.tick ?? last.tick;
  }

  /** The data of each world that it has. */
  get worlds(): unknown[] {
    return [...new Set(this.#stretches.map(({ header }) => header.world))];
  }

  /** `time` is in ticks. */
  at(time: number): Instant {
    time = clamp(time, this.firstTick, this.lastTick);
    let index = this.#indexAt(time);
    while (this.#decode(this.#stretches[index]).stills.length === 0) index--;
    const stretch = this.#stretches[index];
    const { from, to } = momentAt(this.#decode(stretch).stills, time);
    const next = this.#stretches.at(index + 1);
    const following = from === to && next?.header === stretch.header ? this.#decode(next).stills.at(0) : undefined;
    const [start, end] = [this.#translate(stretch, from), this.#translate(stretch, following ?? to)];
    return { time, from: start, to: end, world: stretch.header.world };
  }

  /** The last key frame up to a time, which is far cheaper than `at`. `undefined` if it is broken. */
  keyFrameAt(time: number): Still | undefined {
    const stretch = this.#stretches[this.#indexAt(time)];
    if (this.#keyFrame?.stretch !== stretch) this.#keyFrame = { stretch, still: stillsOf(stretch, 1).at(0) };
    return this.#keyFrame.still && this.#translate(stretch, this.#keyFrame.still);
  }

  /** What happened after one time, up to and at another. */
  between(after: number, until: number): Happening<AnyEvent>[] {
    return this.#stretches.slice(this.#indexAt(after), this.#indexAt(until) + 1).flatMap((stretch) =>
      this.#events(
        stretch,
        this.#decode(stretch).happenings.filter(({ tick }) => tick > after && tick <= until),
      ),
    );
  }

  /** The events of one type, up to `limit` of them. It decodes no frames. */
  search(name: string, limit: number): Happening<AnyEvent>[] {
    const found: Happening<AnyEvent>[] = [];
    for (let index = 0, read = 0; index < this.#stretches.length; index++) {
      const stretch = this.#stretches[index];
      const happenings = happeningsOf(stretch);
      const wanted = happenings.filter(
        ({ tick, event }) => tick <= this.lastTick && stretch.header.layout.events[event.type].name === name,
      );
      found.push(...this.#events(stretch, wanted.slice(0, limit - found.length)));
      if (found.length >= limit || (read += happenings.length) > MAX_SEARCHED_EVENTS) break;
    }
    return found;
  }

  #indexAt(time: number): number {
    let low = 0;
    for (let high = this.#stretches.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.#stretches[middle].tick <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #decode(stretch: Stretch): Decoded {
    const known = this.#decoded.get(stretch);
    if (known) return known;
    const decoded = { stills: stillsOf(stretch), happenings: happeningsOf(stretch) };
    const [oldest] = this.#decoded.set(stretch, decoded).keys();
    if (this.#decoded.size > KEPT_STRETCHES) this.#decoded.delete(oldest);
    return decoded;
  }

  #translator({ header }: Stretch): Translator {
    const translator = this.#translators.get(header) ?? new Translator(header.layout, this.layout);
    this.#translators.set(header, translator);
    return translator;
  }

  #translate(stretch: Stretch, still: Still): Still {
    const translated = this.#translated.get(still) ?? this.#translator(stretch).still(still);
    this.#translated.set(still, translated);
    return translated;
  }

  #events(stretch: Stretch, happenings: readonly Happening[]): Happening<AnyEvent>[] {
    return happenings.flatMap(({ tick, to, event: packed }) => {
      const event = this.#translator(stretch).event(packed);
      return event ? [{ tick, to, event }] : [];
    });
  }
}
