import { readFileSync } from "node:fs";
import { importPicked } from "../../tools/tiled/picked";
import { describe } from "../../tools/tiled/problems";

export const fixture = (name) => readFileSync(`test/fixtures/tiled/${name}`, "utf8");
/** The template, in our own format as it was first released. */
export const DEPOT = JSON.parse(readFileSync("test/fixtures/map-1.json", "utf8"));

export function fileOf(name, content) {
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  return new File([isRaw ? content : JSON.stringify(content)], name);
}

/** Imports a map with the files that it names, and gives its problems and notes in words. */
export async function read(content, others = {}, name = "map.tmx") {
  const files = Object.entries({ [name]: content, ...others }).map((entry) => fileOf(...entry));
  const { map, problems, notes, problemCount } = await importPicked(files);
  const told = (list) => list.map((found) => describe(found));
  return { map, problemCount, problems: told(problems), notes: told(notes) };
}

/** At the middle of a tile of `drawn`. */
export const point = (type, name, x, y, more = {}) => ({
  type,
  name,
  point: true,
  x: x * 10 + 5,
  y: y * 10 + 5,
  ...more,
});
export const rectangle = (type, x, y, width, height, more = {}) => ({
  type,
  x: x * 10,
  y: y * 10,
  width: width * 10,
  height: height * 10,
  ...more,
});
export const objectLayer = (name, objects, more = {}) => ({ type: "objectgroup", name, objects, ...more });

/** A JSON map with tiles of 10 px: `#` is a tile on the layer "Walls", and `1` and `2` are spawns. */
export function drawn(rows, ...layers) {
  const size = { width: rows[0].length, height: rows.length };
  const squares = [...rows.join("")];
  const spawns = squares.flatMap((square, i) =>
    "12".includes(square)
      ? [point("spawn", square === "1" ? "amber" : "blue", i % size.width, Math.floor(i / size.width))]
      : [],
  );
  return {
    type: "map",
    orientation: "orthogonal",
    ...size,
    tilewidth: 10,
    tileheight: 10,
    tilesets: [{ firstgid: 1, tilecount: 4, tilewidth: 10, tileheight: 10 }],
    layers: [
      { type: "tilelayer", name: "Walls", ...size, data: squares.map((square) => +(square === "#")) },
      objectLayer(
        "Things",
        spawns.map((spawn, i) => ({ id: i + 1, ...spawn })),
      ),
      ...layers,
    ],
  };
}
