// The Web Worker that holds the socket, so that arrival times and heartbeats do not depend on the frame rate.
import { Backlog } from "./backlog";
import { runSession } from "./live";
import { MESSAGES_PER_ANSWER, type JoinOptions, type Order, type Report } from "./messages";
import { Parcels, type Parcel } from "./parcel";

export type ToWorker = { kind: "join"; url: string; options: JoinOptions } | { kind: "more" } | Order;

type SnapshotReport = Extract<Report, { kind: "snapshot" }>;

export interface FromWorker {
  sentAtMs: number;
  reports: (Exclude<Report, SnapshotReport> | (Omit<SnapshotReport, "snapshot"> & { parcel: Parcel }))[];
}

const backlog = new Backlog();
const parcels = new Parcels();
let give: ((order: Order) => void) | undefined;
/** Messages that the page has not answered. A message port has no bound of its own. */
let unanswered = 0;

function flush(): void {
  const reports = (unanswered < 2 * MESSAGES_PER_ANSWER ? backlog.take() : []).map((report) =>
    report.kind === "snapshot"
      ? { kind: report.kind, atMs: report.atMs, stats: report.stats, parcel: parcels.wrap(report.snapshot) }
      : report,
  );
  if (reports.length === 0) return;
  unanswered++;
  postMessage({ sentAtMs: performance.now(), reports } satisfies FromWorker);
}

function onReport(report: Report): void {
  const kept = backlog.add(report);
  queueMicrotask(kept ? flush : () => give?.({ kind: "leave" }));
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "join") give = runSession(data.url, data.options, WebSocket, onReport);
  else if (data.kind !== "more") give?.(data);
  else {
    unanswered -= MESSAGES_PER_ANSWER;
    flush();
  }
});
