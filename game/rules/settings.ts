import { Refusal } from "../../protocol/wire/handshake";
import { cutText } from "../../protocol/wire/text";
import type { MapData } from "../shared/map";
import { MAPS } from "../shared/maps";
import { MAX_PLAYERS, MODES, type ModeName } from "../shared/schema";

export interface Settings {
  mode: ModeName;
  map: MapData;
  bots: number | null;
}

function refuse(name: string, value: string, allowed: string): never {
  throw new Refusal("setup", `${name} cannot be "${cutText(value, 24)}". Use ${allowed}.`);
}

function oneOf<Name extends string>(setting: string, value: string, names: readonly Name[]): Name {
  return names.find((name) => name === value.trim().toLowerCase()) ?? refuse(setting, value, names.join(" or "));
}

/** Reads the settings of a join link. One that is left out or empty takes its default. */
export function readSettings({ mode, map, bots }: Readonly<Partial<Record<string, string>>>): Settings {
  if (bots && !(/^\s*\d+\s*$/.test(bots) && Number(bots) < MAX_PLAYERS))
    refuse("bots", bots, `0 to ${MAX_PLAYERS - 1}`);
  return {
    mode: oneOf("mode", mode || "deathmatch", MODES),
    map: MAPS[oneOf("map", map || "foundry", Object.keys(MAPS))],
    bots: bots ? Number(bots) : null,
  };
}
