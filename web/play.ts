import type { Point } from "../protocol/math/point";
import { shooter } from "../game/shared/game";
import { soundCue } from "./audio/sounds";
import { Speaker } from "./audio/speaker";
import { Controls } from "./input/controls";
import { element } from "./kit/dom";
import { joinRoom } from "./kit/join";
import { keepAwake } from "./kit/screen";
import { Cues } from "./scene/cues";
import { Outlook } from "./scene/outlook";
import { Scene } from "./scene/scene";
import type { ShooterClient, ShooterFrame } from "./types";
import { Hud } from "./ui/hud";
import { showNotice } from "./ui/notice";
import { onSettings, settings } from "./ui/settings";
import { words } from "./ui/words";

/** A frame that comes later than this is drawn as if it had not, so that effects do not leap. */
const MAX_FRAME_MS = 200;

/** One room, from the controls round to the picture, once on every frame. */
export class Play {
  readonly hud: Hud;
  frame: ShooterFrame | undefined;
  readonly #controls: Controls;
  readonly #speaker = new Speaker();
  readonly #cues = new Cues();
  #outlook: Outlook | undefined;
  #lastNowMs = performance.now();

  private constructor(
    readonly client: ShooterClient,
    private readonly scene: Scene,
    surface: HTMLElement,
    code: string,
  ) {
    this.#controls = new Controls(surface);
    this.hud = new Hud(code, client, this.#controls, this.#speaker);
    document.body.append(surface, this.hud.root);
    onSettings(() => {
      this.#speaker.volume = settings.volume;
      this.#controls.touch.sticks.radiusPx = settings.stickRadiusPx;
      this.#controls.touch.leftHanded = settings.leftHanded;
      scene.quality.setting = settings.quality;
    });
    keepAwake();
    requestAnimationFrame(this.#onFrame);
  }

  /** Takes no seat where it could not draw. */
  static async start(code: string, name: string, setup: Record<string, string>): Promise<Play | undefined> {
    const canvas = element("canvas");
    const scene = await Scene.create(canvas);
    if (scene) return new Play(joinRoom(shooter, code, name, setup), scene, element("div.surface", {}, canvas), code);
    showNotice(words.noWebGl, words.noWebGlHelp, ["reload"]);
    return undefined;
  }

  readonly #onFrame = (nowMs: number): void => {
    // First, so that one frame's fault does not stop the next.
    requestAnimationFrame(this.#onFrame);
    const { client, scene, hud } = this;
    const elapsedMs = Math.max(0, Math.min(MAX_FRAME_MS, nowMs - this.#lastNowMs));
    this.#lastNowMs = nowMs;

    this.#controls.pad.poll();
    const situation = {
      self: this.frame?.self,
      enemies: this.#outlook?.enemies() ?? [],
      pixelsPerMetre: scene.camera.pixelsPerMetre,
      nowMs,
    };
    const intent = this.#controls.read(situation, !hud.blocksPlay);
    const frame = client.frame(nowMs, intent);
    hud.updateStatus(nowMs);
    if (!frame) return;

    this.frame = frame;
    const outlook = (this.#outlook = new Outlook(frame));
    const { roundTripMs, queueMs } = client.net;
    const cues = this.#cues.take(outlook, nowMs, roundTripMs + queueMs + client.layout.tickMs);
    scene.draw(
      outlook,
      cues,
      { reach: intent.aiming ? (intent.reach ?? 0) : undefined, ghosts: this.#ghosts(outlook) },
      elapsedMs,
    );
    if (outlook.eye) for (const cue of cues) soundCue(this.#speaker, cue, outlook.eye);
    hud.update(outlook, nowMs);
  };

  /** Only of what is in sight both as it is drawn and as the room had it, so that the lab shows nothing new. */
  #ghosts(outlook: Outlook): Point[] {
    if (!this.hud.lab.ghosts) return [];
    const shown = new Set([...outlook.shown].map(({ id }) => id));
    return this.client
      .roomEntities()
      .filter(
        (entity) =>
          shown.has(entity.id) && entity.type !== "item" && (outlook.isFriend(entity) || outlook.sees(entity)),
      );
  }
}
