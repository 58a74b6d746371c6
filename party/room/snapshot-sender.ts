import type { Link } from "../../protocol/link/link";
import type { Layout } from "../../protocol/wire/layout";
import type { Snapshot } from "../../protocol/wire/snapshot";
import { writeSnapshot } from "../../protocol/wire/snapshot-writer";
import { MAX_REWIND_MS } from "./rewind";
import { SentViews } from "./sent-views";

/** Sends one socket's snapshots, each as a delta against the newest that the client is certain to hold. */
export class SnapshotSender {
  readonly views = new SentViews();
  /** No snapshot before this tick may serve as a baseline. */
  #floorTick = 0;

  constructor(
    private readonly layout: Layout,
    private readonly link: Link,
  ) {}

  /** For a client that lacks the baseline it was sent a delta for. */
  startAfresh(): void {
    this.#floorTick = (this.views.newest?.tick ?? 0) + 1;
  }

  send(snapshot: Snapshot): void {
    const { link, views, layout } = this;
    const certain = views.find(link.certainTag);
    const base = certain && certain.tick >= this.#floorTick ? certain : undefined;
    const { body, baseline } = writeSnapshot(
      layout,
      snapshot,
      base?.baseline,
      link.mode === "ordered" && base === views.newest,
    );
    link.sendLatest(body, snapshot.tick, base === undefined);
    views.add(baseline, Math.min(snapshot.tick - MAX_REWIND_MS / layout.tickMs, certain?.tick ?? 0));
  }
}
