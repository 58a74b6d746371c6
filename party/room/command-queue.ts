import { Recent } from "../../protocol/math/recent";
import type { Command } from "../../protocol/wire/commands";
import { QUEUE_DEPTH_STEPS } from "../../protocol/wire/snapshot";
import { Allowance } from "./allowance";

const MAX_CREDIT_SECONDS = 0.5;
/** Five stalls of 200 ms can be made up in a row, and as many again over each ten seconds. */
const BUDGET_SECONDS = 1;
const BUDGET_PERIOD_SECONDS = 10;
/** Room for jitter beyond the credit. Older commands are dropped, so sending faster gains nothing. */
const SPARE_SECONDS = 0.25;
/** For this long after running on neutral input, a backlog is the stale past, and all but a batch or two is dropped. */
const RECOVERY_SECONDS = 0.25;
const RECOVERY_SPARE = 8;
/** Low enough to cover jitter, and high enough to ignore a stall, which gives one sample. */
const DEPTH_QUANTILE = 0.07;
const DEPTH_SAMPLES = 45;
const DEPTH_REPORT_TICKS = 16;
/** Commands that stay late for this many arrivals are on a slower route, and not in a stall: their debt is let go. */
const LATE_ARRIVALS = 6;

const NONE: readonly Command[] = [];

/** One seat's commands, between the socket and the tick. A stall can be made up, but speed cannot be bought. */
export class CommandQueue {
  /** The numbers of the newest command received and of the last one run. */
  received = 0;
  ran = 0;
  /** See `Snapshot.queueDepth`. */
  depth = 0;
  readonly #commands: Command[] = [];
  readonly #depths = new Recent(DEPTH_SAMPLES);
  readonly #budget: Allowance;
  readonly #maxCredit: number;
  #credit = 0;
  #state: "flowing" | "waiting" | "idle" = "idle";
  #ticks = 0;
  #sampledAt = -1;
  #recoveredAt = 0;
  #lateArrivals = 0;

  /** If the avatar `coasts`, a tick with no command counts as that command, and is not made up. */
  constructor(
    private readonly tickRate: number,
    private readonly coasts = false,
  ) {
    this.#maxCredit = Math.round(MAX_CREDIT_SECONDS * tickRate);
    this.#budget = new Allowance(BUDGET_SECONDS * tickRate, BUDGET_SECONDS / BUDGET_PERIOD_SECONDS);
  }

  get length(): number {
    return this.#commands.length;
  }

  /** Whether it has lately run on neutral input, so that stale commands are still being dropped. */
  get recovering(): boolean {
    return this.#state === "idle" || this.#ticks < this.#recoveredAt;
  }

  /** `earlyTicks` is how long before the coming tick they arrived. Repeats are ignored. */
  add(commands: readonly Command[], earlyTicks: number): void {
    for (const command of commands) {
      if (command.number <= this.received) continue;
      if (this.#sampledAt !== this.#ticks) this.#depths.add(this.#commands.length - this.#credit + earlyTicks);
      this.#sampledAt = this.#ticks;
      this.received = command.number;
      this.#commands.push(command);
    }
    const limit = this.recovering ? this.#credit + RECOVERY_SPARE : this.#maxCredit + SPARE_SECONDS * this.tickRate;
    while (this.#commands.length > limit) this.#commands.shift();
  }

  /** What to run this tick: one command, two to catch up, none while it waits, or neutral input once it gives up. */
  take(): readonly Command[] | "neutral" {
    if (++this.#ticks % DEPTH_REPORT_TICKS === 0) {
      this.depth = Math.round(this.#depths.quantile(DEPTH_QUANTILE) * QUEUE_DEPTH_STEPS);
    }
    if (this.#commands.length === 0) return this.#wait();
    if (this.#state === "idle") this.#recoveredAt = this.#ticks + RECOVERY_SECONDS * this.tickRate;
    this.#state = "flowing";
    if (this.coasts) return this.#takeDue();
    const catchingUp = this.#credit > 0 && this.#commands.length > 1 && this.#budget.take(this.#ticks);
    this.#credit = catchingUp ? this.#credit - 1 : 0;
    const taken = catchingUp ? this.#commands.splice(0, 2) : [this.#commands.shift() as Command];
    this.ran = taken[taken.length - 1].number;
    return taken;
  }

  /** This tick's command, and before it those whose ticks were coasted through. */
  #takeDue(): readonly Command[] {
    const taken = this.#commands.splice(0, this.#credit + 1);
    this.#credit -= taken.length - 1;
    this.#lateArrivals = this.#credit > 0 ? this.#lateArrivals + 1 : 0;
    if (this.#lateArrivals > LATE_ARRIVALS) this.#credit = 0;
    this.ran = Math.max(this.ran, taken[taken.length - 1].number + this.#credit);
    return taken;
  }

  #wait(): readonly Command[] | "neutral" {
    // Credit from an earlier stall lapses here, or a trickle of commands could keep it for a peek.
    if (this.#state === "flowing" && !this.coasts) this.#credit = 0;
    if (this.#state === "idle" || this.#credit >= this.#maxCredit) {
      this.#state = "idle";
      this.#credit = 0;
      return "neutral";
    }
    this.#state = "waiting";
    this.#credit++;
    if (this.coasts) this.ran = Math.max(this.ran, this.received + this.#credit);
    return NONE;
  }
}
