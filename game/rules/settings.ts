import { Refusal } from "../../protocol/wire/handshake";
import { cutText } from "../../protocol/wire/text";
import type { MapData } from "../shared/map";
import { defaultMap, MAPS } from "../shared/maps";
import { MAX_PLAYERS, MODES, SKILLS, type ModeName, type Skill } from "../shared/schema";

export interface Settings {
  mode: ModeName;
  map: MapData;
  bots: number | null;
  skill: Skill;
  public: boolean;
}

function refuse(name: string, value: string, allowed: string): never {
  throw new Refusal("setup", `${name} cannot be "${cutText(value, 24)}". Use ${allowed}.`);
}

function oneOf<Name extends string>(setting: string, value: string, names: readonly Name[]): Name {
  return names.find((name) => name === value.trim().toLowerCase()) ?? refuse(setting, value, names.join(" or "));
}

function readBots(text: string): number | null {
  if (text.trim().toLowerCase() === "fill") return null;
  return /^\s*\d+\s*$/.test(text) && Number(text) < MAX_PLAYERS
    ? Number(text)
    : refuse("bots", text, `0 to ${MAX_PLAYERS - 1} or fill`);
}

/** Reads the settings of a join link. One that is left out or empty takes its default, as all do in a public room. */
export function readSettings(given: Readonly<Partial<Record<string, string>>>): Settings {
  const isPublic = given.public === "1";
  const text = isPublic ? {} : given;
  const mode = oneOf("mode", text.mode || "deathmatch", MODES);
  const bots = readBots(text.bots || "fill");
  const map = MAPS[oneOf("map", text.map || defaultMap(mode, bots ?? 0), Object.keys(MAPS))];
  return { mode, map, bots, skill: oneOf("skill", text.skill || "normal", SKILLS), public: isPublic };
}
