import { CanvasSource, Texture } from "pixi.js";
import type { GrenadeName, WeaponName } from "../../game/shared/weapons";
import { paintFallen, paintGrenade, paintItem, paintPlayer } from "./art/figures";
import { INK } from "./art/palette";
import { newPen, type Pen } from "./art/pen";
import { SHAPES, type ShapeName } from "./art/shapes";

export const FONT = '"Arial Rounded MT Bold", "Trebuchet MS", system-ui, sans-serif';
const PIXELS_PER_METRE = 64;

/** One unit of the texture is `pixelsPerUnit` of the canvas. */
export function textureOf(pen: Pen, pixelsPerUnit: number, mipmaps = true): Texture {
  const source = new CanvasSource({
    resource: pen.canvas,
    resolution: pixelsPerUnit,
    autoGenerateMipmaps: mipmaps,
    autoGarbageCollect: false,
  });
  return new Texture({ source, defaultAnchor: { x: 0.5, y: 0.5 } });
}

/** There is a fixed, small number of these, each painted when it is first wanted. */
const painted = new Map<string, Texture>();

function paint(key: string, metres: number, painter: (pen: Pen) => void): Texture {
  let texture = painted.get(key);
  if (!texture) {
    const pen = newPen(metres * PIXELS_PER_METRE, metres * PIXELS_PER_METRE);
    pen.scale(PIXELS_PER_METRE, PIXELS_PER_METRE);
    pen.translate(metres / 2, metres / 2);
    painter(pen);
    // These two are squeezed one way only, and a mipmap would blur them both ways.
    painted.set(key, (texture = textureOf(pen, PIXELS_PER_METRE, key !== "streak" && key !== "soft")));
  }
  return texture;
}

function write(pen: Pen, text: string, x: number, y: number, sizePx: number): void {
  Object.assign(pen, {
    font: `800 ${sizePx}px ${FONT}`,
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
  });
  Object.assign(pen, { lineWidth: sizePx / 4, strokeStyle: INK, fillStyle: "#fff" });
  pen.strokeText(text, x, y, 2 * x - sizePx / 4);
  pen.fillText(text, x, y, 2 * x - sizePx / 4);
}

export const textures = {
  shape: (name: ShapeName): Texture => paint(name, 2, (pen) => SHAPES[name](pen)),
  player: (team: number, weapon: WeaponName): Texture =>
    paint(`${team} ${weapon}`, 4, (pen) => paintPlayer(pen, team, weapon)),
  fallen: (team: number): Texture => paint(`fallen ${team}`, 2, (pen) => paintFallen(pen, team)),
  grenade: (kind: GrenadeName): Texture => paint(`thrown ${kind}`, 1, (pen) => paintGrenade(pen, kind)),
  item: (name: WeaponName | "bomb"): Texture => paint(`item ${name}`, 2, (pen) => paintItem(pen, name)),
  /** A digit, or a site's letter. */
  character: (character: string): Texture =>
    paint(`character ${character}`, 2, (pen) => {
      pen.resetTransform();
      write(pen, character, PIXELS_PER_METRE, PIXELS_PER_METRE, 1.5 * PIXELS_PER_METRE);
    }),
  /** One unit high. Its caller destroys it. */
  label: (text: string): Texture => {
    const pen = newPen(256, 32);
    write(pen, text, 128, 17, 22);
    return textureOf(pen, 32);
  },
};
