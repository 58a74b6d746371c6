import { distance, type Point } from "../../protocol/math/point";
import { TAU } from "../../protocol/math/trig";
import { WEAPONS } from "../../game/shared/weapons";
import { muzzleMetres } from "./art/figures";
import { INK_TINT, TEAM_TINTS } from "./art/palette";
import { pictures } from "./atlas";
import { prefersCalm, type Camera } from "./camera";
import type { Cue } from "./cues";
import { Particles, type Particle } from "./particles";
import type { Stamps } from "./stamps";

const { shapes } = pictures;
const MARK_METRES = { near: 3.4, middle: 6, far: 9.5 };
const MARK_COLOURS = { step: 0xffffff, shot: 0xffd45c, blast: 0xff8a4c, beep: 0xff5a3c };
const MARK_PAUSE_MS = 330;
const ORIGIN = { x: 0, y: 0 };

function along({ x, y }: Point, angle: number, metres: number): Point {
  return { x: x + Math.cos(angle) * metres, y: y + Math.sin(angle) * metres };
}

function around(spread: number): number {
  return (2 * Math.random() - 1) * spread;
}

/** Shows cues. */
export class Effects {
  /** On the floor, in the air, and over everything around the player's own position. */
  readonly #stains = new Particles(80);
  readonly #sparks = new Particles(240);
  readonly #marks = new Particles(32);
  /** The share of the debris that is made. */
  density = 1;
  #lastWound: { at: Point; atMs: number } | undefined;
  #nowMs = 0;
  /** There are only so many kinds, directions and distances. */
  readonly #markedUntilMs = new Map<string, number>();

  constructor(
    private readonly floor: Stamps,
    private readonly air: Stamps,
    private readonly camera: Camera,
  ) {}

  draw(cues: readonly Cue[], eye: Point & { rotation: number }, elapsedMs: number): void {
    this.#nowMs += elapsedMs;
    for (const cue of cues) {
      const place = "at" in cue ? cue.at : "by" in cue ? cue.by : eye;
      if (this.camera.covers(place, 2)) this.#show(cue, eye);
    }
    this.#stains.draw(this.floor, ORIGIN, elapsedMs);
    this.#sparks.draw(this.air, ORIGIN, elapsedMs);
    this.#marks.draw(this.air, eye, elapsedMs);
  }

