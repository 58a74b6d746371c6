import type { Mind } from "../../game/rules/bots/mind";
import { shooterRules } from "../../game/rules/rules";
import type { Memory } from "../../game/rules/types";
import type { Effect } from "../../game/shared/handling";
import type { World } from "../../game/shared/map";
import type { Shooter } from "../../game/shared/schema";
import { ARENA } from "../sim/shooter/arena";
import type { VirtualMatch } from "../virtual/match";
import type { VirtualPlayer } from "../virtual/player";

export type ChaosMatch = VirtualMatch<Shooter, World, Effect, Memory, Mind>;
export type Page = VirtualPlayer<Shooter, World, Effect>;

export const RULE_FAULT = "A rule threw on purpose";
const RESULT_TICKS = 200;

/** Every line that the room has run. It is in the rules' memory, so a restart takes it back as it does all else. */
export function ledgerOf(memory: Memory): string[] {
  return ((memory as Memory & { ledger?: string[] }).ledger ??= []);
}

/**
 * The shooter, with a ledger and a command that throws. A deathmatch is on the map that the leak checker knows, and
 * counts up `round`, for which it has no use, as a result every few seconds.
 */
export const chaosRules: typeof shooterRules = {
  ...shooterRules,
  setup: (given) => ({ ...shooterRules.setup(given), ...(given.mode === "deathmatch" && { world: ARENA }) }),
  onCommandString(room, seat, verb, rest) {
    if (verb === "throw") throw new Error(RULE_FAULT);
    if (verb === "say") ledgerOf(room.memory).push(rest);
    shooterRules.onCommandString?.(room, seat, verb, rest);
  },
  onTick(room) {
    shooterRules.onTick?.(room);
    if (room.match.mode !== "deathmatch" || room.tick % RESULT_TICKS !== 0) return;
    room.match.round++;
    room.commit();
  },
};
