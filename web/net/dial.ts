import { CLOSE_CODES } from "../../protocol/wire/handshake";
import type { Dial } from "./session";

/** Probes overlap, so that one which went into a dead network delays nothing, and a slow network is still waited for. */
const PROBE_EVERY_MS = 800;
/** Keeps five under way at most, which is within a browser's six connections to a host. */
const PROBE_TIMEOUT_MS = 4000;
/** What Cloudflare answers once the account's daily quota is used up. */
const OVER_QUOTA = 429;

/** The part of a WebSocket that is needed, which Node's `ws` has too. */
export type WebSocketClass = new (url: string) => Pick<WebSocket, "binaryType" | "send" | "close" | "addEventListener">;

/** Fetches the address until one fetch ends. Gives its status, or 0 for a failure. Returns how to give up. */
function probe(url: string, onEnd: (status: number) => void): () => void {
  const pending = new Map<AbortController, ReturnType<typeof setTimeout>>();
  const drop = (controller: AbortController): void => {
    clearTimeout(pending.get(controller));
    pending.delete(controller);
    controller.abort();
  };
  const stop = (): void => {
    clearInterval(timer);
    for (const controller of pending.keys()) drop(controller);
  };
  const send = (): void => {
    const controller = new AbortController();
    pending.set(controller, setTimeout(drop, PROBE_TIMEOUT_MS, controller));
    const end = (status: number): void => {
      if (!pending.has(controller)) return;
      stop();
      onEnd(status);
    };
    fetch(url, { cache: "no-store", signal: controller.signal }).then(
      ({ status }) => end(status),
      () => end(0),
    );
  };
  const timer = setInterval(send, PROBE_EVERY_MS);
  send();
  return stop;
}

/** Dials a room at its HTTP address. */
export function dialRoom(url: string, WebSocketClass: WebSocketClass): Dial {
  return (events, retry) => {
    let socket: InstanceType<WebSocketClass> | undefined;
    const open = (): void => {
      socket = new WebSocketClass(url.replace(/^http/, "ws"));
      socket.binaryType = "arraybuffer";
      socket.addEventListener("open", () => events.open(performance.now()));
      socket.addEventListener("message", ({ data }) =>
        events.message(new Uint8Array(data as ArrayBuffer), performance.now()),
      );
      socket.addEventListener("close", ({ code, reason }) => events.close(code, reason, performance.now()));
      // A close event follows every error. Without a listener, `ws` would throw it.
      socket.addEventListener("error", () => undefined);
    };
    const onProbe = (status: number): void => {
      if (status === OVER_QUOTA)
        return events.close(CLOSE_CODES.busy, "The server is over its quota.", performance.now());
      if (status === 0 || status >= 500) return events.close(0, "", performance.now());
      events.reached(performance.now());
      open();
    };
    // After many failed WebSockets, Chromium delays each new one by seconds. So wait until a fetch gets through.
    const stopProbing = retry ? probe(url, onProbe) : void open();
    return {
      send: (frame) => socket?.send(frame),
      close: () => {
        stopProbing?.();
        socket?.close(1000);
      },
    };
  };
}
