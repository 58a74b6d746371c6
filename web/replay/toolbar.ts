// The buttons in the viewer's top corners.
import type { Speaker } from "../audio/speaker";
import { element } from "../kit/dom";
import { shareLink } from "../kit/screen";
import { glyph } from "../ui/parts";
import { settings } from "../ui/settings";
import { words } from "../ui/words";
import { control } from "./deck";
import { replayGlyph } from "./glyphs";
import { labels } from "./labels";
import { replayWords } from "./words";

export interface Offers {
  /** Missing for a file, which has no link. */
  readonly link: (() => string) | undefined;
  readonly file: Uint8Array<ArrayBuffer>;
  readonly fileName: string;
  tell(text: string): void;
}

function soundButton(speaker: Speaker): HTMLElement {
  const turn = (isOn: boolean): void => {
    // Someone who plays in silence has asked for sound here.
    speaker.volume = isOn ? settings.volume || 1 : 0;
    button.replaceChildren(glyph(isOn ? "heard" : "muted"));
    button.setAttribute("aria-pressed", String(isOn));
  };
  const button = control("round", replayWords.sound, () => turn(speaker.volume === 0));
  turn(settings.volume > 0);
  return button;
}

export function toolbar(speaker: Speaker, offers: Offers): HTMLElement[] {
  const { link, file, fileName } = offers;
  const share = async (url: string): Promise<void> => {
    const outcome = await shareLink(url);
    if (outcome !== "shared") offers.tell(outcome === "copied" ? labels.copied : replayWords.copyFailed);
  };
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  const download = { href, download: fileName, "aria-label": labels.download, title: labels.download };
  const home = control("round", words.actions.home, () => location.assign("/"), replayGlyph("home"));
  return [
    element("div.corner.left", {}, home, soundButton(speaker)),
    element(
      "div.corner",
      {},
      link && control("round", labels.share, () => void share(link()), replayGlyph("share")),
      element("a.round", download, replayGlyph("download")),
    ),
  ];
}
