// A chunk of events, each with its tick and the seat that it was for.
import { BitReader, BitWriter, WireError } from "../wire/bits";
import type { PackedEvent } from "../wire/events";
import type { Layout } from "../wire/layout";
import { readRecord, writeRecord } from "../wire/record-codec";
import { MAX_EVENTS_PER_FRAME } from "./format";

export interface Happening<Event = PackedEvent> {
  readonly tick: number;
  /** The seat that alone was told, or 0. */
  readonly to: number;
  readonly event: Event;
}

const FIRST_TICK_ORDER = 12;
const writer = new BitWriter();

/** Codes one or more, in order of tick. None is put before `fromTick`. */
export function writeHappenings(layout: Layout, happenings: readonly Happening[], fromTick: number): Uint8Array {
  let last = Math.max(fromTick, happenings[0].tick);
  writer.unsigned(last, FIRST_TICK_ORDER);
  happenings.forEach(({ tick, to, event }, index) => {
    writer.unsigned(Math.max(0, tick - last));
    last = Math.max(last, tick);
    writer.unsigned(to);
    writer.unsigned(event.type, 1);
    writeRecord(writer, layout.events[event.type].shape, event.fields);
    writer.flag(index < happenings.length - 1);
  });
  return writer.finish();
}

export function readHappenings(layout: Layout, body: Uint8Array): Happening[] {
  const reader = new BitReader(body);
  const happenings: Happening[] = [];
  let tick = reader.unsigned(FIRST_TICK_ORDER);
  do {
    tick += reader.unsigned();
    const to = reader.unsigned();
    const type = reader.unsigned(1);
    if (type >= layout.events.length) throw new WireError("no such event");
    const event = { type, fields: readRecord(reader, layout.events[type].shape) };
    if (happenings.push({ tick, to, event }) > MAX_EVENTS_PER_FRAME) throw new WireError("too many events");
  } while (reader.flag());
  reader.finish();
  return happenings;
}
