import { schema } from "../../game/shared/schema";
import type { Conditions } from "../../protocol/link/conditioner";
import { unpack } from "../../protocol/wire/record";
import type { Snapshot } from "../../protocol/wire/snapshot";
import type { Report } from "../../web/net/messages";
import { ARENA } from "../sim/shooter/arena";
import { Margin } from "../sim/shooter/margin";
import { Walls } from "../sim/shooter/walls";
import { FieldLeaks } from "../testing/checks/field-leaks";
import type { Truth } from "../testing/checks/truth";
import type { ChaosMatch, Page } from "./rules";

const WALLS = new Walls(ARENA.rows);
/** Latency here is anything at all, so the margin of sight is checked against its cap. */
const MAX_MARGIN_METRES = 4;
/** The search for a line of sight is slow, so it is made for one snapshot in five. */
const SIGHT_CHECK_TICKS = 10;

/** An honest player, through all the pages that they load, with the checks on what reaches them. */
export class Person {
  page: Page;
  seatId = 0;
  readonly said: string[] = [];
  readonly heard = new Set<string>();
  /** The highest `round` that they have been told of. */
  round = 0;
  newest: Snapshot | undefined;
  /** From a restart until the next welcome, what comes is of a past that the truth no longer holds. */
  behindRestart = false;
  readonly #fieldLeaks: FieldLeaks;
  readonly #margin: Margin;

  constructor(
    private readonly match: ChaosMatch,
    readonly name: string,
    conditions: Conditions,
    private readonly truth: Truth,
    private readonly fail: (what: string) => void,
  ) {
    this.page = this.#watch(match.join({ name, conditions, framesPerSecond: 30 }));
    this.#fieldLeaks = new FieldLeaks(truth, schema, this.page.client.layout, (what) => fail(`${name} got ${what}`));
    this.#margin = Object.assign(new Margin(truth, WALLS), { metres: MAX_MARGIN_METRES });
  }

  say(): void {
    const line = `${this.name} ${this.said.length}`;
    this.said.push(line);
    this.page.client.send(`say ${line}`);
  }

  reload(): void {
    this.page = this.#watch(this.match.reload(this.page));
  }

  #watch(page: Page): Page {
    const shown = new Set<string>();
    page.onReport = (report) => this.#onReport(report, shown);
    return page;
  }

  #onReport(report: Report, shown: Set<string>): void {
    if (report.kind === "closed") this.fail(`${this.name} was turned away: ${report.message}`);
    if (report.kind === "snapshot") this.#onSnapshot(report.snapshot);
    if (report.kind === "welcome") {
      if (this.seatId !== 0 && report.seat !== this.seatId) this.fail(`${this.name} came back to another seat`);
      this.seatId = report.seat;
      this.behindRestart &&= !report.fresh;
    }
    for (const { type, text, phrase } of report.kind === "events" ? report.events : []) {
      // Only bots use phrases here, and they may well repeat one.
      if (type !== "chat" || phrase || typeof text !== "string") continue;
      if (shown.has(text)) this.fail(`${this.name} was shown "${text}" twice`);
      shown.add(text);
      this.heard.add(text);
    }
  }

  #onSnapshot(snapshot: Snapshot): void {
    const { tick, rows } = snapshot;
    const { round, mode } = unpack(this.page.client.layout.match, snapshot.match);
    this.round = Math.max(this.round, round as number);
    this.newest = snapshot;
    if (this.behindRestart || this.truth.bodies(tick).length === 0) return;
    this.#fieldLeaks.onSnapshot(this.seatId, snapshot);
    if (mode !== "deathmatch" || tick % SIGHT_CHECK_TICKS !== 0) return;
    for (const { id } of rows) {
      // A cloud is in sight by its edge, which the checker does not know of.
      if (this.truth.body(tick, id)?.type !== "smoke" && !this.#margin.allows(this.seatId, tick, id))
        this.fail(`${this.name} got entity ${id} at tick ${tick}, out of sight`);
    }
  }
}
