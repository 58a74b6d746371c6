// Despite its name, this makes Pixi work without `eval`, which the page's security policy forbids.
import "pixi.js/unsafe-eval";
import { Container, Ticker, WebGLRenderer } from "pixi.js";
import type { Point } from "../../protocol/math/point";
import { sightCentre } from "../../game/shared/vision";
import { NIGHT } from "./art/palette";
import { pictures } from "./atlas";
import { Camera, type Framing } from "./camera";
import { Cast } from "./cast";
import type { Cue } from "./cues";
import { Effects } from "./effects";
import { Ground } from "./ground";
import { drawGuides } from "./guides";
import type { Outlook } from "./outlook";
import { Quality } from "./quality";
import { Shadow } from "./shadow";
import { Stamps, WHITE } from "./stamps";

/** Pixi tidies its caches on a ticker of its own, which need not wake the page a second time on every frame. */
const TIDY_MS = 5000;

export interface Aids {
  /** How far a throw would go, while the player is aiming. */
  readonly reach: number | undefined;
  readonly ghosts: readonly Point[];
  /** For an outlook that sees everything: where to look, once the camera knows the window's size. There is no shadow. */
  readonly overview?: () => Framing;
}

/** The picture of the match. */
export class Scene {
  readonly camera = new Camera();
  readonly quality = new Quality(devicePixelRatio);
  readonly #stage = new Container();
  readonly #world = this.#stage.addChild(new Container());
  readonly #ground = new Ground();
  readonly #shadow = new Shadow();
  /** Under the shadow, and over it. 64 players, their grenades and every particle come to about 1,700 stamps. */
  readonly #floor = new Stamps(128);
  readonly #air = new Stamps(2048);
  readonly #cast = new Cast(this.#air, this.camera);
  readonly #effects = new Effects(this.#floor, this.#air, this.camera);
  /** Read only when it changes, since reading it can force a layout. */
  #window = { width: innerWidth, height: innerHeight };

  private constructor(private readonly renderer: WebGLRenderer) {
    this.#world.addChild(
      this.#ground.root,
      this.#floor.root,
      this.#shadow.root,
      this.#air.root,
      this.#cast.labels.root,
    );
    addEventListener("resize", () => (this.#window = { width: innerWidth, height: innerHeight }));
    Ticker.system.stop();
    setInterval(() => Ticker.system.update(), TIDY_MS);
  }

  /** `undefined` where there is no WebGL. */
  static async create(canvas: HTMLCanvasElement): Promise<Scene | undefined> {
    const renderer = new WebGLRenderer();
    try {
      await renderer.init({ canvas, background: NIGHT, antialias: false, skipExtensionImports: true });
    } catch {
      return undefined;
    }
    return new Scene(renderer);
  }

  /** `playedMs` is how far the match has moved on, which in a recording need not be the time that has passed. */
  draw(outlook: Outlook, cues: readonly Cue[], aids: Aids, elapsedMs: number, playedMs = elapsedMs): void {
    const { camera, renderer } = this;
    const { eye, frame } = outlook;
    this.#fit(elapsedMs);

    const { width, height } = frame.world.grid;
    camera.follow(aids.overview?.() ?? (eye ? sightCentre(eye) : { x: width / 2, y: height / 2 }), elapsedMs);
    this.#world.scale.set(camera.pixelsPerMetre);
    this.#world.position.set(
      camera.widthPx / 2 - camera.x * camera.pixelsPerMetre,
      camera.heightPx / 2 - camera.y * camera.pixelsPerMetre,
    );
    this.#ground.update(outlook.scenery, camera, renderer.resolution);
    for (const { name, x, y } of outlook.scenery.sites)
      this.#floor.put(pictures.characters[name], x, y, 0, 1.4, 1.4, WHITE, 0.3);
    if (frame.self?.alive && aids.reach !== undefined) drawGuides(this.#air, frame.world, frame.self, aids.reach);
    for (const { x, y } of aids.ghosts) this.#air.put(pictures.shapes.ring, x, y, 0, 0.6, 0.6, 0x8dffc6, 0.95);
    this.#cast.draw(outlook, cues, playedMs);
    this.#effects.draw(cues, eye ?? { x: camera.x, y: camera.y, rotation: 0 }, playedMs);
    this.#floor.finish();
    this.#air.finish();
    if (renderer.context.isLost) return;
    this.#shadow.root.visible = !aids.overview;
    if (!aids.overview) this.#shadow.update(renderer, camera, outlook);
    renderer.render(this.#stage);
  }

  /** For a jump in time. */
  clearEffects(): void {
    this.#effects.clear();
  }

  #fit(elapsedMs: number): void {
    const { camera, renderer, quality } = this;
    quality.observe(elapsedMs);
    this.#effects.density = quality.resolution < Math.min(1.5, devicePixelRatio) ? 0.5 : 1;
    const [width, height] = [Math.max(1, this.#window.width), Math.max(1, this.#window.height)];
    if (camera.widthPx === width && camera.heightPx === height && renderer.resolution === quality.resolution) return;
    camera.widthPx = width;
    camera.heightPx = height;
    renderer.resize(width, height, quality.resolution);
  }
}
