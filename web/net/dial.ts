import type { Dial } from "./session";

const PROBE_TIMEOUT_MS = 1500;

/** The part of a WebSocket that is needed, which Node's `ws` has too. */
export type WebSocketClass = new (url: string) => Pick<WebSocket, "binaryType" | "send" | "close" | "addEventListener">;

/** Dials a room at its HTTP address. */
export function dialRoom(url: string, WebSocketClass: WebSocketClass): Dial {
  return (events, retry) => {
    let socket: InstanceType<WebSocketClass> | undefined;
    let abandoned = false;
    const open = (): void => {
      if (abandoned) return;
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
    // After many failed WebSockets, Chromium delays each new one by seconds. So wait until a fetch gets through.
    const reachable = retry
      ? fetch(url, { cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) })
      : Promise.resolve();
    reachable.then(open).catch(() => events.close(0, "", performance.now()));
    return {
      send: (frame) => socket?.send(frame),
      close: () => {
        abandoned = true;
        socket?.close(1000);
      },
    };
  };
}
