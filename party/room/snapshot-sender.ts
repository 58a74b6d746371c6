import type { Link } from "../../protocol/link/link";
import type { Baseline, Snapshot } from "../../protocol/wire/snapshot";
import { writeSnapshot } from "../../protocol/wire/snapshot-writer";
import { Ration } from "./ration";
import { MAX_REWIND_MS } from "./rewind";
import { MAX_VIEWS, SentViews } from "./sent-views";
import type { RoomSeat, State } from "./state";

/** What a link's window carries over a round trip of half a second. */
const DEFAULT_BYTES_PER_SECOND = 32_000;
/** Kept back for a snapshot's head. What else a ration leaves out of its sum is owed by the next snapshot. */
const HEAD_BYTES = 8;

/** Sends one socket's snapshots, each as a delta against the newest that the client is certain to hold. */
export class SnapshotSender {
  readonly views = new SentViews();
  /** The snapshots that may yet serve as baselines, oldest first. In ordered mode, that is the last one. */
  #baselines: Baseline[] = [];
  #wasRationed = false;
  readonly #ration: Ration;
  readonly #bytesPerSecond: number;
  /** The bytes that may be sent now. Up to a second's worth is saved, so that a burst need not take turns. */
  #credit: number;

  constructor(
    private readonly state: State,
    seat: RoomSeat,
    private readonly link: Link,
  ) {
    const { rules } = state;
    this.#credit = this.#bytesPerSecond = rules.bytesPerSecond ?? DEFAULT_BYTES_PER_SECOND;
    this.#ration = new Ration(state.layout, {
      seatId: seat.id,
      eye: () => state.visibility.eye(seat),
      importance(id) {
        const entity = state.store.get(id);
        return (entity && rules.importance?.(entity, seat)) ?? 1;
      },
    });
  }

  /** For a client that lacks the baseline it was sent a delta for. */
  startAfresh(): void {
    this.#baselines = [];
  }

  send(snapshot: Snapshot): void {
    const { link, views } = this;
    const { layout } = this.state;
    const baselines = this.#baselines;
    const { certainTag = -1 } = link;
    let stale = Math.max(0, baselines.length - MAX_VIEWS);
    while (stale < baselines.length && baselines[stale].snapshot.tick < certainTag) stale++;
    const base =
      stale < baselines.length && baselines[stale].snapshot.tick === certainTag ? baselines[stale] : undefined;
    const { newest } = views;
    const chained = link.mode === "ordered" && base !== undefined && stale === baselines.length - 1;
    const earned = (this.#bytesPerSecond * (snapshot.tick - (newest?.tick ?? 0))) / layout.tickRate;
    const credit = Math.min(this.#credit + earned, this.#bytesPerSecond);

    let { body, baseline } = writeSnapshot(layout, snapshot, base, chained);
    // A full snapshot has nothing to hold, and whatever it left out would vanish from the screen.
    const isRationed = base !== undefined && newest !== undefined && body.length > credit;
    if (isRationed) {
      const rows = this.#ration.choose(snapshot, base, newest.rows, 8 * (credit - HEAD_BYTES));
      ({ body, baseline } = writeSnapshot(layout, { ...snapshot, rows }, base, chained));
    } else if (this.#wasRationed) this.#ration.reset();
    this.#wasRationed = isRationed;
    this.#credit = base ? Math.max(credit - body.length, -this.#bytesPerSecond) : Math.max(credit - body.length, 0);
    link.sendLatest(body, snapshot.tick, base === undefined);
    for (let i = stale; i < baselines.length; i++) baselines[i - stale] = baselines[i];
    for (let i = 0; i < stale; i++) baselines.pop();
    baselines.push(baseline);
    views.add(baseline.snapshot, Math.min(snapshot.tick - MAX_REWIND_MS / layout.tickMs, Math.max(0, certainTag)));
  }
}
