import { runSession } from "./live";
import { MESSAGES_PER_ANSWER, type JoinOptions, type Order, type Report } from "./messages";
import { Parcels } from "./parcel";
import type { FromWorker, ToWorker } from "./worker";

/** Runs a session in a Web Worker, or in the page if a worker cannot be had. Returns how to give it orders. */
export function runSessionInWorker(
  url: string,
  options: JoinOptions,
  report: (report: Report) => void,
): (order: Order) => void {
  const inPage = (): ((order: Order) => void) => runSession(url, options, WebSocket, report);
  let worker: Worker;
  try {
    worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  } catch {
    return inPage();
  }
  const post = (message: ToWorker): void => worker.postMessage(message);
  let give: (order: Order) => void = post;
  // A worker's clock starts later than the page's. The quickest message so far tells by how much.
  let clockGapMs = Infinity;
  let received = 0;
  const parcels = new Parcels();
  worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
    clockGapMs = Math.min(clockGapMs, performance.now() - data.sentAtMs);
    if (++received % MESSAGES_PER_ANSWER === 0) post({ kind: "more" });
    for (const item of data.reports) {
      if (item.kind === "closed") worker.terminate();
      if (item.kind !== "snapshot") report(item);
      else
        report({
          kind: item.kind,
          atMs: item.atMs + clockGapMs,
          stats: item.stats,
          snapshot: parcels.unwrap(item.parcel),
        });
    }
  });
  worker.addEventListener("error", () => {
    worker.terminate();
    if (give === post) give = inPage();
  });
  post({ kind: "join", url, options });
  return (order) => give(order);
}
