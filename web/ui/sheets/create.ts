import type { MapData } from "../../../game/shared/map";
import { mapCommands } from "../../../game/shared/map-parts";
import { defaultMap } from "../../../game/shared/maps";
import { MODES } from "../../../game/shared/schema";
import { element, setText } from "../../kit/dom";
import { leaveStringsFor } from "../../kit/join";
import { newRoomCode } from "../../kit/lobby";
import { OWN_MAP, ownMap } from "../maps/own-map";
import { fetchHouseMap } from "../maps/sending";
import type { Panel, Sheet } from "../panel";
import { button } from "../parts";
import { words } from "../words";
import { roomFields, type RoomSettings } from "./room-fields";

/** `inLink` says whether the address bar should carry the setup, so that a reload makes the same room. */
export type Enter = (code: string, setup: Record<string, string>, inLink: boolean) => void;

/** Returns what opens the sheet for a new private room. A map that is dropped on the page opens it too. */
export function roomCreator(panel: Panel, enter: Enter): () => void {
  const chosen: RoomSettings = { mode: "deathmatch", map: defaultMap("deathmatch"), bots: "fill", skill: "normal" };
  const problem = element("p.problem", { role: "alert" });
  let houseMap: MapData | undefined;

  const choose = (name: keyof RoomSettings, value: string): void => {
    chosen[name] = value;
    const mode = MODES.find((known) => name === "mode" && known === value);
    if (mode && chosen.map !== OWN_MAP) chosen.map = defaultMap(mode);
  };
  const create = (): void => {
    const code = newRoomCode();
    const { map, ...rest } = chosen;
    const own = map === OWN_MAP ? ownMap.map : undefined;
    if (own && own !== houseMap && !leaveStringsFor(code, mapCommands(own))) setText(problem, words.ownMap.noStorage);
    else enter(code, own ? rest : chosen, true);
  };
  const sheet = (): Sheet => ({
    name: "room",
    title: words.createRoom,
    key: `${chosen.mode} ${ownMap.revision}`,
    build: () => [
      ...roomFields(chosen, choose),
      element("footer", {}, problem, button("primary", create, words.create)),
    ],
  });
  const open = (): void => panel.open(sheet);
  const changed = (map: MapData | undefined): void => {
    if (map) chosen.map = OWN_MAP;
    panel.refresh();
  };

  ownMap.taker = { open: () => (open(), true), changed };
  void fetchHouseMap().then((map) => {
    if (!map || ownMap.map) return;
    ownMap.offer((houseMap = map));
    changed(map);
  });
  return open;
}
