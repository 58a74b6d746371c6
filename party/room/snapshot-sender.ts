import type { Link } from "../../protocol/link/link";
import type { Snapshot } from "../../protocol/wire/snapshot";
import { writeSnapshot } from "../../protocol/wire/snapshot-writer";
import { Ration } from "./ration";
import { MAX_REWIND_MS } from "./rewind";
import { SentViews } from "./sent-views";
import type { RoomSeat, State } from "./state";

/** What a link's window carries over a round trip of half a second. */
const DEFAULT_BYTES_PER_SECOND = 32_000;
/** Kept back for a snapshot's head. What else a ration leaves out of its sum is owed by the next snapshot. */
const HEAD_BYTES = 8;

/** Sends one socket's snapshots, each as a delta against the newest that the client is certain to hold. */
export class SnapshotSender {
  readonly views = new SentViews();
  /** No snapshot before this tick may serve as a baseline. */
  #floorTick = 0;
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
    this.#floorTick = (this.views.newest?.tick ?? 0) + 1;
  }

  send(snapshot: Snapshot): void {
    const { link, views } = this;
    const { layout } = this.state;
    const certain = views.find(link.certainTag);
    const base = certain && certain.tick >= this.#floorTick ? certain.baseline : undefined;
    if (certain) views.retire(certain);
    const { newest } = views;
    const chained = link.mode === "ordered" && base === newest?.baseline;
    const earned = (this.#bytesPerSecond * (snapshot.tick - (newest?.tick ?? 0))) / layout.tickRate;
    const credit = Math.min(this.#credit + earned, this.#bytesPerSecond);

    let { body, baseline } = writeSnapshot(layout, snapshot, base, chained);
    // A full snapshot has nothing to hold, and whatever it left out would vanish from the screen.
    if (base && newest && body.length > credit) {
      const rows = this.#ration.choose(snapshot, base, newest.rows, 8 * (credit - HEAD_BYTES));
      ({ body, baseline } = writeSnapshot(layout, { ...snapshot, rows }, base, chained));
    } else this.#ration.reset();
    this.#credit = base ? Math.max(credit - body.length, -this.#bytesPerSecond) : Math.max(credit - body.length, 0);
    link.sendLatest(body, snapshot.tick, base === undefined);
    views.add(baseline, Math.min(snapshot.tick - MAX_REWIND_MS / layout.tickMs, certain?.tick ?? 0));
  }
}
