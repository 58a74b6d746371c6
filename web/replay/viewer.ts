import { distance, type Point } from "../../protocol/math/point";
import { soundCue } from "../audio/sounds";
import { Speaker } from "../audio/speaker";
import { inspect, type Inspection } from "../inspect";
import { element } from "../kit/dom";
import { keepAwake } from "../kit/screen";
import type { Framing } from "../scene/camera";
import { Cues } from "../scene/cues";
import type { Outlook } from "../scene/outlook";
import type { Scene } from "../scene/scene";
import { Gauges } from "../ui/gauges";
import { Panel } from "../ui/panel";
import { settings } from "../ui/settings";
import { Captions } from "./captions";
import { Deck, type Views } from "./deck";
import type { Film, Picture } from "./film";
import { FreeCamera } from "./free-camera";
import { listenForGestures } from "./gestures";
import { fileNameOf, writeLink, type ReplayLink } from "./link";
import { Playback } from "./playback";
import { toolbar } from "./toolbar";
import { outlookOn } from "./vantage";
import { viewSheet } from "./view-sheet";
import { replayWords } from "./words";
import "../ui/styles/hud.css";
import "./viewer.css";

/** `tick` and `entities` are as last drawn. */
export interface ReplayInspection extends Inspection {
  replay: { firstTick: number; lastTick: number; playing: boolean; speed: number; seat: number; camera: Framing };
}

const MAX_FRAME_MS = 200;
/** After a jump, things that grow or fade are moved on by this much, so that they look as if they had been there. */
const SETTLE_MS = 300;
/** The last effects play out for this long after the end. */
const AFTERGLOW_MS = 1000;
/** While nothing moves and nobody touches anything for this long, the picture is drawn only this often. */
const IDLE_MS = 1000;
/** Any faster, and sounds are only noise. */
const MAX_HEARD_SPEED = 2;
const TAP_REACH_PX = 32;
const HINT_MS = 6000;
const WAKING_EVENTS = ["pointerdown", "pointermove", "pointerup", "click", "wheel", "keydown", "resize"];

/** Plays one recording on the game's own scene. */
export class Viewer implements Views {
  seatId: number;
  readonly #playback: Playback;
  readonly #freeCamera: FreeCamera;
  readonly #captions: Captions;
  readonly #deck: Deck;
  readonly #gauges = new Gauges(() => this.choose());
  readonly #panel = new Panel();
  readonly #speaker = new Speaker();
  #cues = new Cues();
  #picture: Picture;
  #outlook: Outlook;
  #lastNowMs = performance.now();
  #drawnAtMs = 0;
  #activeAtMs = performance.now();
  #overForMs = 0;

