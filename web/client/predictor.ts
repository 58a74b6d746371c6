import type { StepOutput } from "../../protocol/game";
import { Recent } from "../../protocol/math/recent";
import { lerp } from "../../protocol/math/scalar";
import { turnBetween } from "../../protocol/math/trig";
import type { Stepper } from "../../protocol/stepper";
import { OWNER } from "../../protocol/wire/layout";
import type { Loose } from "../../protocol/wire/record";
import {
  createEntity,
  isSameEntity,
  originOf,
  packRow,
  unpackRow,
  type AnyEntity,
  type Row,
} from "../../protocol/wire/row";
import type { Schema } from "../../protocol/wire/schema";
import type { Snapshot } from "../../protocol/wire/snapshot";
import { Smoother, type Place } from "./smoother";

/** Something that is predicted: the seat's avatar, or an entity of a predicted type. */
export interface Guess {
  /** Stays the same when the room's entity takes over from one that the client spawned. */
  readonly key: string;
  readonly entity: AnyEntity;
  smoother: Smoother;
}

interface Pending {
  readonly number: number;
  readonly input: Loose;
  /** The avatar as it was predicted to be after it. */
  result: AnyEntity | undefined;
}

/** Three seconds at 60 ticks. With more unanswered, no more commands are made. */
const MAX_PENDING = 180;
const SILENT: StepOutput<Schema, unknown> = { spawn: () => undefined, effect: () => undefined };

/** `b` was packed with `a` as its previous row, so equal fields are one array. */
function isSameRow(a: Row, b: Row): boolean {
  const samePose = a.x === b.x && a.y === b.y && a.vx === b.vx && a.vy === b.vy && a.rotation === b.rotation;
  return samePose && a.fields === b.fields && isSameEntity(a, b);
}

/** Runs commands ahead of the room, and on each snapshot runs them again from the room's state. */
export class Predictor {
  self: Guess | undefined;
  things: Guess[] = [];
  /** The number of the newest command. */
  number = 0;
  #pending: Pending[] = [];
  #world: unknown;
  /** The room's tick less the number of the command that it ran. It rises for a moment in a stall. */
  readonly #tickGaps = new Recent(30);

  constructor(
    private readonly stepper: Stepper,
    private readonly seatId: number,
  ) {}

  get canRun(): boolean {
    return this.#pending.length < MAX_PENDING;
  }

  get #guesses(): Guess[] {
    return this.self ? [this.self, ...this.things] : this.things;
  }

  /** Runs a new command, and returns its effects. A replay of it has none. */
  run(input: Loose): unknown[] {
    const command: Pending = { number: ++this.number, input, result: undefined };
    const effects: unknown[] = [];
    this.#pending.push(command);
    this.#step(command, true, (effect) => effects.push(effect));
    return effects;
  }

  /** Takes the room's state, and replays the commands that it has not run. Returns whether that was a correction. */
  reconcile(snapshot: Snapshot, world: unknown): boolean {
    const { layout } = this.stepper;
    const before = this.#guesses;
    const expected = this.#pending.find(({ number }) => number === snapshot.command)?.result;
    this.#pending = this.#pending.filter(({ number }) => number > snapshot.command);
    if (snapshot.command > 0) this.#tickGaps.add(snapshot.tick - snapshot.command);
    const rows = snapshot.rows.filter(
      ({ id, type }) => id === this.seatId || this.stepper.isPredicted(layout.entities[type].name),
    );
    // The usual case: there is only the avatar, and the room agrees about it. A replay would change nothing.
    const onlyAvatar = rows.length === 1 && this.things.length === 0 && world === this.#world;
    if (onlyAvatar && expected && isSameRow(rows[0], packRow(layout, expected, OWNER, rows[0]))) return false;

    this.#world = world;
    this.self = undefined;
    this.things = [];
    for (const row of rows) {
      const key = row.origin ? `spawn ${row.origin}` : `${row.id} ${row.type} ${row.life}`;
      const guess = { key, entity: unpackRow(layout, row), smoother: new Smoother() };
      const heldTicks = Math.min(snapshot.tick - (row.heldSince ?? snapshot.tick), MAX_PENDING);
      for (let tick = 0; tick < heldTicks; tick++) this.stepper.stepEntity(guess.entity, world);
      if (row.id === this.seatId) this.self = guess;
      else this.things.push(guess);
    }

    const actual = this.self?.entity;
    const corrected =
      !!actual && expected?.life === actual.life && (expected.x !== actual.x || expected.y !== actual.y);
    this.#replay(snapshot);
    for (const guess of this.#guesses) {
      const was = before.find(({ key }) => key === guess.key);
      if (!was) continue;
      guess.smoother = was.smoother;
      guess.smoother.absorb(was.entity, guess.entity);
    }
    return corrected;
  }

  /** Where each guess is drawn: `fraction` of the way through the coming tick, so that a press shows on the next frame. */
  draw(input: Loose, fraction: number, smooth: boolean): [Guess, Place][] {
    const { stepper } = this;
    const guesses = this.#guesses;
    const nexts = guesses.map((guess) => {
      const next = { ...guess.entity };
      // Nothing goes on from this tick, so the avatar need not be rounded.
      if (guess === this.self) stepper.game.step(next, input, this.#world, SILENT);
      else stepper.stepEntity(next, this.#world);
      return next;
    });
    stepper.interact(nexts, this.#world);
    return guesses.map((guess, index) => {
      const { entity, smoother } = guess;
      const next = nexts[index];
      if (!smooth) smoother.clear();
      const x = lerp(entity.x, next.x, fraction) + smoother.x;
      const y = lerp(entity.y, next.y, fraction) + smoother.y;
      const rotation = entity.rotation + turnBetween(entity.rotation, next.rotation) * fraction + smoother.rotation;
      return [guess, { x, y, rotation }];
    });
  }

  fade(elapsedMs: number): void {
    for (const { smoother } of this.#guesses) smoother.fade(elapsedMs);
  }

  #replay({ tick, command }: Snapshot): void {
    // Things flew on while the room waited for commands, so they are that many steps nearer to the present already.
    const waits = command > 0 && !this.stepper.avatarsCoast;
    const waitedTicks = waits ? tick - command - this.#tickGaps.quantile(0) : 0;
    this.#pending.forEach((pending, index) => this.#step(pending, index >= waitedTicks, () => undefined));
  }

  #step(command: Pending, moveThings: boolean, effect: (effect: unknown) => void): void {
    const { stepper } = this;
    const avatar = this.self?.entity;
    let spawned = 0;
    const spawn = (type: string, start: object): void => {
      const origin = originOf(command.number, spawned++);
      if (!stepper.isPredicted(type)) return;
      this.things.push({
        key: `spawn ${origin}`,
        entity: createEntity(stepper.layout, -origin, type, 0, start),
        smoother: new Smoother(),
      });
    };
    if (avatar) stepper.stepAvatar(avatar, command.input, this.#world, { spawn, effect });
    for (const { entity } of this.things) if (moveThings || entity.id < 0) stepper.stepEntity(entity, this.#world);
    const entities = this.#guesses.map(({ entity }) => entity);
    if (moveThings) stepper.interact(entities, this.#world);
    command.result = avatar && { ...avatar };
  }
}
