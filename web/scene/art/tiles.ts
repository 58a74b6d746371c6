import { tileAt, type World } from "../../../game/shared/map";
import { INK, TEAM_COLOURS, THEMES, type Theme } from "./palette";
import { box, disc, line, oval, shape, type Pen } from "./pen";

const FACE_METRES = 0.3;
const OUTLINE = 0.07;

/** The same number in [0, 1) for the same square, so that a piece of the map looks alike each time it is painted. */
function noise(x: number, y: number, salt: number): number {
  const mixed = Math.imul(
    Math.imul(x + 91, 0x2c1b3c6d) ^ Math.imul(y + 17, 0x297a2d39) ^ Math.imul(salt + 3, 0x7feb352d),
    0x846ca68b,
  );
  return ((mixed ^ (mixed >>> 15)) >>> 8) / (1 << 24);
}

/** Paints a square piece of the map with a pen that is scaled to metres. */
export function paintTiles(pen: Pen, world: World, left: number, top: number, metres: number): void {
  const theme = THEMES[world.theme];
  const each = (paint: (x: number, y: number, tile: string) => void): void => {
    for (let y = top - 1; y <= top + metres; y++)
      for (let x = left - 1; x <= left + metres; x++) paint(x, y, tileAt(world, { x, y }));
  };
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < world.grid.width && y < world.grid.height;
  each((x, y) => (isInside(x, y) ? paintFloor(pen, world, theme, x, y) : paintBeyond(pen, theme, x, y)));
  each((x, y, tile) => paintMarkings(pen, world, x, y, tile));
  // One path for all, so that shadows which overlap are no darker.
  for (const reach of [0.2, 0.42]) {
    pen.beginPath();
    each((x, y, tile) => {
      if (tile === "O") pen.roundRect(x + reach * 0.6, y + reach * 0.8, 1, 1, 0.4);
      else if (isInside(x, y) && world.grid.isWall(x, y))
        pen.rect(x - reach * 0.15, y - reach * 0.1, 1 + reach * 0.85, 1 + reach);
    });
    pen.fillStyle = "#141a2926";
    pen.fill();
  }
  each((x, y, tile) => {
    if (tile === "X") paintCrate(pen, theme, x, y);
    else if (tile === "O") paintTank(pen, theme, x, y);
    else if (tile === "#" && isInside(x, y)) paintWall(pen, world, theme, x, y);
  });
}

/** Things and markings stand on whichever floor is around them. */
function isIndoor(world: World, x: number, y: number): boolean {
  for (const [dx, dy] of [
    [0, 0],
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
  ]) {
    const tile = tileAt(world, { x: x + dx, y: y + dy });
    if (tile === "," || tile === ".") return tile === ",";
  }
  return false;
}

function paintBeyond(pen: Pen, { beyond: [colour, mark] }: Theme, x: number, y: number): void {
  box(pen, x, y, 1, 1, colour);
  const [u, v] = [x + 0.1, y + 0.25 + 0.5 * noise(x, y, 1)];
  if (noise(x, y, 0) < 0.3) line(pen, [u, v, u + 0.2, v - 0.1, u + 0.4, v, u + 0.6, v - 0.1, u + 0.8, v], mark, 0.09);
}

/** The inside of a thick wall is a building's roof, with a vent or a skylight here and there. */
function paintRoof(pen: Pen, theme: Theme, x: number, y: number): void {
  box(pen, x, y, 1, 1, theme.wallFace);
  for (const rib of [0, 0.5]) box(pen, x + rib, y, 0.36, 1, `${theme.wallTop}88`);
  const pick = noise(x, y, 3);
  if (pick < 0.06) box(pen, x + 0.15, y + 0.2, 0.7, 0.6, "#9fc6d6", 0.06);
  else if (pick < 0.11) {
    disc(pen, x + 0.5, y + 0.5, 0.3, theme.wallEdge, 0.06);
    disc(pen, x + 0.5, y + 0.5, 0.14, INK);
  }
}

function paintFloor(pen: Pen, world: World, theme: Theme, x: number, y: number): void {
  if (isIndoor(world, x, y)) {
    box(pen, x, y, 1, 1, theme.indoor[(theme.planks ? +(noise(x >> 1, y, 0) < 0.5) : x + y) & 1]);
    for (const down of theme.planks ? [0, 1 / 3, 2 / 3] : [0]) box(pen, x, y + down, 1, 0.035, "#141a2924");
    box(pen, x, y + (theme.planks ? ((x + y + 300) % 3) / 3 : 0), 0.035, theme.planks ? 1 / 3 : 1, "#141a2924");
    if (!theme.planks) box(pen, x + 0.035, y + 0.035, 0.96, 0.035, "#ffffff14");
    return;
  }
  box(pen, x, y, 1, 1, theme.ground[+(noise(x >> 1, y >> 1, 0) < 0.5)]);
  if ((x & 1) === 0) box(pen, x, y, 0.04, 1, "#141a2917");
  if ((y & 1) === 0) box(pen, x, y, 1, 0.04, "#141a2917");
  for (let speck = 0; speck < 4; speck++) {
    box(
      pen,
      x + 0.9 * noise(x, y, speck + 1),
      y + 0.9 * noise(x, y, speck + 5),
      0.06,
      0.06,
      speck & 1 ? "#ffffff1f" : "#141a2914",
    );
  }
  const [u, v, pick] = [x + 0.3 + 0.4 * noise(x, y, 10), y + 0.3 + 0.4 * noise(x, y, 11), noise(x, y, 12)];
  if (pick < 0.04)
    line(pen, [u - 0.25, v - 0.2, u - 0.05, v - 0.08, u, v + 0.1, u + 0.22, v + 0.2], "#141a2930", 0.035);
  else if (pick < 0.075)
    for (const lean of [-0.14, 0, 0.14]) line(pen, [u + lean / 3, v + 0.1, u + lean, v - 0.12], theme.litter, 0.06);
  else if (pick < 0.1) oval(pen, u, v, 0.26, 0.18, "#141a2912");
}

