import { BitReader, BitWriter, WireError } from "./bits";
import type { Layout } from "./layout";
import { pack, unpack, type Loose, type Packed } from "./record";
import { readRecord, writeRecord } from "./record-codec";

export type AnyEvent = { type: string } & Loose;

export interface PackedEvent {
  readonly type: number;
  readonly fields: Packed;
}

const writer = new BitWriter();

export function packEvent(layout: Layout, event: AnyEvent): PackedEvent {
  const type = layout.events.findIndex(({ name }) => name === event.type);
  if (type < 0) throw new TypeError(`"${event.type}" is not an event of the schema`);
  return { type, fields: pack(layout.events[type].shape, event) };
}

export function unpackEvent(layout: Layout, { type, fields }: PackedEvent): AnyEvent {
  const { name, shape } = layout.events[type];
  return { type: name, ...unpack(shape, fields) };
}

/** Codes one or more events. */
export function writeEvents(layout: Layout, events: readonly PackedEvent[]): Uint8Array {
  events.forEach(({ type, fields }, i) => {
    writer.unsigned(type, 1);
    writeRecord(writer, layout.events[type].shape, fields);
    writer.flag(i < events.length - 1);
  });
  return writer.finish();
}

export function readEvents(layout: Layout, body: Uint8Array): AnyEvent[] {
  const reader = new BitReader(body);
  const events: AnyEvent[] = [];
  do {
    const type = reader.unsigned(1);
    if (type >= layout.events.length) throw new WireError("no such event");
    events.push(unpackEvent(layout, { type, fields: readRecord(reader, layout.events[type].shape) }));
  } while (reader.flag());
  reader.finish();
  return events;
}
