// Every picture of a moving thing, painted once into one texture, so that a frame draws them all in one call.
import type { Texture } from "pixi.js";
import { GRENADES, WEAPON_NAMES } from "../../game/shared/weapons";
import { paintFallen, paintGrenade, paintItem, paintPlayer } from "./art/figures";
import { TEAM_COLOURS } from "./art/palette";
import { newPen, write, type Pen } from "./art/pen";
import { SHAPES, type ShapeName } from "./art/shapes";
import { textureOf } from "./textures";

/** Where a picture is in the atlas, from 0 to 1, and how far it reaches from its centre, in metres. */
export interface Picture {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly halfLength: number;
  readonly halfWidth: number;
}

const PIXELS_PER_METRE = 64;
const WIDTH_PX = 2048;
const HEIGHT_PX = 1024;
/** Keeps neighbours out of a picture that is drawn at a sixteenth of its size. */
const GAP_PX = 16;

const pen = newPen(WIDTH_PX, HEIGHT_PX);
const next = { left: 0, top: 0, bottom: 0 };

/** The painter's pen is in metres, from the centre. `squeeze` gives fewer pixels to a picture that is drawn thin. */
function paint(halfLength: number, halfWidth: number, painter: (pen: Pen) => void, squeeze = 1): Picture {
  const width = 2 * halfLength * PIXELS_PER_METRE;
  const height = (2 * halfWidth * PIXELS_PER_METRE) / squeeze;
  if (next.left + width + GAP_PX > WIDTH_PX) Object.assign(next, { left: 0, top: next.bottom });
  const [left, top] = [next.left + GAP_PX, next.top + GAP_PX];
  const [right, bottom] = [left + width, top + height];
  if (bottom > HEIGHT_PX) throw new RangeError("The atlas is full");
  Object.assign(next, { left: right, bottom: Math.max(next.bottom, bottom) });

  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.setTransform(PIXELS_PER_METRE, 0, 0, PIXELS_PER_METRE / squeeze, left + width / 2, top + height / 2);
  painter(pen);
  pen.restore();
  const [across, down] = [1 / WIDTH_PX, 1 / HEIGHT_PX];
  return { left: left * across, top: top * down, right: right * across, bottom: bottom * down, halfLength, halfWidth };
}

function each<Name extends string>(names: readonly Name[], make: (name: Name) => Picture): Record<Name, Picture> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Picture>;
}

/** The middle of a picture alone, so that a plain one has no edge to blur. */
function middleOf(picture: Picture): Picture {
  const [x, y] = [(picture.left + picture.right) / 2, (picture.top + picture.bottom) / 2];
  return { ...picture, left: x, right: x, top: y, bottom: y };
}

function paintShape(name: ShapeName): Picture {
  const picture = paint(1, 1, (pen) => SHAPES[name](pen), name === "streak" ? 16 : 1);
  return name === "square" ? middleOf(picture) : picture;
}

function paintCharacter(character: string): Picture {
  return paint(1, 1, (pen) => {
    pen.translate(-1, -1);
    pen.scale(1 / PIXELS_PER_METRE, 1 / PIXELS_PER_METRE);
    write(pen, character, PIXELS_PER_METRE, PIXELS_PER_METRE, 1.5 * PIXELS_PER_METRE);
  });
}

export const pictures = {
  /** By team. */
  players: TEAM_COLOURS.map((_, team) =>
    each(WEAPON_NAMES, (weapon) => paint(1.75, 0.75, (pen) => paintPlayer(pen, team, weapon))),
  ),
  fallen: TEAM_COLOURS.map((_, team) => paint(0.75, 0.75, (pen) => paintFallen(pen, team))),
  grenades: each(GRENADES, (kind) => paint(0.5, 0.5, (pen) => paintGrenade(pen, kind))),
  items: each([...WEAPON_NAMES, "bomb"], (name) => paint(1, 1, (pen) => paintItem(pen, name))),
  shapes: each(Object.keys(SHAPES) as ShapeName[], paintShape),
  /** The digits, and the sites' letters. */
  characters: each(Array.from("0123456789AB"), paintCharacter),
};

export const atlas: Texture = textureOf(pen, 1);
