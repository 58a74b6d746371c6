// One match between bots, on the room's own tick, with no clients.
import { State, type People } from "../../party/room/state";
import { finishTick, runBots } from "../../party/room/tick";
import { newMind } from "../../game/rules/bots/mind";
import { shooterRules } from "../../game/rules/rules";
import type { Room } from "../../game/rules/types";
import { ATTACKERS } from "../../game/shared/objective";
import type { ModeName, Skill } from "../../game/shared/schema";
import { TICK_RATE } from "../../game/shared/weapons";
import { eraseRules } from "../../protocol/stepper";
import { StuckWatch } from "./stuck-watch";

export interface BotMatchOptions {
  readonly mode: ModeName;
  readonly map: string;
  readonly bots: number;
  readonly seed: number;
  /** Of the bots that start on team 1, and on team 2. */
  readonly skills?: readonly [Skill, Skill];
}

export interface BotMatchResult {
  finished: boolean;
  seconds: number;
  /** The longest that any bot stayed in one spot. See `StuckWatch`. */
  stillSeconds: number;
  /** By the team that the bots started on. */
  kills: [number, number];
  grenades: Record<string, number>;
  /** How each bomb round ended. */
  rounds: { attackersWon: boolean; planted: boolean; reason: string }[];
}

/** Longer than nine rounds that each run to the last tick of the fuse. */
const MAX_TICKS = 25 * 60 * TICK_RATE;
const NOBODY: People = { deliver() {}, knows: () => false, rewind: () => undefined, dismissed() {} };

export class BotMatch {
  readonly state: State;
  /** The same, as the rules see it. */
  readonly room: Room;

  constructor({ mode, map, bots, seed, skills = ["normal", "normal"] }: BotMatchOptions) {
    const start = shooterRules.setup({ mode, map, bots: String(bots) });
    this.state = new State(eraseRules(shooterRules), [seed, 1, 2, 3], NOBODY, start);
    this.room = this.state as unknown as Room;
    for (let i = 0; i < bots; i++) this.room.addBot(`Bot ${i + 1}`, newMind(skills[i % 2]));
  }

  tick(): void {
    this.state.tick++;
    runBots(this.state);
    finishTick(this.state);
  }
}

export function playBotMatch(options: BotMatchOptions): BotMatchResult {
  const match = new BotMatch(options);
  const { room } = match;
  const firstTeams = room.seats.map(({ team }) => team);
  const watch = new StuckWatch();
  const grenades: BotMatchResult["grenades"] = {};
  const rounds: BotMatchResult["rounds"] = [];
  while (room.match.phase !== "over" && room.tick < MAX_TICKS) {
    const before = room.match.phase;
    match.tick();
    watch.observe(room);
    for (const { kind, fuseTicks } of room.entities("grenade"))
      if (fuseTicks === 1) grenades[kind] = (grenades[kind] ?? 0) + 1;
    const { phase, winner, site, reason } = room.match;
    if (phase === "roundOver" && before !== phase)
      rounds.push({ attackersWon: winner === ATTACKERS, planted: site !== "none", reason });
  }
  const killsOf = (team: number): number =>
    room.seats.reduce((sum, { kills }, index) => sum + (firstTeams[index] === team ? kills : 0), 0);
  return {
    finished: room.match.phase === "over",
    seconds: room.tick / TICK_RATE,
    stillSeconds: watch.longestTicks / TICK_RATE,
    kills: [killsOf(1), killsOf(2)],
    grenades,
    rounds,
  };
}
