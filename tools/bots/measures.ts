// What is measured of the bots. The command and the tests share it.
import { shooterRules } from "../../game/rules/rules";
import type { Skill } from "../../game/shared/schema";
import { canSee } from "../../game/shared/vision";
import { TICK_RATE, WEAPONS } from "../../game/shared/weapons";
import { PROFILES } from "../../protocol/link/conditioner";
import { VirtualMatch } from "../virtual/match";
import { BotMatch, playBotMatch, type BotMatchOptions } from "./bot-match";

export const TARGETS = { stuckSeconds: 5, sideShare: 0.7, meetingSeconds: 15, bytesPerSecond: 800 };

export interface Series extends Omit<BotMatchOptions, "seed" | "skills"> {
  matches: number;
  finished: number;
  meanSeconds: number;
  stillSeconds: number;
  /** For each bot and minute. */
  grenadeRate: number;
  rounds: number;
  attackerWins: number;
  plants: number;
  defuses: number;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Plays matches with the seeds from `options.seed` up. */
export function playSeries({ seed, ...options }: BotMatchOptions, matches: number): Series {
  const results = Array.from({ length: matches }, (_, i) => playBotMatch({ ...options, seed: seed + i }));
  const rounds = results.flatMap((result) => result.rounds);
  const seconds = sum(results.map((result) => result.seconds));
  return {
    ...options,
    matches,
    finished: results.filter(({ finished }) => finished).length,
    meanSeconds: seconds / matches,
    stillSeconds: Math.max(...results.map(({ stillSeconds }) => stillSeconds)),
    grenadeRate: (60 * sum(results.flatMap(({ grenades }) => Object.values(grenades)))) / seconds / options.bots,
    rounds: rounds.length,
    attackerWins: rounds.filter(({ attackersWon }) => attackersWon).length,
    plants: rounds.filter(({ planted }) => planted).length,
    defuses: rounds.filter(({ reason }) => reason === "defused").length,
  };
}

export interface Contest {
  better: Skill;
  worse: Skill;
  matches: number;
  wins: number;
  killShare: number;
}

/** Five against five in the arena's deathmatch, changing teams after each match. */
export function playContest(better: Skill, worse: Skill, matches: number, seed: number): Contest {
  const kills = Array.from({ length: matches }, (_, i) => {
    const skills = i % 2 === 0 ? ([better, worse] as const) : ([worse, better] as const);
    const { kills } = playBotMatch({ mode: "deathmatch", map: "foundry", bots: 10, seed: seed + i, skills });
    return i % 2 === 0 ? kills : [kills[1], kills[0]];
  });
  const wins = kills.filter(([won, lost]) => won > lost).length;
  return { better, worse, matches, wins, killShare: sum(kills.map(([won]) => won)) / sum(kills.flat()) };
}

export interface Duel {
  shotSeconds: number;
  killSeconds: number;
}

const YARD = { version: 1, name: "yard", theme: "foundry", rows: Array<string>(30).fill(".".repeat(30)) };
const MAX_DUEL_TICKS = 60 * TICK_RATE;

/** A bot with a rifle finds an armoured player standing 8 m in front of it, in the open, who does nothing. */
export function secondsToKill(skill: Skill, seed: number): Duel {
  const match = new BotMatch({ mode: "deathmatch", map: "foundry", bots: 2, seed, skills: [skill, skill] });
  const { room, state } = match;
  room.setWorld(YARD);
  // The second seat loses its mind, and the first is given a moment to choose a weapon before it is handed the rifle.
  state.bots.delete(room.seats[1].id);
  const [bot, victim] = room.entities("player");
  Object.assign(bot, { x: 5, y: 15, rotation: 0, freezeTicks: TICK_RATE });
  Object.assign(victim, { x: 29, y: 29, shielded: false });
  while (room.tick < TICK_RATE + (seed % 6)) match.tick();
  const { magazine } = WEAPONS.rifle;
  Object.assign(bot, { x: 5, y: 15, primary: "rifle", weapon: "rifle", primaryAmmo: magazine, frag: 0, flash: 0 });
  Object.assign(victim, { x: 13, y: 15 });
  const startTick = room.tick;
  const secondsUntil = (done: () => boolean): number => {
    while (!done() && room.tick < MAX_DUEL_TICKS) match.tick();
    return (room.tick - startTick) / TICK_RATE;
  };
  return {
    shotSeconds: secondsUntil(() => bot.primaryAmmo < magazine),
    killSeconds: secondsUntil(() => !victim.alive),
  };
}

/** The seconds until a real client that presses nothing has a living enemy in true sight, in a room with no settings. */
export function secondsToMeet(seed: number, joinAfterMs = 0): number {
  const match = new VirtualMatch(shooterRules, { seed });
  if (joinAfterMs > 0) {
    match.join();
    match.run(joinAfterMs);
  }
  const player = match.join();
  const meets = (): boolean => {
    const { self, entities = [], world } = player.frame ?? {};
    if (!self || !world) return false;
    const smokes = entities.filter(({ type }) => type === "smoke");
    return entities.some(
      (other) =>
        other.type === "player" && other.alive && other.team !== self.team && canSee(world, smokes, self, other),
    );
  };
  return match.runUntil(meets, 120_000) / 1000;
}

/** What a client that circles, turns and fires among nine bots is sent each second, from its first byte on. */
export function bytesPerSecond(mode: string, seed: number, seconds: number): number {
  const match = new VirtualMatch(shooterRules, { seed, setup: { mode }, conditions: PROFILES.wifi });
  const player = match.join({
    script(_frame, nowMs) {
      const angle = nowMs / 1500;
      return { moveX: Math.cos(angle), moveY: Math.sin(angle), aim: angle, fire: nowMs % 3000 < 500 };
    },
  });
  let bytes = 0;
  player.onBytes = (frame, direction) => void (bytes += direction === "down" ? frame.length : 0);
  match.run(seconds * 1000);
  return bytes / seconds;
}
