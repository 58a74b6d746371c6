import type { MapData } from "./map";

/** With its verb and numbers, a part fits in a command string. */
export const MAP_PART_CHARACTERS = 480;
/** The largest map, with the longest name, takes 37. */
export const MAX_MAP_PARTS = 40;

/** The command strings by which a host sends a map: its JSON, in the characters that a room's tidying leaves alone. */
export function mapCommands({ version, name, theme, rows }: MapData): string[] {
  const text = JSON.stringify({ version, name, theme, rows }).replace(
    /[^!-~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const count = Math.ceil(text.length / MAP_PART_CHARACTERS);
  return Array.from(
    { length: count },
    (_, i) => `mappart ${i + 1} ${count} ${text.slice(i * MAP_PART_CHARACTERS, (i + 1) * MAP_PART_CHARACTERS)}`,
  );
}