  clear(): void {
    for (const layer of [this.#stains, this.#sparks, this.#marks]) layer.clear();
  }

  #show(cue: Cue, eye: Point & { rotation: number }): void {
    switch (cue.type) {
      case "fire":
        return this.#fire(cue);
      case "tracer": {
        const half = Math.max(0, cue.metres - 0.9) / 2;
        const at = along(cue.from, cue.angle, 0.9 + half);
        return this.#sparks.add({
          picture: shapes.streak,
          at,
          angle: cue.angle,
          size: half,
          thickness: 0.09,
          colour: 0xfff6c9,
          lifeMs: 110,
        });
      }
      case "impact":
        if (cue.flesh) this.#lastWound = { at: cue.at, atMs: this.#nowMs };
        else this.#sparks.add({ picture: shapes.puff, at: cue.at, size: 0.12, endSize: 0.36, alpha: 0.7, lifeMs: 320 });
        return this.#burst(4, cue.angle + (cue.flesh ? 0 : Math.PI), 0.9, {
          at: cue.at,
          colour: cue.flesh ? 0xe23c34 : 0xffe08a,
          metres: 0.9,
        });
      case "step":
        return this.#stains.add({
          picture: shapes.puff,
          at: cue.at,
          size: 0.15,
          endSize: 0.4,
          alpha: 0.35,
          lifeMs: 450,
        });
      case "fall":
        this.#sparks.add({ picture: shapes.ring, at: cue.at, size: 0.4, endSize: 1.5, lifeMs: 300 });
        return this.#burst(14, 0, Math.PI, {
          at: cue.at,
          colour: TEAM_TINTS[cue.team].main,
          metres: 2,
          size: 0.13,
          lifeMs: 600,
        });
      case "sound": {
        // A burst from one place is one mark, and not a pile of them.
        const key = `${cue.kind} ${cue.direction} ${cue.distance}`;
        if (this.#nowMs < (this.#markedUntilMs.get(key) ?? 0)) return;
        this.#markedUntilMs.set(key, this.#nowMs + MARK_PAUSE_MS);
        const at = along(ORIGIN, cue.direction, MARK_METRES[cue.distance]);
        const picture = cue.kind === "step" ? shapes.prints : shapes.waves;
        return this.#marks.add({
          picture,
          at,
          angle: cue.direction + Math.PI,
          size: 0.5,
          colour: MARK_COLOURS[cue.kind],
          alpha: 0.9,
          metres: 0.3,
          lifeMs: 650,
        });
      }
      case "hurt":
        this.camera.shake(0.14);
        return this.#marks.add({
          picture: shapes.wedge,
          at: along(ORIGIN, cue.direction, 1.9),
          angle: cue.direction,
          size: 1.2,
          colour: 0xff3b30,
          lifeMs: 750,
        });
      case "hit":
        return this.#hit(cue.damage, cue.fatal, eye);
      case "blast":
        return this.#blast(cue, eye);
      case "handle":
    }
  }

  #fire({ by, weapon, own }: Extract<Cue, { type: "fire" }>): void {
    const { rotation: angle } = by;
    if (weapon === "knife")
      return this.#sparks.add({
        picture: shapes.wedge,
        at: along(by, angle, 1),
        angle,
        size: 0.8,
        metres: 0.4,
        lifeMs: 160,
      });
    const size = WEAPONS[weapon].cooldownTicks > 20 ? 0.7 : 0.45;
    const at = along(by, angle, muzzleMetres(weapon) + size);
    if (!prefersCalm())
      this.#sparks.add({ picture: shapes.glow, at, size: 3 * size, colour: 0xffc94d, alpha: 0.55, lifeMs: 70 });
    this.#sparks.add({ picture: shapes.flash, at, angle, size, colour: 0xfff2b0, lifeMs: 60 });
    this.#stains.add({
      picture: shapes.square,
      at: along(by, angle, 0.4),
      angle: around(2),
      heading: angle + 1.7 + around(0.4),
      metres: 1.1,
      size: 0.07,
      thickness: 0.035,
      colour: 0xf0c14b,
      lifeMs: 900,
    });
    if (own) this.camera.shake(size * 0.09);
  }

  /** At the wound if it was seen, and otherwise just ahead of the player, since a blind hit says no more. */
  #hit(damage: number, fatal: boolean, eye: Point & { rotation: number }): void {
    const at =
      this.#lastWound && this.#nowMs - this.#lastWound.atMs < 50 ? this.#lastWound.at : along(eye, eye.rotation, 2);
    const colour = fatal ? 0xff5a3c : 0xffffff;
    this.#sparks.add({
      picture: shapes.cross,
      at,
      size: fatal ? 0.95 : 0.6,
      endSize: fatal ? 0.7 : 0.45,
      colour,
      lifeMs: fatal ? 420 : 220,
    });
    const heading = -Math.PI / 2 + around(0.6);
    Array.from(String(damage), (digit, index) =>
      this.#sparks.add({
        picture: pictures.characters[digit],
        at: { x: at.x - 0.2 + index * 0.44, y: at.y - 0.8 },
        heading,
        metres: 1,
        size: 0.5,
        colour,
        lifeMs: 650,
      }),
    );
  }

  #blast(cue: Extract<Cue, { type: "blast" }>, eye: Point): void {
    if (cue.kind === "smoke") return;
    const radius = cue.kind === "bomb" ? 12 : cue.kind === "frag" ? WEAPONS.frag.rangeMetres : 3;
    const colour = cue.kind === "flash" ? 0xffffff : 0xffb347;
    this.#sparks.add({ picture: shapes.ring, at: cue, size: 0.5, endSize: radius, lifeMs: 320 });
    if (!prefersCalm())
      this.#sparks.add({ picture: shapes.glow, at: cue, size: radius, endSize: radius * 1.4, colour, lifeMs: 350 });
    if (cue.kind === "flash") return;
    this.#stains.add({ picture: shapes.glow, at: cue, size: radius / 2, colour: INK_TINT, alpha: 0.7, lifeMs: 9000 });
    for (let i = 0; i < 12; i++) {
      const puff = {
        picture: shapes.puff,
        at: cue,
        angle: (i * TAU) / 12 + around(0.3),
        size: radius / 9,
        endSize: radius / 4,
      };
      this.#sparks.add({
        ...puff,
        metres: radius * (i & 1 ? 0.6 : 0.3),
        colour: i & 1 ? 0x59607a : colour,
        lifeMs: i & 1 ? 800 : 480,
      });
    }
    this.#burst(16, 0, Math.PI, { at: cue, colour: 0xfff2b0, metres: radius, lifeMs: 450 });
    this.camera.shake(Math.max(0, 0.5 - distance(cue, eye) / (8 * radius)));
  }

  #burst(
    count: number,
    angle: number,
    spread: number,
    particle: Partial<Particle> & { at: Point; metres: number },
  ): void {
    for (let i = 0; i < count * this.density; i++) {
      const metres = particle.metres * (0.4 + 0.6 * Math.random());
      this.#sparks.add({
        picture: shapes.square,
        size: 0.07,
        lifeMs: 280,
        ...particle,
        metres,
        angle: angle + around(spread),
      });
    }
  }
}
