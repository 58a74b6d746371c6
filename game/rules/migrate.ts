import type { StoredMatch } from "../../protocol/game";
import { newMind, type Mind } from "./bots/mind";
import { newMemory, newSeatMemory } from "./memory";
import type { Memory } from "./types";

/** Gives what an earlier deploy did not remember the value that it starts with. */
export function migrate(stored: StoredMatch): void {
  const memory = { ...newMemory(), ...(stored.memory as Partial<Memory>) };
  for (const { id } of stored.seats as { id: number }[])
    memory.seats[id] = { ...newSeatMemory(0), ...memory.seats[id] };
  stored.memory = memory;
  for (const bot of Object.values(stored.bots) as { mind: Mind }[])
    bot.mind = { ...newMind(bot.mind.skill), ...bot.mind };
}
