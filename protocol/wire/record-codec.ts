// A packed record on the wire: whole, or as its changes.
import { WireError, type BitReader, type BitWriter } from "./bits";
import type { Field, Quantum } from "./field";
import type { Packed, Shape } from "./record";
import { decodeText, encodeText } from "./text";

/** A change to a field of up to this many bits is written whole; to a wider one, as a difference. */
const NARROW_BITS = 6;
const DIFFERENCE_ORDER = 2;

/** A difference between two angles, in steps, taken the short way round. */
export function shortTurn({ bits }: Field, steps: number): number {
  return (steps << (32 - bits)) >> (32 - bits);
}

export function checkSteps(declared: Field, steps: number): number {
  if (steps < declared.min || steps > declared.max) throw new WireError("a value is out of its range");
  return steps;
}

export function writeValue(writer: BitWriter, declared: Field, quantum: Quantum): void {
  if (typeof quantum === "number") return writer.bits(quantum - declared.min, declared.bits);
  const bytes = encodeText(quantum);
  writer.bits(bytes.length, declared.bits);
  writer.bytes(bytes);
}

export function readSteps(reader: BitReader, declared: Field): number {
  return checkSteps(declared, reader.bits(declared.bits) + declared.min);
}

function readValue(reader: BitReader, declared: Field): Quantum {
  const steps = readSteps(reader, declared);
  return declared.kind === "text" ? decodeText(reader.bytes(steps)) : steps;
}

export function writeRecord(writer: BitWriter, { fields }: Shape, packed: Packed): void {
  for (let i = 0; i < fields.length; i++) writeValue(writer, fields[i], packed[i]);
}

export function readRecord(reader: BitReader, { fields }: Shape): Packed {
  return fields.map((declared) => readValue(reader, declared));
}

/** Each changed field as a set bit, the count of fields skipped and the value; then a clear bit. */
export function writeChanges(writer: BitWriter, { fields }: Shape, baseline: Packed, packed: Packed): void {
  for (let i = 0, next = 0; packed !== baseline && i < fields.length; i++) {
    const now = packed[i];
    const was = baseline[i];
    if (now === was) continue;
    writer.flag(true);
    writer.unsigned(i - next, 1);
    next = i + 1;
    const declared = fields[i];
    if (typeof now === "string" || typeof was === "string" || declared.bits <= NARROW_BITS)
      writeValue(writer, declared, now);
    else writer.signed(declared.kind === "angle" ? shortTurn(declared, now - was) : now - was, DIFFERENCE_ORDER);
  }
  writer.flag(false);
}

export function readChanges(reader: BitReader, { fields }: Shape, baseline: Packed): Packed {
  let packed: Quantum[] | undefined;
  for (let i = 0; reader.flag(); i++) {
    i += reader.unsigned(1);
    if (i >= fields.length) throw new WireError("a change names no field");
    packed ??= baseline.slice();
    const declared = fields[i];
    const was = baseline[i];
    if (typeof was === "string" || declared.bits <= NARROW_BITS) packed[i] = readValue(reader, declared);
    else {
      const steps = was + reader.signed(DIFFERENCE_ORDER);
      packed[i] = declared.kind === "angle" ? steps & declared.max : checkSteps(declared, steps);
    }
  }
  return packed ?? baseline;
}
