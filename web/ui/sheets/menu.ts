import { element } from "../../kit/dom";
import { toggleFullScreen } from "../../kit/screen";
import type { Outlook } from "../../scene/outlook";
import type { Sheet } from "../panel";
import { button, nameOf } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";
import { inviteSheet } from "./invite";
import { roomFields } from "./room-fields";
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

function hostSheet(desk: Desk, { frame: { match, world, seats, seatId } }: Outlook): Sheet {
  const others = seats.filter(({ bot, id }) => !bot && id !== seatId);
  const chosen = {
    mode: match.mode,
    map: world.name,
    bots: match.bots < 0 ? "fill" : String(match.bots),
    skill: match.skill,
  };
  return {
    name: "room",
    title: words.room,
    key: JSON.stringify([chosen, others.map(({ id, name }) => [id, name])]),
    build: () => [
      ...roomFields(chosen, (name, value) => desk.send(`${name} ${value}`)),
      button("", () => (desk.send("restart"), desk.close()), words.restart),
      ...others.map((seat) =>
        element(
          "div.person",
          {},
          nameOf(seat),
          button("danger", () => desk.send(`kick #${seat.id}`), words.kick),
        ),
      ),
    ],
  };
}
