import { Container, Mesh, MeshGeometry, RenderTexture, Sprite, type Texture, type WebGLRenderer } from "pixi.js";
import { distance, type Point } from "../../protocol/math/point";
import { newPen } from "./art/pen";
import { paintSoftDot } from "./art/shapes";
import type { Camera } from "./camera";
import { sightOutline } from "./outline";
import type { Outlook } from "./outlook";
import { textureOf } from "./textures";

/** The dark is drawn small and stretched, which costs little and softens it further. */
const PIXELS_PER_METRE = 10;
/** Red, green and blue, each already multiplied by the last: how much of the picture it hides. */
const SHADE = [0.033, 0.054, 0.13, 0.69];
/** Light fades out over this distance past the outline, so that the face of a wall shows too. */
const SOFT_METRES = 0.8;
/** Enough for an outline of 500 corners, which is three times what the maps give. */
const MAX_VERTICES = 6000;
/** Where the soft dot's texture is opaque. */
const CORE = 0.5;
const DOT_PX = 64;
/**
 * The dark is a fifth of a frame's script. A processor on which it would take more than this share of the time draws
 * it less often, down to every second frame at 60. Who is shown does not depend on it.
 */
const TIME_SHARE = 0.025;
const MAX_AGE_MS = 25;
const COST_GAIN = 0.05;
/** It reaches this far beyond the screen, for the camera to move in until the next drawing. */
const RIM_METRES = 0.5;

function softDot(): Texture {
  const pen = newPen(2 * DOT_PX, 2 * DOT_PX);
  pen.setTransform(DOT_PX, 0, 0, DOT_PX, DOT_PX, DOT_PX);
  paintSoftDot(pen);
  return textureOf(pen, DOT_PX, false);
}

/** How far the light reaches past a side of the outline. */
function outFrom(from: Point, to: Point): Point {
  const scale = SOFT_METRES / (distance(from, to) || Infinity);
  return { x: (to.y - from.y) * scale, y: (from.x - to.x) * scale };
}

/** The dark over everything that is out of sight. It is filled, and the light is then rubbed out of it. */
export class Shadow {
  readonly #dark = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  readonly root = new Sprite({ texture: this.#dark, scale: 1 / PIXELS_PER_METRE });
  readonly #positions = new Float32Array(2 * MAX_VERTICES);
  readonly #uvs = new Float32Array(2 * MAX_VERTICES);
  readonly #geometry = new MeshGeometry({
    positions: this.#positions,
    uvs: this.#uvs,
    indices: Uint32Array.from({ length: MAX_VERTICES }, (_, index) => index),
  });
  readonly #stage = new Container();
  readonly #light = this.#stage.addChild(
    new Mesh({
      geometry: this.#geometry,
      texture: softDot(),
      blendMode: "erase",
      scale: PIXELS_PER_METRE,
    }),
  );
  #used = 0;
  /** Where the camera was for the last drawing, when that began, and how long one takes. */
  #drawn = { x: NaN, y: NaN, atMs: 0 };
  #costMs = 0;

  /** With no eye, all is dark. */
  update(renderer: WebGLRenderer, camera: Camera, { eye, frame, smokes }: Outlook): void {
    const width = Math.ceil((camera.widthMetres + 2 * RIM_METRES) * PIXELS_PER_METRE) + 2;
    const height = Math.ceil((camera.heightMetres + 2 * RIM_METRES) * PIXELS_PER_METRE) + 2;
    const fits = this.#dark.width === width && this.#dark.height === height;
    const nowMs = performance.now();
    const isFresh = nowMs - this.#drawn.atMs < Math.min(MAX_AGE_MS, this.#costMs / TIME_SHARE);
    if (fits && isFresh && distance(camera, this.#drawn) < RIM_METRES) return;
    if (!fits) this.#dark.resize(width, height);
    // Whole pixels of the world, or the edges would crawl as the camera moves.
    const left = Math.floor((camera.x - camera.widthMetres / 2 - RIM_METRES) * PIXELS_PER_METRE);
    const top = Math.floor((camera.y - camera.heightMetres / 2 - RIM_METRES) * PIXELS_PER_METRE);
    this.root.position.set(left / PIXELS_PER_METRE, top / PIXELS_PER_METRE);
    this.#light.position.set(-left, -top);
    const { x, y } = eye ?? camera;
    this.#shape({ x, y }, eye ? sightOutline(frame.world, eye, smokes) : []);
    renderer.render({ container: this.#stage, target: this.#dark, clearColor: SHADE });
    this.#drawn = { x: camera.x, y: camera.y, atMs: nowMs };
    this.#costMs += (performance.now() - nowMs - this.#costMs) * COST_GAIN;
  }

  /** For each side of the outline: a lit triangle from the eye, a band that fades outwards, and a joint to the next. */
  #shape(eye: Point, outline: readonly Point[]): void {
    this.#used = 0;
    for (let index = 0; index < outline.length; index++) {
      const from = outline[index];
      const to = outline[(index + 1) % outline.length];
      const out = outFrom(from, to);
      const nextOut = outFrom(to, outline[(index + 2) % outline.length]);
      this.#vertex(eye);
      this.#vertex(from);
      this.#vertex(to);
      this.#band(from, out, to, out);
      this.#vertex(from);
      this.#vertex(to);
      this.#vertex(to, out);
      if (out.x * nextOut.y - out.y * nextOut.x > 0.001) this.#band(to, out, to, nextOut);
    }
    // Pixi takes a count of 0 to mean all.
    while (this.#used < 3) this.#vertex(eye);
    this.#geometry.indexCount = this.#used;
    for (const name of ["aPosition", "aUV"]) this.#geometry.getBuffer(name).update(8 * this.#used);
  }

  #band(from: Point, fromOut: Point, to: Point, toOut: Point): void {
    this.#vertex(from);
    this.#vertex(from, fromOut);
    this.#vertex(to, toOut);
  }

  /** Fully lit at the point, or dark at `out` from it. */
  #vertex({ x, y }: Point, out?: Point): void {
    if (this.#used === MAX_VERTICES) return;
    const positions = this.#positions;
    const uvs = this.#uvs;
    const at = 2 * this.#used++;
    positions[at] = x + (out?.x ?? 0);
    positions[at + 1] = y + (out?.y ?? 0);
    uvs[at] = out ? 1 : CORE;
    uvs[at + 1] = CORE;
  }
}
