// A file that grows in a room's storage. Whole parts are rows of their own, written once. The rest, its tail, rides in
// the checkpoint's row: so it costs no row, and after a restart the file ends exactly where the checkpoint does.
import type { Changes } from "./storage";

/** Two tails leave most of the smallest value, 128 KiB, to the checkpoint. */
const PART_BYTES = 24 * 1024;

export interface Reel {
  readonly name: string;
  readonly bytes: number;
  /** Missing once the reel is closed. */
  readonly tail?: Uint8Array;
}

function rowOf({ name }: Reel, part: number): string {
  return `reel.${name}.${part}`;
}

function rowCount({ bytes, tail }: Reel): number {
  return Math.ceil((bytes - (tail?.length ?? 0)) / PART_BYTES);
}

export function newReel(): Reel {
  return { name: crypto.randomUUID().replaceAll("-", "").slice(-12), bytes: 0, tail: new Uint8Array() };
}

export function isReel(value: unknown): value is Reel {
  const { name, bytes, tail } = (value ?? {}) as Partial<Reel>;
  return typeof name === "string" && Number.isSafeInteger(bytes) && (tail === undefined || tail instanceof Uint8Array);
}

export function appendTo<Open extends Reel>(reel: Open, more: Uint8Array, changes: Changes): Open {
  const tail = reel.tail ?? new Uint8Array();
  const joined = new Uint8Array(tail.length + more.length);
  joined.set(tail);
  joined.set(more, tail.length);
  let start = 0;
  // Copies, since storage would keep the whole buffer behind a view.
  for (let part = rowCount(reel); start + PART_BYTES <= joined.length; part++)
    changes.put(rowOf(reel, part), joined.slice(start, (start += PART_BYTES)));
  return { ...reel, bytes: reel.bytes + more.length, tail: start === 0 ? joined : joined.slice(start) };
}

export function closeReel(reel: Reel, changes: Changes): Reel {
  if (reel.tail?.length) changes.put(rowOf(reel, rowCount(reel)), reel.tail);
  return { name: reel.name, bytes: reel.bytes };
}

export function deleteReel(reel: Reel, changes: Changes): void {
  for (let part = 0; part < rowCount(reel); part++) changes.delete(rowOf(reel, part));
}

/** Reads a part at a time, so that a download holds little. It ends early if the reel is deleted meanwhile. */
export function streamOf(reel: Reel, changes: Changes): ReadableStream<Uint8Array> {
  let part = 0;
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const isTail = part === rowCount(reel);
      const bytes = isTail ? reel.tail : await changes.get<Uint8Array>(rowOf(reel, part++));
      // A stream may take over the buffer that it is given.
      if (bytes?.length) controller.enqueue(bytes.slice());
      if (isTail || !bytes) controller.close();
    },
  });
}
