import { keyedHash } from "../../protocol/math/hash";
import { RecordingWriter } from "../../protocol/recording/writer";
import type { AnyEvent, PackedEvent } from "../../protocol/wire/events";
import { EVERYONE, TEAM } from "../../protocol/wire/layout";
import { pack, type Packed } from "../../protocol/wire/record";
import { packRow, type Row } from "../../protocol/wire/row";
import type { SeatBase } from "../../protocol/wire/schema";
import type { SeatRow } from "../../protocol/wire/snapshot";
import type { Publisher } from "./publisher";
import type { State } from "./state";

/** What is to be done to a room's stored recordings, in one write with the checkpoint that it leads up to. */
export type Footage =
  /** Drops the recording that is unfinished, if there is one, and begins another. */
  { kind: "start" } | { kind: "bytes"; bytes: Uint8Array } | { kind: "finish"; key: string };

/** A viewer glides between frames, and events keep their own ticks, so more would hardly show. */
const FRAMES_PER_SECOND = 15;
/** Keeps the keys apart from all else that is made of the room's secret. */
const KEY_DOMAIN = 4;

/** Records the match that the rules have said is on: what everyone or a team may know, and never an owner's fields. */
export class Recorder {
  #writer: RecordingWriter | undefined;
  #footage: Footage[] = [];
  readonly #frameTicks: number;
  /** By type, whether a team knows more of it than everyone does. */
  readonly #hasTeamFields: readonly boolean[];
  /** Of the last frame. What has not changed since is shared with it, which is how the codec tells. */
  #match: Packed | undefined;
  #seats: readonly SeatRow[] = [];
  /** The last event that was told seat by seat, and recorded once for all. */
  #shared: { tick: number; event: PackedEvent } | undefined;

  /** `recordedBytes` is from the checkpoint, if a recording was under way. */
  constructor(
    private readonly state: State,
    snapshotTicks: number,
    recordedBytes?: number,
  ) {
    const { layout, rules } = state;
    this.#frameTicks = snapshotTicks * Math.max(1, Math.round(layout.tickRate / FRAMES_PER_SECOND / snapshotTicks));
    this.#hasTeamFields = layout.entities.map(
      ({ shapes }) => shapes[TEAM].names.length > shapes[EVERYONE].names.length,
    );
    if (recordedBytes) this.#writer = new RecordingWriter(rules.game.schema, layout, recordedBytes);
  }

  /** How much of the recording that is under way has been taken. */
  get recordedBytes(): number | undefined {
    return this.#writer?.takenBytes;
  }

  start(): void {
    if (this.#footage.at(-1)?.kind !== "start") this.#footage.push({ kind: "start" });
    this.#writer = new RecordingWriter(this.state.rules.game.schema, this.state.layout);
  }

  /** Returns the key, or "" if nothing was being recorded. */
  finish(): string {
    const writer = this.#writer;
    if (!writer) return "";
    const { secret, tick } = this.state;
    // Rules also run between two ticks, as for a command string.
    this.#capture(writer, Math.max(tick, (writer.tick ?? -1) + 1));
    writer.end();
    const key = [0, 1, 2, 3]
      .map((word) => keyedHash(secret, KEY_DOMAIN, tick, word, 0).toString(16).padStart(8, "0"))
      .join("");
    this.#footage.push({ kind: "bytes", bytes: writer.take() }, { kind: "finish", key });
    this.#writer = undefined;
    return key;
  }

  onEvent(event: AnyEvent, packed: PackedEvent, to: SeatBase | undefined): void {
    if (!this.#writer) return;
    const { tick, rules } = this.state;
    if (!to) return this.record(packed);
    const audience = rules.recordedFor?.(event, to as never);
    if (audience === "seat") this.#writer.event({ tick, to: to.id, event: packed });
    else if (audience === "everyone") this.#recordOnce(packed);
  }

  record(event: PackedEvent): void {
    this.#writer?.event({ tick: this.state.tick, to: 0, event });
  }

  /** Unless it is the very event that was last recorded in this way at this tick. */
  #recordOnce(event: PackedEvent): void {
    const { tick } = this.state;
    const last = this.#shared?.tick === tick ? this.#shared.event : undefined;
    if (last?.type === event.type && last.fields.every((quantum, i) => quantum === event.fields[i])) return;
    this.#shared = { tick, event };
    this.record(event);
  }

  /** Call it at the end of each tick. The rows that were made for this tick's snapshots are used again. */
  update(published: Publisher | undefined): void {
    const writer = this.#writer;
    const { tick } = this.state;
    if (!writer || writer.isFull || (writer.tick !== undefined && tick % this.#frameTicks !== 0)) return;
    this.#capture(writer, tick, published?.tick === tick ? published : undefined);
  }

  /** All since the last call. Call it just before `recordedBytes` goes into a checkpoint. */
  take(): Footage[] {
    const footage = this.#footage;
    this.#footage = [];
    if (this.#writer) footage.push({ kind: "bytes", bytes: this.#writer.take() });
    return footage;
  }

  #capture(writer: RecordingWriter, tick: number, published?: Publisher): void {
    const { layout, match, worldSerial, worldData } = this.state;
    this.#match = pack(layout.match, match, this.#match);
    this.#seats = this.#packSeats();
    writer.frame(
      { tick, match: this.#match, seats: this.#seats, rows: this.#packRows(published) },
      worldSerial,
      worldData,
    );
  }

  #packSeats(): readonly SeatRow[] {
    const { seats, layout } = this.state;
    const before = this.#seats;
    let rows = seats.length === before.length ? undefined : before.slice(0, seats.length);
    for (let i = 0; i < seats.length; i++) {
      const { id } = seats[i];
      const was = i < before.length && before[i].id === id ? before[i].fields : undefined;
      const fields = pack(layout.seat[TEAM], seats[i], was);
      if (fields !== was) (rows ??= before.slice())[i] = { id, access: TEAM, fields };
    }
    return rows ?? before;
  }

  #packRows(published: Publisher | undefined): Row[] {
    const { layout, store } = this.state;
    return store.all.map((entity, index) => {
      const rows = published?.entities[index];
      if (!this.#hasTeamFields[rows?.owner.type ?? layout.entityIndex[entity.type]])
        return rows?.everyone ?? packRow(layout, entity, EVERYONE);
      return rows?.ownerTeam ? rows.team : packRow(layout, entity, TEAM);
    });
  }
}