  constructor(
    private readonly film: Film,
    private readonly scene: Scene,
    canvas: HTMLCanvasElement,
    link: ReplayLink | undefined,
  ) {
    this.seatId = link?.seatId ?? 0;
    this.#playback = new Playback(film.recording);
    this.#freeCamera = new FreeCamera(scene.camera);
    this.#captions = new Captions(film);
    this.#deck = new Deck(this.#playback, film.kills, this);
    this.#picture = film.at(this.#playback.time);
    this.#outlook = outlookOn(this.#picture, this.seatId, []);
    scene.quality.setting = settings.quality;

    const surface = element("div.surface.watched", {}, canvas);
    document.body.append(surface, this.#overlay(link));
    listenForGestures(surface, { move: (...move) => this.#onMove(...move), tap: (pixel) => this.#onTap(pixel) });
    for (const type of WAKING_EVENTS) addEventListener(type, () => (this.#activeAtMs = performance.now()), true);
    addEventListener("keydown", ({ code }) => code === "Escape" && this.#panel.close());
    this.#captions.tell(replayWords[matchMedia("(pointer: coarse)").matches ? "touchHint" : "mouseHint"], HINT_MS);
    keepAwake();
    requestAnimationFrame(this.#onFrame);
  }

  watch(seatId: number): void {
    if (seatId === 0) this.#freeCamera.showAll();
    this.seatId = seatId;
    this.#panel.close();
    this.#captions.tell("");
  }

  choose(): void {
    this.#panel.open(() => viewSheet(this.#picture, this.seatId, (seatId) => this.watch(seatId)));
  }

  inspect(): ReplayInspection {
    const { firstTick, lastTick } = this.film.recording;
    const { isPlaying, isOver, speed } = this.#playback;
    const { x, y, pixelsPerMetre } = this.scene.camera;
    const entities = [...this.#outlook.shown].map((entity) => {
      const { id, type, x, y } = entity;
      return { id, type, ...(entity.type === "player" && { team: entity.team }), x, y };
    });
    const [playing, seat, camera] = [isPlaying && !isOver, this.seatId, { x, y, pixelsPerMetre }];
    const replay = { firstTick, lastTick, playing, speed, seat, camera };
    return { ...inspect(undefined), status: "playing", tick: Math.floor(this.#picture.time), entities, replay };
  }

  #overlay(link: ReplayLink | undefined): HTMLElement {
    const captions = this.#captions;
    const corners = toolbar(this.#speaker, {
      link: link && (() => writeLink({ ...link, seatId: this.seatId })),
      file: this.film.file,
      fileName: fileNameOf(this.#picture.world.name),
      tell: (text) => captions.tell(text),
    });
    const { score, vitals, veils } = this.#gauges;
    const foot = element("div.foot", {}, captions.note, vitals, this.#deck.root);
    const safe = element("div.safe", {}, ...corners, score, captions.feed, captions.banner, foot);
    return element("div.hud.replay", {}, ...veils, safe, this.#panel.root);
  }

  #onMove(from: Point, to: Point, scale: number): void {
    if (this.#outlook.eye && this.seatId !== 0) this.#freeCamera.takeOver();
    this.seatId = 0;
    this.#freeCamera.move(from, to, scale);
    this.#captions.tell("");
  }

  #onTap(pixel: Point): void {
    const place = this.#freeCamera.placeAt(pixel);
    const reachMetres = Math.max(1, TAP_REACH_PX / this.scene.camera.pixelsPerMetre);
    const [nearest] = [...this.#outlook.shown]
      .filter((entity) => entity.type === "player" && entity.alive && distance(entity, place) <= reachMetres)
      .sort((a, b) => distance(a, place) - distance(b, place));
    if (nearest) this.watch(nearest.id);
  }

  readonly #onFrame = (nowMs: number): void => {
    requestAnimationFrame(this.#onFrame);
    const playback = this.#playback;
    const elapsedMs = Math.max(0, Math.min(MAX_FRAME_MS, nowMs - this.#lastNowMs));
    this.#lastNowMs = nowMs;
    const from = playback.advance(elapsedMs);
    this.#overForMs = playback.isOver ? this.#overForMs + elapsedMs : 0;
    const isMoving = from !== playback.time || (playback.isOver && this.#overForMs < AFTERGLOW_MS);
    if (isMoving) this.#activeAtMs = nowMs;
    if (nowMs - this.#activeAtMs > IDLE_MS && nowMs - this.#drawnAtMs < IDLE_MS) return;
    this.#drawnAtMs = nowMs;
    this.#draw(from, elapsedMs, from === undefined ? SETTLE_MS : isMoving ? elapsedMs * playback.speed : 0);
  };

  /** `from` is the time of the last frame, unless there has been a jump. */
  #draw(from: number | undefined, elapsedMs: number, playedMs: number): void {
    const { film, scene, seatId } = this;
    const { time, speed } = this.#playback;
    const picture = (this.#picture = film.at(time));
    const outlook = (this.#outlook = outlookOn(picture, seatId, film.between(from ?? time, time)));
    if (from === undefined) {
      this.#cues = new Cues();
      scene.clearEffects();
    }
    const taken = this.#cues.take(outlook, 1000 * this.#playback.secondsAt(time), 0);
    const cues = from === undefined ? [] : taken;
    const overview = outlook.eye ? undefined : () => this.#freeCamera.framing(picture.world);
    scene.draw(outlook, cues, { reach: undefined, ghosts: [], overview }, elapsedMs, playedMs);
    if (speed <= MAX_HEARD_SPEED) for (const cue of cues) soundCue(this.#speaker, cue, outlook.eye ?? scene.camera);

    this.#gauges.update(outlook);
    this.#captions.update(outlook, seatId);
    this.#deck.update(outlook.seatOf(seatId));
    this.#panel.refresh();
  }
}
