import { ROOM_CODE } from "../protocol/wire/handshake";
import { inspect, type Inspection } from "./inspect";
import { Play } from "./play";
import { acceptDroppedRecordings, inspectReplay, openReplay } from "./replay/open";
import { showFront } from "./ui/front";
import { listenForMapDrops } from "./ui/maps/own-map";
import { showNotice } from "./ui/notice";
import { settings } from "./ui/settings";
import { language, words } from "./ui/words";
import "./ui/styles/base.css";

declare global {
  interface Window {
    sightline: { inspect(): Inspection };
  }
}

const SETTINGS_IN_LINK = ["mode", "map", "bots", "skill"];

let play: Play | undefined;

/** A page plays in one room. Leaving it loads the front page afresh, so there is nothing to take down. */
async function enter(code: string, name: string, setup: Record<string, string>): Promise<void> {
  document.body.replaceChildren();
  addEventListener("popstate", () => location.reload());
  play = await Play.start(code, name, setup);
}

window.sightline = Object.freeze({ inspect: () => inspectReplay() ?? inspect(play) });
document.documentElement.lang = language;
listenForMapDrops();
acceptDroppedRecordings();

const link = new URLSearchParams(location.search);
const code = link.get("room")?.trim();
if (link.has("replay")) openReplay(link);
else if (!code) {
  showFront((chosen, setup, inLink) => {
    history.pushState(null, "", `?${new URLSearchParams({ room: chosen, ...(inLink && setup) })}`);
    void enter(chosen, settings.name, setup);
  });
} else if (ROOM_CODE.test(code)) {
  const setup = Object.fromEntries([...link].filter(([key]) => SETTINGS_IN_LINK.includes(key)));
  void enter(code, link.get("name") ?? settings.name, setup);
} else showNotice(words.badLink, words.badCode, ["home"]);
