import type { RoomState, Rules } from "../../../protocol/game";
import { eraseRules } from "../../../protocol/stepper";
import { layoutOf } from "../../../protocol/wire/layout";
import { Refusal } from "../../../protocol/wire/handshake";
import type { Schema } from "../../../protocol/wire/schema";
import { RangeCheck } from "./ranges";
import { findUnsaveable } from "./saving";
import { checkedGame } from "./twin";

/** `key` is the same for each time that one mistake shows. */
export type Explain = (key: string, message: string) => void;

/** Set by the bundler: `sightline dev` and `partykit.json` define it. */
declare const SIGHTLINE_DEVELOPMENT: boolean | undefined;

const HOOKS = ["onJoin", "onLeave", "onTick", "onEffect", "onCommandString"] as const;
const SAVE_CHECK_TICKS = 30;

type Hook = (room: RoomState, ...rest: unknown[]) => void;

function likelyCause(error: unknown): string {
  const text = String(error);
  if (/of (undefined|null)|is (undefined|null)/.test(text))
    return " Likely cause: room.avatar(), room.seat(), room.rewind() or a search gave undefined, as they do for what has gone or is not there yet.";
  return /is not a function/.test(text)
    ? " Likely cause: a method of something in memory, which keeps only plain data over a restart."
    : "";
}

/** The same rules, but each mistake in them is explained, once. They run several times slower. */
export function checkedRules(rules: Rules, tell: (message: string) => void, warn = tell): Rules {
  const told = new Set<string>();
  const once =
    (say: (message: string) => void): Explain =>
    (key, message) => {
      if (!told.has(key)) say(message);
      told.add(key);
    };
  const explain = once(tell);
  const layout = layoutOf(rules.game.schema);
  const ranges = new RangeCheck(rules.game.schema, layout, explain);
  const checked: Record<string, unknown> = {
    ...rules,
    game: checkedGame(rules.game, layout, ranges, explain, once(warn)),
  };

  for (const name of HOOKS) {
    const hook = (rules as unknown as Partial<Record<string, Hook>>)[name];
    checked[name] = (room: RoomState, ...rest: unknown[]): void => {
      try {
        hook?.call(rules, ranges.watch(room, name), ...rest);
      } catch (error) {
        const seat = rest[0] as { id: number; name: string } | undefined;
        const place = (error as Error | undefined)?.stack?.split("\n")[1]?.trim() ?? "";
        const message = `${name} threw at tick ${room.tick}${seat ? `, for seat ${seat.id} (${seat.name})` : ""}: ${String(error)} ${place}.`;
        if (!(error instanceof Refusal)) explain(`${name} ${String(error)}`, message + likelyCause(error));
        throw error;
      }
      if (hook) ranges.checkRoom(room, name);
      if (name === "onTick" && room.tick % SAVE_CHECK_TICKS === 1)
        for (const problem of findUnsaveable(room, layout)) explain(...problem);
    };
  }
  return checked as unknown as Rules;
}

/** The rules as a host runs them: as they are when deployed, and checked in development. */
export function hostedRules<S extends Schema, W, E, Memory, Mind>(rules: Rules<S, W, E, Memory, Mind>): Rules {
  const development = typeof SIGHTLINE_DEVELOPMENT === "boolean" && SIGHTLINE_DEVELOPMENT;
  return development
    ? checkedRules(eraseRules(rules), (message) => console.warn(`Sightline: ${message}`))
    : eraseRules(rules);
}
