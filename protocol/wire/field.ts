import { clamp } from "../math/scalar";
import { TAU } from "../math/trig";
import { cutText } from "./text";

/** Who is sent a field: everyone who knows of its entity or seat, only the owner's team, or only the owner. */
export type Audience = "everyone" | "team" | "owner";

/** One declared value. It is plain data, so a schema can be hashed and handed to a Web Worker. */
export interface Field<Value = unknown, Readers extends Audience = Audience> {
  readonly kind: "number" | "angle" | "flag" | "choice" | "text";
  readonly audience: Readers;
  /** @internal The range, in steps. For text, in bytes. */
  readonly min: number;
  /** @internal */
  readonly max: number;
  readonly stepsPerUnit: number;
  /** @internal */
  readonly bits: number;
  /** @internal */
  readonly choices: readonly string[];
  /** Never set: it only carries the type. */
  readonly value?: Value;
}

export type Fields = Readonly<Record<string, Field>>;

/** A value as both ends hold it exactly: a whole number of steps, or text. */
export type Quantum = number | string;

/** Keeps the difference of any two values within what an exp-Golomb code holds. */
export const MAX_STEPS = 1 << 28;
export const MAX_TEXT_BYTES = 4096;

function declare<Value>(
  kind: Field["kind"],
  min: number,
  max: number,
  stepsPerUnit = 1,
  choices: readonly string[] = [],
): Field<Value, "everyone"> {
  if (!(stepsPerUnit > 0 && -MAX_STEPS <= min && min <= max && max <= MAX_STEPS)) {
    throw new RangeError(`A ${kind} field needs min <= max, within ±${MAX_STEPS} steps; got ${min} to ${max} steps`);
  }
  return { kind, audience: "everyone", min, max, stepsPerUnit, bits: 32 - Math.clz32(max - min), choices };
}

/** The kinds of value that a schema is made of. A value outside its range is clamped. */
export const field = {
  /** A whole number from `min` to `max`. */
  int: (min: number, max: number): Field<number, "everyone"> => declare("number", Math.ceil(min), Math.floor(max)),
  /** A fraction from `min` to `max`, rounded to 1 / `stepsPerUnit`. */
  real: (min: number, max: number, stepsPerUnit: number): Field<number, "everyone"> =>
    declare("number", Math.round(min * stepsPerUnit), Math.round(max * stepsPerUnit), stepsPerUnit),
  /** Radians in [0, 2π), in 2 to the power of `bits` steps. It wraps around. */
  angle: (bits: number): Field<number, "everyone"> =>
    declare("angle", 0, bits >= 1 && bits <= 24 ? (1 << bits) - 1 : NaN, (1 << bits) / TAU),
  flag: (): Field<boolean, "everyone"> => declare("flag", 0, 1),
  /** One of some names. The first is the default. */
  choice: <const Name extends string>(names: readonly Name[]): Field<Name, "everyone"> =>
    declare("choice", 0, names.length - 1, 1, names),
  /** Text, cut at a whole character to `maxBytes` of UTF-8 (at most 4,096). */
  text: (maxBytes: number): Field<string, "everyone"> =>
    declare("text", 0, maxBytes <= MAX_TEXT_BYTES ? maxBytes : NaN),
  /** Sends a field only to the owner's team. */
  team: <Value>(declared: Field<Value>): Field<Value, "team"> => ({ ...declared, audience: "team" }),
  /** Sends a field only to its owner. */
  owner: <Value>(declared: Field<Value>): Field<Value, "owner"> => ({ ...declared, audience: "owner" }),
};

/** Rounds a number into its field. NaN counts as zero. */
export function toSteps(declared: Field, value: number): number {
  const steps = Math.round(value * declared.stepsPerUnit) || 0;
  return declared.kind === "angle" ? steps & declared.max : clamp(steps, declared.min, declared.max) | 0;
}

/** A value that is missing or of the wrong type becomes the field's default: zero, false, empty or the first choice. */
export function toQuantum(declared: Field, value: unknown): Quantum {
  switch (declared.kind) {
    case "flag":
      return value ? 1 : 0;
    case "choice":
      return Math.max(0, declared.choices.indexOf(value as string));
    case "text":
      return typeof value === "string" ? cutText(value, declared.max) : "";
    default:
      return toSteps(declared, typeof value === "number" ? value : 0);
  }
}

export function fromQuantum(declared: Field, quantum: Quantum): unknown {
  if (typeof quantum === "string") return quantum;
  if (declared.kind === "flag") return quantum === 1;
  return declared.kind === "choice" ? declared.choices[quantum] : quantum / declared.stepsPerUnit;
}
