import { MAPS } from "../../../game/shared/maps";
import { MODES, SKILLS } from "../../../game/shared/schema";
import { paintPlan } from "../minimap";
import { choices, mapName } from "../parts";
import { words } from "../words";

export type RoomSettings = Record<"mode" | "map" | "bots" | "skill", string>;

/** The settings of a private room, for creating one and for changing it. */
export function roomFields(
  chosen: RoomSettings,
  choose: (name: keyof RoomSettings, value: string) => void,
): HTMLElement[] {
  const field = (name: keyof RoomSettings, options: [string, ...(Node | string)[]][]): HTMLElement =>
    choices(words[name], options, chosen[name], (value) => choose(name, value));
  return [
    field(
      "mode",
      MODES.map((mode) => [mode, words.modes[mode]]),
    ),
    field(
      "map",
      Object.entries(MAPS).map(([name, map]) => [name, paintPlan(map), mapName(name)]),
    ),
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
