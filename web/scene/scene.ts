// Despite its name, this makes Pixi work without `eval`, which the page's security policy forbids.
import "pixi.js/unsafe-eval";
import { Container, WebGLRenderer } from "pixi.js";
import type { Point } from "../../protocol/math/point";
import { sightCentre } from "../../game/shared/vision";
import { NIGHT } from "./art/palette";
import { Camera } from "./camera";
import { Cast } from "./cast";
import type { Cue } from "./cues";
import { Effects } from "./effects";
import { Ground } from "./ground";
import { Guides } from "./guides";
import { sightOutline } from "./outline";
import type { Outlook } from "./outlook";
import { Quality } from "./quality";
import { Shadow } from "./shadow";

export interface Aids {
  /** How far a throw would go, while the player is aiming. */
  readonly reach: number | undefined;
  readonly ghosts: readonly Point[];
}

/** The picture of the match. */
export class Scene {
  readonly camera = new Camera();
  readonly quality = new Quality(devicePixelRatio);
  readonly #stage = new Container();
  readonly #world = this.#stage.addChild(new Container());
  readonly #ground = new Ground();
  readonly #shadow = new Shadow();
  readonly #cast = new Cast();
  readonly #guides = new Guides();
  readonly #effects = new Effects(this.camera);

  private constructor(private readonly renderer: WebGLRenderer) {
    const { stains, sparks, marks } = this.#effects;
    this.#world.addChild(
      this.#ground.root,
      stains.root,
      this.#shadow.root,
      this.#guides.root,
      this.#cast.root,
      sparks.root,
      marks.root,
    );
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

  draw(outlook: Outlook, cues: readonly Cue[], aids: Aids, elapsedMs: number): void {
    const { camera, renderer } = this;
    const { eye, smokes, frame } = outlook;
    this.#fit(elapsedMs);

    const { width, height } = frame.world.grid;
    camera.follow(eye ? sightCentre(eye) : { x: width / 2, y: height / 2 }, elapsedMs);
    this.#world.scale.set(camera.pixelsPerMetre);
    this.#world.position.set(
      camera.widthPx / 2 - camera.x * camera.pixelsPerMetre,
      camera.heightPx / 2 - camera.y * camera.pixelsPerMetre,
    );
    this.#cast.update(outlook, cues, elapsedMs, camera);
    this.#ground.update(outlook.scenery, camera, renderer.resolution);

    this.#guides.update(frame.world, frame.self, aids.reach, aids.ghosts);
    this.#effects.update(cues, eye ?? { x: camera.x, y: camera.y, rotation: 0 }, elapsedMs);
    if (renderer.context.isLost) return;
    this.#shadow.update(renderer, camera, eye ?? camera, eye ? sightOutline(frame.world, eye, smokes) : []);
    renderer.render(this.#stage);
  }

  #fit(elapsedMs: number): void {
    const { camera, renderer, quality } = this;
    quality.observe(elapsedMs);
    this.#effects.density = quality.resolution < Math.min(1.5, devicePixelRatio) ? 0.5 : 1;
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    if (camera.widthPx === width && camera.heightPx === height && renderer.resolution === quality.resolution) return;
    camera.widthPx = width;
    camera.heightPx = height;
    renderer.resize(width, height, quality.resolution);
  }
}
