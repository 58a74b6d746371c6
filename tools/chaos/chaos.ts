import { TICK_RATE } from "../../game/shared/weapons";
import { PROFILES } from "../../protocol/link/conditioner";
import { Truth } from "../testing/checks/truth";
import { VirtualMatch } from "../virtual/match";
import { checkBounds, checkHealed } from "./checks";
import { Dice } from "./dice";
import { Disk, DISK_FAULT } from "./disk";
import { Person } from "./person";
import { misbehave } from "./rogue";
import { chaosRules, RULE_FAULT, type ChaosMatch, type Page } from "./rules";

const FAULTS = ["stall", "outage", "drop", "reload", "restart", "rogue"] as const;
export type Tally = Record<(typeof FAULTS)[number] | "line", number>;

const NAMES = ["Ada", "Bo", "Cy"];
const STEP_MS = 100;
const FAULTY_STEPS = 100;
/** For each step. */
const FAULT_CHANCE = 0.15;
const LINE_CHANCE = 0.2;
const RETURN_MS = 3000;
/** Long enough for a checkpoint to cover the last line, and for everyone to be told. */
const SETTLE_MS = 2500;

/** One match under random faults, which are then healed. The same seed gives the same run. */
export class Chaos {
  readonly tally: Tally = { stall: 0, outage: 0, drop: 0, reload: 0, restart: 0, rogue: 0, line: 0 };
  readonly match: ChaosMatch;
  readonly #dice: Dice;
  readonly #disk: Disk;
  readonly #truth = new Truth(1000 / TICK_RATE);
  readonly #people: Person[] = [];
  readonly #onlineAtMs = new Map<Page, number>();
  #rogue: Page | undefined;

  constructor(seed: number, rules = chaosRules) {
    this.#dice = new Dice(seed);
    this.#disk = new Disk(this.#dice);
    this.match = new VirtualMatch(rules, {
      seed,
      setup: { mode: this.#dice.chance(0.75) ? "deathmatch" : "bomb", bots: "1" },
      store: this.#disk.store,
      log: (level, event, fields) => this.#onLog(level, `${event} ${JSON.stringify(fields)}`),
    });
    this.match.onTick = () => {
      const { room, nowMs } = this.match;
      this.#disk.update(nowMs);
      if (room.state) this.#truth.record(room.state, nowMs);
      for (const problem of checkBounds(this.match)) fail(problem);
    };
  }

  /** Throws at the first thing that is wrong. */
  run(): void {
    const { match } = this;
    const people = this.#people;
    for (const name of NAMES)
      people.push(new Person(match, name, this.#dice.pick(Object.values(PROFILES)), this.#truth, fail));
    match.runUntil(() => people.every(({ page }) => page.frame));
    // A seat is safe from a restart only once a checkpoint holds it.
    match.run(400);

    this.#disk.healthy = false;
    for (let step = 0; step < FAULTY_STEPS; step++) this.#step();
    this.#heal();
    match.runUntil(
      () => people.every(({ page, behindRestart }) => page.client.status === "playing" && !behindRestart),
      RETURN_MS,
    );
    match.run(SETTLE_MS);
    // A result holds snapshots back for a moment, and a socket that died just now is yet to be missed.
    const problems = (): string[] => [...checkHealed(match, people, this.#truth)];
    for (let waitedMs = 0; problems().length > 0 && waitedMs < SETTLE_MS; waitedMs += STEP_MS) match.run(STEP_MS);
    for (const problem of problems()) fail(problem);
  }

  #step(): void {
    const dice = this.#dice;
    const person = dice.pick(this.#people);
    const aim = dice.between(0, 2 * Math.PI);
    person.page.input = { aim, moveX: Math.cos(aim), moveY: Math.sin(aim), fire: dice.chance(0.3) };
    if (dice.chance(LINE_CHANCE)) {
      this.tally.line++;
      person.say();
    }
    if (dice.chance(FAULT_CHANCE)) this.#inflict(dice.pick(FAULTS), person);
    this.match.run(STEP_MS);
    for (const { page } of this.#people) page.offline &&= this.match.nowMs < (this.#onlineAtMs.get(page) ?? 0);
  }

  #inflict(fault: (typeof FAULTS)[number], person: Person): void {
    const { match } = this;
    this.tally[fault]++;
    switch (fault) {
      case "stall":
      case "outage":
        person.page.offline = true;
        this.#onlineAtMs.set(person.page, match.nowMs + this.#dice.between(100, fault === "stall" ? 1500 : 8000));
        return;
      case "drop":
        return match.room.seating.places.get(person.seatId)?.peer?.socket.closeFromRoom(1006, "");
      case "reload":
        return person.reload();
      case "restart":
        match.restart(this.#disk.crash());
        for (const other of this.#people) {
          other.behindRestart = true;
          if (other.round > match.state.match.round && match.state.match.mode === "deathmatch")
            fail(`Result ${other.round} was announced and then lost`);
        }
        return;
      case "rogue":
        return this.#unleashRogue();
    }
  }

  #unleashRogue(): void {
    const { match } = this;
    if (!this.#rogue) this.#rogue = match.join({ name: "Rogue", framesPerSecond: 30 });
    else if (this.#rogue.client.closed) this.#rogue = match.reload(this.#rogue);
    const rogue = this.#rogue;
    match.run(STEP_MS);
    if (!misbehave(match, rogue, this.#dice)) return;
    match.run(STEP_MS);
    // A virtual room with no socket left does not run, and so has yet to send the close.
    if (!rogue.client.closed && match.room.gate.size > 0) fail("A client broke the rules and was not turned away");
  }

  #heal(): void {
    this.#disk.healthy = true;
    this.#rogue?.order({ kind: "leave" });
    for (const { page } of this.#people) {
      const conditions = { ...PROFILES.lan, mode: page.conditions.mode };
      Object.assign(page, { offline: false, input: {}, conditions });
    }
  }

  #onLog(level: string, line: string): void {
    if (this.match.players.some(({ token }) => line.includes(token))) fail(`A token was logged: ${line}`);
    if (level === "error" && !line.includes(RULE_FAULT) && !line.includes(DISK_FAULT)) fail(`Logged: ${line}`);
  }
}

function fail(problem: string): never {
  throw new Error(problem);
}
