// Makes a map of our own format from the files that Tiled saves. It runs in Node and in the page alike.
import type { Point } from "../../protocol/math/point";
import { loadMap, MAP_VERSION, THEMES, type MapData, type World } from "../../game/shared/map";
import { findFlaws, tidyMapName } from "../../game/shared/playable";
import { isTrue, listAt, refuseField, textAt, wholeAt, type Fields } from "./fields";
import { keyOf, propertiesOf } from "./labels";
import { readLayers } from "./layers";
import { Library, readFile, type MapFile, type OpenFile } from "./library";
import { markPlan } from "./marking";
import { drawPlan, rowsOf } from "./plan";
import { checkLimit, fail, Findings, printable, problem, quote, Unusable, type Problem } from "./problems";
import type { Sketch } from "./sketch";

/** A map as far as it could be read, and which of Tiled's tiles is its top left. */
export interface Draft {
  readonly map: MapData;
  readonly origin: Point;
}

export interface Imported {
  /** Only if there is no problem. */
  readonly map: MapData | undefined;
  readonly draft: Draft | undefined;
  readonly problems: readonly Problem[];
  /** With those beyond `MAX_LISTED`. */
  readonly problemCount: number;
  readonly notes: readonly Problem[];
}

const NOWHERE = { x: 0, y: 0 };
const MAX_DETAIL = 200;
const MAX_NAMED_LAYERS = 3;

function titleOf(fields: Fields, fileName: string, findings: Findings): Omit<MapData, "rows"> {
  const properties = propertiesOf(fields);
  const [name, wanted] = ["name", "theme"].map((key) => textAt(properties.get(key) ?? {}, "value").trim());
  const theme = THEMES.find((known) => known === keyOf(wanted).replace("harbor", "harbour"));
  if (wanted !== "" && !theme) findings.add({}, problem("theme", quote(wanted), THEMES.map(quote).join(", ")));
  const stem = fileName.replace(/(\.(tmx|tmj|json|xml|txt))+$/i, "");
  return { version: MAP_VERSION, name: tidyMapName((name || stem).normalize()), theme: theme ?? THEMES[0] };
}

async function readTiledMap(fields: Fields, fileName: string, open: OpenFile, findings: Findings): Promise<Draft> {
  if (fields.type !== "map") fail("wrongKind", quote(fields.type), "map");
  if (fields.orientation === undefined) refuseField(fields, "orientation");
  if (keyOf(textAt(fields, "orientation")) !== "orthogonal") fail("orientation", quote(fields.orientation));
  const tileSize = { x: wholeAt(fields, "tilewidth", 1), y: wholeAt(fields, "tileheight", 1) };
  const isInfinite = isTrue(fields.infinite);
  const size = isInfinite ? undefined : { x: wholeAt(fields, "width", 1), y: wholeAt(fields, "height", 1) };
  if (size) checkLimit("side", Math.max(size.x, size.y), `${size.x} × ${size.y}`);
  const title = titleOf(fields, fileName, findings);

  const library = new Library(open, findings);
  await library.addTilesets(listAt(fields, "tilesets"));
  const sketch: Sketch = {
    findings,
    library,
    isInfinite,
    scenery: [],
    markers: [],
    unusedLayers: [],
    unusedClasses: new Set(),
  };
  await readLayers(fields, { path: "", labels: [], role: undefined, offset: NOWHERE, tileSize }, sketch);

  const plan = drawPlan(sketch, size);
  // An open field is a map too, but not when the walls are likely to be on a layer that was not understood.
  if (plan.wallLayers.size === 0 && sketch.unusedLayers.length > 0)
    findings.add({}, problem("noWalls", sketch.unusedLayers.slice(0, MAX_NAMED_LAYERS).map(quote).join(" / ")));
  markPlan(plan, sketch);
  return { map: { ...title, rows: rowsOf(plan) }, origin: { x: plan.area.x, y: plan.area.y } };
}

function readOwnMap(fields: Fields, findings: Findings): Draft {
  let world: World;
  try {
    world = loadMap(fields);
  } catch (error) {
    fail("ownFormat", printable((error as Error).message.slice(0, MAX_DETAIL)));
  }
  for (const flaw of findFlaws(world)) {
    if (flaw.kind === "noStart") findings.add({}, problem("noSpawn", flaw.mark));
    else findings.add({ tile: flaw.square }, problem("cutOff", flaw.mark));
  }
  const { version, name, theme, rows } = world;
  return { map: { version, name: tidyMapName(name), theme, rows }, origin: NOWHERE };
}

/** Gathers the problems of one import. It rejects only if a file cannot be read at all. */
export async function gather(read: (findings: Findings) => Promise<Draft>): Promise<Imported> {
  const findings = new Findings();
  const draft = await read(findings).catch((error: unknown) => {
    if (!(error instanceof Unusable)) throw error;
    findings.add({}, error.problem);
    return undefined;
  });
  const { problems, problemCount, notes } = findings;
  return { map: problemCount === 0 ? draft?.map : undefined, draft, problems, problemCount, notes };
}

export async function readMap(file: MapFile, open: OpenFile, findings: Findings): Promise<Draft> {
  findings.spend("files");
  const fields = await readFile(file, findings);
  return fields.type === "sightline" ? readOwnMap(fields, findings) : readTiledMap(fields, file.name, open, findings);
}

/** Reads a map that Tiled has saved, or one in our own format. `open` finds the files that it names. */
export function importMap(file: MapFile, open: OpenFile): Promise<Imported> {
  return gather((findings) => readMap(file, open, findings));
}