function paintMarkings(pen: Pen, world: World, x: number, y: number, tile: string): void {
  if (tile === "1" || tile === "2") {
    const corner = `${TEAM_COLOURS[Number(tile)].main}99`;
    for (const [u, v] of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      line(
        pen,
        [
          x + 0.5 + u * 0.18,
          y + 0.5 + v * 0.38,
          x + 0.5 + u * 0.38,
          y + 0.5 + v * 0.38,
          x + 0.5 + u * 0.38,
          y + 0.5 + v * 0.18,
        ],
        corner,
        0.07,
      );
    }
  }
  if (tile !== "A" && tile !== "B") return;
  box(pen, x, y, 1, 1, "#d8402a24");
  const isOpen = (dx: number, dy: number): boolean => ".,".includes(tileAt(world, { x: x + dx, y: y + dy }));
  for (const along of [0.1, 0.6]) {
    if (isOpen(0, -1)) box(pen, x + along, y, 0.3, 0.12, "#c8371f");
    if (isOpen(0, 1)) box(pen, x + along, y + 0.88, 0.3, 0.12, "#c8371f");
    if (isOpen(-1, 0)) box(pen, x, y + along, 0.12, 0.3, "#c8371f");
    if (isOpen(1, 0)) box(pen, x + 0.88, y + along, 0.12, 0.3, "#c8371f");
  }
}

function paintWall(pen: Pen, world: World, theme: Theme, x: number, y: number): void {
  const isOpen = (dx: number, dy: number): boolean => world.rows[y + dy]?.[x + dx] !== "#";
  if ([-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => !isOpen(dx, dy)))) return paintRoof(pen, theme, x, y);
  const height = isOpen(0, 1) ? 1 - FACE_METRES : 1;
  box(pen, x, y, 1, 1, theme.wallTop);
  for (const row of [0, 1]) {
    box(pen, x, y + row / 2, 1, 0.5, noise(x, y, row) < 0.5 ? "#ffffff08" : "#141a290d");
    box(pen, x, y + row / 2, 1, 0.035, "#141a2922");
    box(pen, x + row / 2, y + row / 2, 0.035, 0.5, "#141a2922");
  }
  if (isOpen(0, -1)) box(pen, x, y, 1, 0.17, theme.wallEdge);
  if (isOpen(-1, 0)) box(pen, x, y, 0.15, height, theme.wallEdge);
  if (isOpen(1, 0)) box(pen, x + 0.85, y, 0.15, height, `${theme.wallFace}99`);
  if (isOpen(0, 1)) {
    box(pen, x, y + height, 1, FACE_METRES, theme.wallFace);
    box(pen, x, y + height - 0.06, 1, 0.06, theme.wallEdge);
    box(pen, x + 0.48, y + height, 0.04, FACE_METRES, "#141a2955");
    box(pen, x, y + 1 - OUTLINE, 1, OUTLINE, INK);
  }
  if (isOpen(0, -1)) box(pen, x, y, 1, OUTLINE, INK);
  if (isOpen(-1, 0)) box(pen, x, y, OUTLINE, 1, INK);
  if (isOpen(1, 0)) box(pen, x + 1 - OUTLINE, y, OUTLINE, 1, INK);
}

function paintCrate(pen: Pen, theme: Theme, x: number, y: number): void {
  box(pen, x + 0.035, y + 0.035, 0.93, 0.93, theme.crate, OUTLINE);
  box(pen, x + 0.07, y + 0.76, 0.86, 0.17, "#141a2966");
  box(pen, x + 0.19, y + 0.18, 0.62, 0.47, "#141a2933");
  const flip = noise(x, y, 0) < 0.5 ? [0.19, 0.3, 0.81, 0.7] : [0.81, 0.7, 0.19, 0.3];
  shape(
    pen,
    [
      x + flip[0],
      y + 0.18,
      x + flip[1],
      y + 0.18,
      x + flip[2],
      y + 0.56,
      x + flip[2],
      y + 0.65,
      x + flip[3],
      y + 0.65,
      x + flip[0],
      y + 0.27,
    ],
    theme.crate,
  );
  box(pen, x + 0.07, y + 0.07, 0.86, 0.05, "#ffffff40");
}

/** It stands on a square pallet, since the whole square stops a bullet. */
function paintTank(pen: Pen, theme: Theme, x: number, y: number): void {
  box(pen, x + 0.03, y + 0.03, 0.94, 0.94, theme.wallFace, 0.06);
  disc(pen, x + 0.5, y + 0.54, 0.42, INK);
  disc(pen, x + 0.5, y + 0.46, 0.41, theme.tank, 0.06);
  disc(pen, x + 0.5, y + 0.46, 0.29, "#141a2930");
  disc(pen, x + 0.51, y + 0.48, 0.26, theme.tank);
  disc(pen, x + 0.6, y + 0.38, 0.06, INK);
  oval(pen, x + 0.33, y + 0.22, 0.1, 0.04, "#ffffff55");
}
