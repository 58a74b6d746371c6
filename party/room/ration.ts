// What a seat is sent when all of its view would be more than its budget.
import { length, type Point } from "../../protocol/math/point";
import { ticksSince, trendsOf } from "../../protocol/wire/baseline";
import { BitWriter } from "../../protocol/wire/bits";
import { codeDelta } from "../../protocol/wire/delta-cache";
import type { Layout } from "../../protocol/wire/layout";
import { continues, findById, hold, indexOfId, isSameEntity, type Row } from "../../protocol/wire/row";
import { writeRow } from "../../protocol/wire/row-codec";
import type { Baseline, Snapshot } from "../../protocol/wire/snapshot";

/** What matters to one seat. */
export interface Interest {
  /** Its avatar is never held, since prediction starts from it. */
  readonly seatId: number;
  eye(): Point | undefined;
  importance(entityId: number): number;
}

interface Candidate {
  readonly index: number;
  readonly bits: number;
  readonly urgency: number;
}

/** An entity this far from the eye has half as many turns as one beside it, and one twice as far a fifth. */
const NEAR_METRES = 12;
/** Weights are bounded, so that waiting long enough outweighs anything. The least is that of a plain entity 32 m off. */
const MIN_WEIGHT = 1 / 8;
const MAX_WEIGHT = 32;
/** About what it takes to name an entity among those that are held. */
const INDEX_BITS = 6;

const scratch = new BitWriter();

/** Shares out one socket's bytes among the entities in its view, by weight times the time that each has waited. */
export class Ration {
  /** The tick since which each entity has been in view without being sent at all. */
  #unsent = new Map<number, number>();

  constructor(
    private readonly layout: Layout,
    private readonly interest: Interest,
  ) {}

  /** For when the whole view was sent. */
  reset(): void {
    if (this.#unsent.size > 0) this.#unsent.clear();
  }

  /**
   * The rows to send in about `bits`. One that has no turn is held as the baseline has it, or left out if it is new.
   * `shown` is what was sent last: the client may have that too, so nothing in it that is still in view is left out.
   */
  choose({ tick, rows }: Snapshot, baseline: Baseline, shown: readonly Row[], bits: number): Row[] {
    const base = baseline.snapshot.rows;
    const ticks = tick - baseline.snapshot.tick;
    const trends = trendsOf(baseline, ticks);
    const eye = this.interest.eye();
    const unsent = new Map<number, number>();
    const candidates: Candidate[] = [];
    const chosen = rows.map((row, index): Row | undefined => {
      const source = indexOfId(base, row.id);
      const was = source >= 0 && continues(base[source], row) ? base[source] : undefined;
      const waited = was ? ticksSince(was, tick, ticks) : tick - (this.#unsent.get(row.id) ?? tick - 1);
      const cost = was
        ? codeDelta(this.layout, trends[source], was, row, waited).bitLength + INDEX_BITS
        : this.#whole(row);
      if (row.id === this.interest.seatId || (!was && isShown(shown, row))) {
        bits -= cost;
        return row;
      }
      if (!was) unsent.set(row.id, tick - waited);
      if (!was || !isAtRest(was, row)) candidates.push({ index, bits: cost, urgency: waited * this.#weight(row, eye) });
      return was && hold(was, baseline.snapshot.tick);
    });

    candidates.sort((a, b) => b.urgency - a.urgency);
    for (const candidate of candidates) {
      // The most urgent goes even if it does not fit, or one that is large would wait for ever.
      if (candidate.bits > bits && candidate !== candidates[0]) break;
      bits -= candidate.bits;
      chosen[candidate.index] = rows[candidate.index];
    }
    this.#unsent = unsent;
    return chosen.filter((row) => row !== undefined);
  }

  #weight(row: Row, eye: Point | undefined): number {
    const { stepsPerUnit } = this.layout.motion.position;
    const far = eye ? length(row.x / stepsPerUnit - eye.x, row.y / stepsPerUnit - eye.y) / NEAR_METRES : 0;
    const weight = this.interest.importance(row.id) / (1 + far * far);
    return weight > MIN_WEIGHT ? Math.min(weight, MAX_WEIGHT) : MIN_WEIGHT;
  }

  #whole(row: Row): number {
    scratch.clear();
    writeRow(scratch, this.layout, row);
    return scratch.bitLength;
  }
}

function isShown(shown: readonly Row[], row: Row): boolean {
  const last = findById(shown, row.id);
  return last !== undefined && isSameEntity(last, row);
}

/** Such an entity needs no turn: held, it is exact. */
function isAtRest(was: Row, row: Row): boolean {
  const still = was.vx === 0 && was.vy === 0 && row.vx === 0 && row.vy === 0;
  return still && was.x === row.x && was.y === row.y && was.rotation === row.rotation && was.fields === row.fields;
}
