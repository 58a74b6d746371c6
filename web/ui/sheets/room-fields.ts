import { MAPS } from "../../../game/shared/maps";
import { MODES, SKILLS } from "../../../game/shared/schema";
import { element } from "../../kit/dom";
import { ownMapField } from "../maps/field";
import { OWN_MAP, ownMap } from "../maps/own-map";
import { paintPlan } from "../minimap";
import { choices, mapName } from "../parts";
import { words } from "../words";

export type RoomSettings = Record<"mode" | "map" | "bots" | "skill", string>;
type Option = [value: string, ...content: (Node | string)[]];

/** The settings of a private room, for creating one and for changing it. */
export function roomFields(
  chosen: RoomSettings,
  choose: (name: keyof RoomSettings, value: string) => void,
): HTMLElement[] {
  const field = (name: keyof RoomSettings, options: Option[]): HTMLElement =>
    choices(words[name], options, chosen[name], (value) => choose(name, value));
  const maps = Object.entries(MAPS).map(([name, map]): Option => [name, paintPlan(map), mapName(name)]);
  const own = ownMap.map;
  if (own) maps.push([OWN_MAP, paintPlan(own), element("bdi.mapName", { title: own.name }, own.name)]);
  return [
    field(
      "mode",
      MODES.map((mode) => [mode, words.modes[mode]]),
    ),
    field("map", maps),
    ownMapField(),
    field("bots", [
      ["fill", words.fill],
      ["0", words.none],
      ["3", "3"],
      ["19", "19"],
      ["63", "63"],
    ]),
    field(
      "skill",
      SKILLS.map((skill) => [skill, words.skills[skill]]),
    ),
  ];
}
