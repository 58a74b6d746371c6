import { clamp } from "../../protocol/math/scalar";
import { TAU } from "../../protocol/math/trig";
import type { KnownPlayer } from "../../game/shared/schema";
import { SMOKE_RADIUS } from "../../game/shared/vision";
import type { ShooterEntity } from "../types";
import { TEAM_TINTS } from "./art/palette";
import { pictures } from "./atlas";
import type { Camera } from "./camera";
import type { Cue } from "./cues";
import { Figure } from "./figure";
import { Labels } from "./labels";
import type { Outlook } from "./outlook";
import { WHITE, type Stamps } from "./stamps";

type OfType<Type> = Extract<ShooterEntity, { type: Type }>;

const { dot, glow, puff } = pictures.shapes;
const SMOKE_PUFFS = 9;
const SMOKE_BLOOM_MS = 250;
const SMOKE_FADE_TICKS = 30;
const ITEM_TILT = -0.35;
/** From further out than in play, each player stands on a disc of this radius, or they would be lost among the crates. */
const BEACON_PX = 9;

/** Draws the entities that may be shown. */
export class Cast {
  readonly labels = new Labels();
  readonly #figures = new WeakMap<ShooterEntity, Figure>();
  /** How far each grenade has spun, and each cloud has bloomed. */
  readonly #progress = new WeakMap<ShooterEntity, number>();

  constructor(
    private readonly stamps: Stamps,
    private readonly camera: Camera,
  ) {}

  draw(outlook: Outlook, cues: readonly Cue[], elapsedMs: number): void {
    const { stamps, camera } = this;
    for (const cue of cues) if (cue.type === "fire") this.#figures.get(cue.by)?.kick();
    const cast: ShooterEntity[] = [];
    for (const entity of outlook.shown)
      if (camera.covers(entity, entity.type === "smoke" ? SMOKE_RADIUS : 2)) cast.push(entity);

    // From the floor up.
    for (const entity of cast)
      if (entity.type === "player" && !entity.alive) stamps.put(pictures.fallen[entity.team], entity.x, entity.y);
    for (const entity of cast) if (entity.type === "item" || entity.type === "bomb") this.#item(entity, outlook.time);
    for (const entity of cast)
      if (entity.type === "player" && entity.alive && entity !== outlook.eye) this.#player(entity, outlook, elapsedMs);
    if (outlook.eye?.alive) this.#player(outlook.eye, outlook, elapsedMs);
    for (const entity of cast) if (entity.type === "grenade") this.#grenade(entity, elapsedMs);
    for (const entity of cast) if (entity.type === "smoke") this.#smoke(entity, outlook, elapsedMs);
    this.labels.finish();
  }

  #player(player: KnownPlayer, outlook: Outlook, elapsedMs: number): void {
    let figure = this.#figures.get(player);
    if (!figure) this.#figures.set(player, (figure = new Figure()));
    const isEye = player === outlook.eye;
    const { pixelsPerMetre, playPixelsPerMetre } = this.camera;
    if (pixelsPerMetre < Math.min(playPixelsPerMetre, 1.5 * BEACON_PX)) {
      const radius = BEACON_PX / pixelsPerMetre;
      this.stamps.put(dot, player.x, player.y, 0, radius, radius, TEAM_TINTS[player.team].main, 0.55);
    }
    figure.draw(this.stamps, player, isEye, elapsedMs);
    const seat = isEye ? undefined : outlook.seatOf(player.id);
    if (seat && !seat.bot) this.labels.put(player, seat.name, pixelsPerMetre);
  }

  #item(item: OfType<"item" | "bomb">, time: number): void {
    const isBomb = item.type === "bomb";
    const size = isBomb && item.planted ? 1.4 + 0.6 * Math.sin(time / 6) : 1;
    this.stamps.put(glow, item.x, item.y, 0, size, size, isBomb ? 0xff5a3c : WHITE, 0.5);
    this.stamps.put(pictures.items[isBomb ? "bomb" : item.weapon], item.x, item.y, ITEM_TILT);
  }

  #grenade(grenade: OfType<"grenade">, elapsedMs: number): void {
    const spin = (this.#progress.get(grenade) ?? 0) + (Math.hypot(grenade.vx, grenade.vy) * elapsedMs) / 600;
    this.#progress.set(grenade, spin);
    this.stamps.put(pictures.grenades[grenade.kind], grenade.x, grenade.y, spin);
  }

  #smoke(smoke: OfType<"smoke">, { eye, time }: Outlook, elapsedMs: number): void {
    const bloom = Math.min(1, (this.#progress.get(smoke) ?? 0.4) + elapsedMs / SMOKE_BLOOM_MS);
    this.#progress.set(smoke, bloom);
    // From inside, the cloud thins enough to show one's own avatar.
    const inside = eye !== undefined && Math.hypot(eye.x - smoke.x, eye.y - smoke.y) < SMOKE_RADIUS;
    const alpha = clamp((smoke.endTick - time) / SMOKE_FADE_TICKS, 0.2, inside ? 0.4 : 1);
    const turn = time / 700;
    for (let i = 0; i <= SMOKE_PUFFS; i++) {
      const metres = i < SMOKE_PUFFS ? bloom * SMOKE_RADIUS * 0.6 : 0;
      const angle = turn + (i * TAU) / SMOKE_PUFFS;
      const size = bloom * SMOKE_RADIUS * (metres ? 0.5 : 0.62);
      const [x, y] = [smoke.x + Math.cos(angle) * metres, smoke.y + Math.sin(angle) * metres];
      this.stamps.put(puff, x, y, turn, size, size, i & 1 ? 0xc9d0dd : 0xdde2ec, alpha);
    }
  }
}
