import { element } from "../../kit/dom";
import { toggleFullScreen } from "../../kit/screen";
import type { Outlook } from "../../scene/outlook";
import type { Sheet } from "../panel";
import { button } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";
import { hostSheet } from "./host";
import { inviteSheet } from "./invite";
import { scoresSheet } from "./scores";
import { settingsSheet } from "./settings";
import { shopSheet } from "./shop";

export function menuSheet(desk: Desk, { frame: { match, seatId }, seat }: Outlook): Sheet {
  const team = seat?.team ?? 0;
  const isHost = match.host === seatId;
  const command = (label: string, text: string): HTMLElement =>
    button("", () => (desk.send(text), desk.close()), label);
  return {
    name: "menu",
    title: words.menu,
    key: `${team} ${isHost}`,
    build: () => [
      element(
        "div.grid",
        {},
        button("primary", () => desk.open(inviteSheet), words.invite),
        isHost && button("", () => desk.open(hostSheet), words.room),
        button("", () => desk.open(scoresSheet), words.scores),
        team !== 0 && match.mode === "deathmatch" && button("", () => desk.open(shopSheet), words.loadout),
        team !== 0 && command(words.drop, "drop"),
        team !== 0 && !match.public && command(words.switchTeam, `team ${3 - team}`),
        team === 0 ? command(words.joinPlay, "team play") : command(words.spectate, "team spectate"),
        button("", () => desk.open(settingsSheet), words.settings),
        button("", () => (desk.close(), desk.toggleLab()), words.lab.title),
        document.fullscreenEnabled && button("", () => (desk.close(), toggleFullScreen()), words.fullScreen),
        button("danger", () => desk.leave(), words.leave),
      ),
      element("p.keys", {}, words.keys),
    ],
  };
}
