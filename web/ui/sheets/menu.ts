import type { MapData } from "../../../game/shared/map";
import { MAPS } from "../../../game/shared/maps";
import { element } from "../../kit/dom";
import { toggleFullScreen } from "../../kit/screen";
import type { Outlook } from "../../scene/outlook";
import { isSameMap, listenForMapDrops, OWN_MAP, ownMap, type MapTaker } from "../maps/own-map";
import { sendMap } from "../maps/sending";
import type { Sheet } from "../panel";
import { button, nameOf } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";
import { inviteSheet } from "./invite";
import { roomFields, type RoomSettings } from "./room-fields";
import { scoresSheet } from "./scores";
import { settingsSheet } from "./settings";
import { shopSheet } from "./shop";

/** The room's map is offered once, so that it does not push out one that is on its way there. */
let offered: MapData | undefined;

function mapTakerFor(desk: Desk): MapTaker {
  return {
    open() {
      const frame = desk.outlook?.frame;
      const isHost = frame !== undefined && frame.match.host === frame.seatId;
      desk.open(isHost ? hostSheet : notHostSheet);
      return isHost;
    },
    changed: (map) => map && sendMap(map, (text) => desk.send(text)),
  };
}

// The menu is how a match's desk gets here, so a drop opens it if nobody has yet.
listenForMapDrops(() => {
  if (!ownMap.taker) document.querySelector<HTMLElement>(`.corner [aria-label="${words.menu}"]`)?.click();
  return ownMap.taker;
});

function notHostSheet(): Sheet {
  return { name: "room", title: words.map, build: () => [element("p", {}, words.replies.hostOnly())] };
}

export function menuSheet(desk: Desk, { frame: { match, seatId }, seat }: Outlook): Sheet {
  ownMap.taker ??= mapTakerFor(desk);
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
  const isBuiltIn = Object.values(MAPS).some((map) => isSameMap(map, world));
  if (!isBuiltIn && world !== offered) ownMap.offer((offered = world));
  const choose = (name: keyof RoomSettings, value: string): void => {
    if (name === "map") sendMap(value === OWN_MAP ? ownMap.map : undefined, (text) => desk.send(text));
    if (value !== OWN_MAP) desk.send(`${name} ${value}`);
  };
  const chosen = {
    mode: match.mode,
    map: isBuiltIn ? world.name : OWN_MAP,
    bots: match.bots < 0 ? "fill" : String(match.bots),
    skill: match.skill,
  };
  return {
    name: "room",
    title: words.room,
    key: JSON.stringify([chosen, ownMap.revision, others.map(({ id, name }) => [id, name])]),
    build: () => [
      ...roomFields(chosen, choose),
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
