// The secret link to a recording, as the end screen gives it.
import { recordingPath } from "../../protocol/recording/format";
import { element, onPress, setText } from "../kit/dom";
import { shareLink } from "../kit/screen";
import type { ShooterFrame } from "../types";
import { replayGlyph } from "./glyphs";
import { labels } from "./labels";
import { fileNameOf, writeLink, type ReplayLink } from "./link";
import "./offer.css";

/** Of the last match that ended on this page. A rematch can close the end screen within a second. */
let last: { link: ReplayLink; mapName: string; note: HTMLElement } | undefined;

export function noteRecording(code: string, { match, world, seatId }: ShooterFrame): void {
  if (match.recording === "" || match.recording === last?.link.key) return;
  const note = element("p", { role: "status" }, labels.lasts);
  last = { link: { code, key: match.recording, seatId }, mapName: world.name, note };
}

/** A link that is followed on release, as a button is. The sheet may be built anew before a tap has become a click. */
function pressable(link: HTMLAnchorElement): HTMLAnchorElement {
  link.addEventListener("click", (event) => event.preventDefault());
  return onPress(link, () => (link.cloneNode() as HTMLAnchorElement).click());
}

/** For the match that is over, or else for the one before this. Nothing if that has no recording. */
export function recordingOffer({ match }: ShooterFrame): HTMLElement | undefined {
  const isOver = match.phase === "over";
  if (!last || (isOver && match.recording === "")) return undefined;
  const { link, mapName, note } = last;
  const share = async (): Promise<void> => {
    const outcome = await shareLink(writeLink(link));
    setText(note, { shared: labels.lasts, copied: labels.copied, failed: labels.copyFailed }[outcome]);
  };
  const named = (label: string): Record<string, string> => ({ "aria-label": label, title: label });
  const file = { href: recordingPath(link.code, link.key), download: fileNameOf(mapName) };
  // In a tab of its own, so that the player keeps their seat.
  const viewer = { href: writeLink(link), target: "_blank", rel: "noopener" };
  return element(
    "div.offer",
    {},
    pressable(element("a.watch", viewer, replayGlyph("play"), isOver ? labels.watch : labels.watchLast)),
    onPress(element("button", { type: "button", ...named(labels.share) }, replayGlyph("share")), () => void share()),
    pressable(element("a", { ...file, ...named(labels.download) }, replayGlyph("download"))),
    note,
  );
}
