// The ways into the viewer. Only this much of it is in the page: the rest is fetched when one of them is taken.
import { element } from "../kit/dom";
import { showNotice } from "../ui/notice";
import { labels } from "./labels";
import type * as Loader from "./loader";

let loader: typeof Loader | undefined;

async function withLoader(action: (loaded: typeof Loader) => Promise<void>): Promise<void> {
  loader = await import("./loader").catch(() => undefined);
  if (loader) await action(loader);
  else showNotice(labels.noViewer[0], labels.noViewer[1], ["reload", "home"]);
}

function openFile(file: File | undefined): void {
  if (file) void withLoader(({ watchFile }) => watchFile(file));
}

/** For a page whose address has `replay` in it. */
export function openReplay(query: URLSearchParams): void {
  const loading = document.body.appendChild(element("p.loading", { role: "status" }, labels.loading));
  void withLoader(({ watchAddress }) => watchAddress(query)).finally(() => loading.remove());
}

/** Asks for a file, and plays it. Call it from a press. */
export function pickRecording(): void {
  // With `accept`, iOS would grey out a type that it does not know.
  const input = element("input", { type: "file", onchange: () => openFile(input.files?.[0]) });
  input.click();
}

/** Plays any file that is dropped on the page, unless something else has taken it by calling `preventDefault`. */
export function acceptDroppedRecordings(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const onDrop = (event: DragEvent): void => {
    if (event.defaultPrevented || !hasFiles(event)) return;
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  };
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  // Added while the event is on its way down, so that it comes after every other listener.
  addEventListener("drop", () => addEventListener("drop", onDrop, { once: true }), true);
}

export function inspectReplay(): Loader.ReplayInspection | undefined {
  return loader?.inspectViewer();
}
