import { CanvasSource, Texture } from "pixi.js";
import type { Pen } from "./art/pen";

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
