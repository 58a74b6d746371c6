// What the host of a private room may change.
import type { MapData } from "../../../game/shared/map";
import { MAPS } from "../../../game/shared/maps";
import { element } from "../../kit/dom";
import type { Outlook } from "../../scene/outlook";
import { isSameMap, OWN_MAP, ownMap, type MapTaker } from "../maps/own-map";
import { sendMap } from "../maps/sending";
import type { Sheet } from "../panel";
import { button, nameOf } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";
import { roomFields, type RoomSettings } from "./room-fields";

/** The room's map is offered once, so that it does not push out one that is on its way there. */
let offered: MapData | undefined;

export function mapTakerFor(desk: Desk): MapTaker {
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

function notHostSheet(): Sheet {
  return { name: "room", title: words.map, build: () => [element("p", {}, words.replies.hostOnly())] };
}

export function hostSheet(desk: Desk, { frame: { match, world, seats, seatId } }: Outlook): Sheet {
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
