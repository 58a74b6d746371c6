import { clamp } from "../../protocol/math/scalar";
import { momentAt, poseAt, rowAt, type Moment, type View } from "../../protocol/view/moment";
import type { Command } from "../../protocol/wire/commands";
import type { Layout } from "../../protocol/wire/layout";
import type { Pose } from "../../protocol/wire/schema";
import type { SentView, SentViews } from "./sent-views";

export const MAX_REWIND_MS = 500;
/** How far a screen may be behind the newest snapshot that its client has acked. */
const MAX_BUFFER_MS = 250;
/** Frames and commands are not in step, so a claim may stray this far from a steady pace of a tick per command. */
const STRAY_TICKS = 2.5;
/** The pace follows the claims by this share of the gap, and no faster than an honest client stretches its time. */
const PACE_GAIN = 0.2;
const MAX_PACE_CHANGE_TICKS = 0.4;
/** A command may be made just before a snapshot reaches the page, and leave just after it is acked. */
const ACK_SLACK_COMMANDS = 4;

/** Checks what one seat claims to have drawn, and rebuilds that screen. */
export class Rewind {
  #command: Command | undefined;
  #time = 0;
  #pace = 0;
  #moment: Moment | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly views: SentViews,
  ) {}

  /** Forgets the pace, after a gap in which the client's clock may have run on without commands. */
  reset(): void {
    this.#command = undefined;
  }

  /** Takes the claim of the command that is about to run, and clamps it to what could be true. */
  follow(command: Command, tick: number): void {
    const claimed = command.claim.time;
    // A tick for each command that runs, whatever its number: a client could skip numbers to excuse a jump.
    const expected = this.#command ? this.#pace + 1 : claimed;
    const gap = claimed - expected;
    const paced = Math.abs(gap) <= STRAY_TICKS ? claimed : expected + Math.sign(gap) * STRAY_TICKS;
    this.#command = command;
    this.#moment = undefined;

    const { tickMs } = this.layout;
    // A claim as recent as this is within the buffer of any snapshot, so none need be looked for.
    const heldTick = paced >= tick - MAX_BUFFER_MS / tickMs ? tick : this.#newestAckedBefore(command.number);
    this.#time = clamp(paced, Math.max(tick - MAX_REWIND_MS / tickMs, heldTick - MAX_BUFFER_MS / tickMs), tick);
    const drift = clamp(gap * PACE_GAIN, -MAX_PACE_CHANGE_TICKS, MAX_PACE_CHANGE_TICKS);
    this.#pace = this.#time === paced ? expected + drift : this.#time;
  }

  /** Where an entity was on that screen. One that was not sent is taken from `history`, which holds them all. */
  pose(present: Pose & { id: number; life: number }, history: readonly View[]): Pose | undefined {
    if (!this.#command || this.views.all.length === 0) return present;
    this.#moment ??= this.#screen(this.#command);
    const sent = rowAt(this.#moment, present.id);
    const moment = sent ? this.#moment : momentAt(history, this.#time);
    const row = sent ?? rowAt(moment, present.id);
    return row?.life === present.life ? poseAt(this.layout, moment, row) : undefined;
  }

  /** The client chose from the snapshots that it names and those it had acked, so it cannot pretend to lack one. */
  #screen({ claim }: Command): Moment {
    const held = this.views.all.filter(
      (view) => view.tick === claim.from || view.tick === claim.to || this.#wasHeld(view),
    );
    const believed = this.#time === claim.time && held.some(({ tick }) => tick === claim.from);
    return momentAt(believed ? held : this.views.all, this.#time);
  }

  #newestAckedBefore(commandNumber: number): number {
    const { all } = this.views;
    for (let i = all.length - 1; i >= 0; i--)
      if ((all[i].ackedAtCommand ?? Infinity) <= commandNumber) return all[i].tick;
    return -Infinity;
  }

  #wasHeld({ ackedAtCommand = Infinity }: SentView): boolean {
    return ackedAtCommand + ACK_SLACK_COMMANDS < (this.#command?.number ?? 0);
  }
}
