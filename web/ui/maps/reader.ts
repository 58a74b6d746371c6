// Loaded, with the importer, only when someone brings a file.
import type { MapData } from "../../../game/shared/map";
import { importPicked } from "../../../tools/tiled/picked";
import { describe } from "../../../tools/tiled/problems";
import { ENGLISH } from "../../../tools/tiled/wording";
import { CHINESE } from "../words/map-problems";

export interface Reading {
  readonly map: MapData | undefined;
  /** The problems, or for a map that can be played, the notes. */
  readonly lines: readonly string[];
  readonly problemCount: number;
}

export async function readFiles(files: readonly File[], earlier: readonly File[], language: string): Promise<Reading> {
  const { map, problems, problemCount, notes } = await importPicked(files, earlier);
  const wording = language === "en" ? ENGLISH : CHINESE;
  return { map, problemCount, lines: (map ? notes : problems).map((found) => describe(found, wording)) };
}
