import type { Point } from "../../protocol/math/point";
import { LIMITS, MAX_LISTED, type Limit } from "./limits";
import { ENGLISH, type Messages, type Wording } from "./wording";

const MAX_QUOTED = 80;

/** Where something is. Tiles are counted as in Tiled's status bar. */
export interface Place {
  /** Only for a file other than the map's own. */
  readonly file?: string;
  readonly layer?: string;
  /** Its id, and its name or class. */
  readonly object?: string;
  readonly tile?: Point;
}

export type Code = keyof Messages;

export interface Problem extends Place {
  readonly code: Code;
  readonly values: readonly string[];
}

export function problem<C extends Code>(code: C, ...values: Parameters<Messages[C]>): Problem {
  return { code, values };
}

/** Ends the reading of a layer, an object or a file. One that is past a limit ends the whole import. */
export class Unusable extends Error {
  constructor(readonly problem: Problem) {
    super(describe(problem));
  }
}

export function fail<C extends Code>(code: C, ...values: Parameters<Messages[C]>): never {
  throw new Unusable(problem(code, ...values));
}

export function checkLimit(limit: Limit, amount: number, shown = String(amount)): void {
  if (!(amount <= LIMITS[limit])) fail("limit", limit, shown, String(LIMITS[limit]));
}

/** Text from a file, with nothing in it that could steer a terminal or turn the text around it. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (mark) => {
    return `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function quote(value: unknown): string {
  const text = typeof value === "object" ? JSON.stringify(value) : `${value as string}`;
  return `"${printable(text.slice(0, MAX_QUOTED))}${text.length > MAX_QUOTED ? "…" : ""}"`;
}

export function describe({ code, values, file, layer, object, tile }: Problem, wording: Wording = ENGLISH): string {
  const places = [
    file !== undefined && wording.file(quote(file)),
    layer !== undefined && wording.layer(quote(layer)),
    object !== undefined && wording.object(object),
    tile !== undefined && wording.tile(tile.x, tile.y),
  ].filter((place) => place !== false);
  return wording.join(places, (wording.messages[code] as (...values: string[]) => string)(...values));
}

/** What one import has found so far, and how much of each limit it has used. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly notes: Problem[] = [];
  /** With those that are not listed. */
  problemCount = 0;
  readonly #spent = new Map<Limit, number>();

  add(place: Place, found: Problem): void {
    if (this.problemCount++ < MAX_LISTED) this.problems.push({ ...place, ...found });
  }

  /** For what may be a mistake, but does not stop play. */
  note(place: Place, found: Problem): void {
    if (this.notes.length < MAX_LISTED) this.notes.push({ ...place, ...found });
  }

  spend(limit: Limit, amount = 1): void {
    const total = (this.#spent.get(limit) ?? 0) + amount;
    this.#spent.set(limit, total);
    checkLimit(limit, total);
  }

  /** Runs one part of the import. If that part is unusable, it says so and gives `undefined`, and the rest goes on. */
  async attempt<Result>(place: Place, read: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      if (error.problem.code === "limit") throw new Unusable({ ...place, ...error.problem });
      this.add(place, error.problem);
      return undefined;
    }
  }
}
