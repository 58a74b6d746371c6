// Optional features of a browser. Any of them may be missing or refuse, and play goes on.

/** Keeps the screen from dimming. The lock is lost whenever the page is hidden, so it is asked for again. */
export function keepAwake(): void {
  const ask = async (): Promise<unknown> => document.hidden || navigator.wakeLock.request("screen");
  const tryAsking = (): void => void ask().catch(() => undefined);
  document.addEventListener("visibilitychange", tryAsking);
  tryAsking();
}

export function toggleFullScreen(): void {
  const toggle = async (): Promise<void> =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  toggle().catch(() => undefined);
}

/** Offers a link through the system's share sheet, or else copies it. Says which it managed. */
export async function shareLink(url: string): Promise<"shared" | "copied" | "failed"> {
  try {
    await navigator.share({ url });
    return "shared";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "shared";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "copied";
  } catch {
    return "failed";
  }
}
