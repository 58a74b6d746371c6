import { listAt, textAt, toNumber, wholeAt, type Fields } from "./fields";
import { SOLID } from "../../game/shared/map";
import { declaredRole, labelOf, letterOf, roleOf, SQUARES, teamOf, type Label, type Role } from "./labels";
import { GID_MASK, type Template } from "./library";
import { fail, problem, quote, type Place } from "./problems";
import { kindOf, shapeOf, type Shape } from "./shapes";
import type { Layer, Marker, Sketch, Tally } from "./sketch";

/** A site that is only a point reaches this many tiles each way, since nobody could find one tile in a fight. */
const POINT_SITE_REACH = 1;

interface Thing {
  readonly shape: Shape;
  /** Its own, its template's and its tile's. */
  readonly labels: readonly Label[];
  readonly role: Role | undefined;
}

function readThing(own: Fields, template: Template | undefined, layer: Layer, sketch: Sketch): Thing {
  const gid = wholeAt(own, "gid", 0, 0) & GID_MASK;
  const tile = gid === 0 ? template?.tile : (sketch.library.tile(gid) ?? fail("unknownTile", quote(gid)));
  const labels = [labelOf(own, true), template?.label, tile?.label].filter((label) => label !== undefined);
  const kind = kindOf(own) ?? kindOf(template?.object ?? {}) ?? "rectangle";
  const inherited = ["width", "height", "rotation", kind].map((name) => [name, own[name] ?? template?.object[name]]);
  const shape = shapeOf(
    { x: own.x, y: own.y, ...(Object.fromEntries(inherited) as Fields) },
    kind,
    layer,
    tile?.tileset,
  );
  sketch.findings.spend("coverage", shape.corners.length);
  // A caption is no wall for being on the layer of the walls, nor a site for being named after one.
  const byClass = declaredRole(labels);
  if (kind === "text" || byClass) return { shape, labels, role: byClass };
  // A rectangle named "ground" among the walls is a wall.
  const byName = roleOf(labels);
  return {
    shape,
    labels,
    role: byName === "floor" || byName === "decor" ? (layer.role ?? byName) : (byName ?? layer.role),
  };
}

function checkWall({ kind, degrees, size }: Shape): void {
  if (kind !== "rectangle") fail("wallShape", quote(kind));
  if (degrees % 90 !== 0) fail("wallRotation", quote(degrees));
  if (!(size.x > 0 && size.y > 0)) fail("wallSize", quote(`${size.x} × ${size.y}`));
}

function markerOf({ shape, labels, role }: Thing, place: Marker["place"], layer: Layer): Marker {
  const { kind, size, middle } = shape;
  if (kind === "polyline" || kind === "text") fail("markShape", quote(kind));
  if (role === "spawn") return { place, shape, mark: teamOf([...labels, ...layer.labels]) };
  const isPoint = kind === "point" || (kind === "rectangle" && size.x === 0 && size.y === 0);
  const side = 2 * POINT_SITE_REACH + 1;
  const box = { x: middle.x - POINT_SITE_REACH, y: middle.y - POINT_SITE_REACH, width: side, height: side };
  return { place, shape: isPoint ? { ...shape, kind: "point", box } : shape, mark: letterOf(labels, layer.labels) };
}

function addThing(thing: Thing, place: Marker["place"], layer: Layer, sketch: Sketch): void {
  const { shape, labels, role } = thing;
  const className = labels.find(({ keys }) => keys[0] !== "")?.className;
  const square = role && SQUARES[role];
  if (role === "spawn" || role === "site") sketch.markers.push(markerOf(thing, place, layer));
  else if (square) {
    if (SOLID.includes(square)) checkWall(shape);
    sketch.scenery.push({ layer: layer.path, shape, square });
  } else if (!role && className && !sketch.unusedClasses.has(className)) {
    sketch.unusedClasses.add(className);
    sketch.findings.note(place, problem("unusedClass", quote(className)));
  }
}

/** As Tiled's list of objects shows it. */
function titleOf({ id }: Fields, labels: readonly Label[]): string {
  const name = labels.find(({ name }) => name)?.name ?? labels.find(({ className }) => className)?.className;
  return [toNumber(id) >= 0 && toNumber(id), name && quote(name)].filter(Boolean).join(" ") || "?";
}

export async function readObjectLayer(fields: Fields, layer: Layer, sketch: Sketch): Promise<Tally> {
  const { findings, library } = sketch;
  const objects = listAt(fields, "objects");
  findings.spend("objects", objects.length);
  const tally = { used: 0, unused: 0 };
  for (const own of objects) {
    const roughly: Place = { layer: layer.path, object: titleOf(own, []) };
    const thing = await findings.attempt(roughly, async () => {
      const path = textAt(own, "template");
      const template = path === "" ? undefined : await library.template(path);
      return path === "" || template ? readThing(own, template, layer, sketch) : undefined;
    });
    if (!thing) continue;
    const place = { layer: layer.path, object: titleOf(own, thing.labels), tile: thing.shape.middle };
    await findings.attempt(place, () => addThing(thing, place, layer, sketch));
    if (thing.shape.kind !== "text") tally[thing.role ? "used" : "unused"]++;
  }
  return tally;
}
