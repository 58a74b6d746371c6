import { dialRoom, type WebSocketClass } from "./dial";
import { takeOver } from "./kept-strings";
import type { JoinOptions, Order, Report } from "./messages";
import { Session } from "./session";

/** Runs a session on a real socket and timer, in the Web Worker or in Node. Returns how to give it orders. */
export function runSession(
  url: string,
  options: JoinOptions,
  WebSocketClass: WebSocketClass,
  report: (report: Report) => void,
): (order: Order) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const dial = dialRoom(url, WebSocketClass);
  const wake = (): void => {
    clearTimeout(timer);
    const nowMs = performance.now();
    const dueAtMs = session.update(nowMs);
    if (dueAtMs < Infinity) timer = setTimeout(wake, Math.ceil(dueAtMs - nowMs));
  };
  const session: Session = new Session(
    { ...options, handover: options.handover ?? takeOver(Date.now()) },
    (events, retry) =>
      dial(
        {
          ...events,
          message: (frame, nowMs) => {
            events.message(frame, nowMs);
            wake();
          },
        },
        retry,
      ),
    report,
  );
  wake();
  return (order) => {
    session.order(order, performance.now());
    wake();
  };
}
