import { Link } from "../../protocol/link/link";
import type { LinkMode } from "../../protocol/link/packet";
import { encodeCbor } from "../../protocol/wire/cbor";
import { MAX_COMMANDS_PER_BODY, writeCommands, type Command } from "../../protocol/wire/commands";
import { readEvents } from "../../protocol/wire/events";
import { isPacket, MAX_FRAME_BYTES } from "../../protocol/wire/frame";
import { PROTOCOL_VERSION, readWelcome, Refusal, type Hello } from "../../protocol/wire/handshake";
import { MAX_NAME_BYTES } from "../../protocol/wire/layout";
import { MAX_BYTES_TO_CLIENT, readRoomNotice, type ClientNotice, type RoomNotice } from "../../protocol/wire/notices";
import { SnapshotReader } from "../../protocol/wire/snapshot-reader";
import { cutText } from "../../protocol/wire/text";
import { KeptStrings, takeOver } from "./kept-strings";
import type { JoinOptions, Report } from "./messages";

const HELLO_REPEAT_MS = 250;
const FULL_REQUEST_MS = 1000;
/** Far more than a restored room sends a second time. */
const MAX_STAMPS = 1024;

/** A client's end of the protocol, over one socket after another. It has no socket and no clock of its own. */
export class Connection {
  mode: LinkMode;
  link: Link | undefined;
  #linkId = "";
  #socket = 0;
  #welcomed = false;
  #helloDueAtMs = 0;
  #fullAskedAtMs = -Infinity;
  #nowMs = 0;
  #snapshots: SnapshotReader;
  /** The commands that the room is not yet certain to get. */
  #commands: Command[] = [];
  readonly #strings: KeptStrings;
  readonly #page: number;
  /** Of the events that have come, oldest first. */
  readonly #stamps = new Set<number>();

  constructor(
    private readonly options: JoinOptions,
    private readonly report: (report: Report) => void,
  ) {
    this.mode = options.mode ?? "ordered";
    this.#strings = new KeptStrings(options.handover ?? takeOver(0));
    this.#page = this.#strings.lastId;
    this.#snapshots = new SnapshotReader(options.layout);
  }

  get welcomed(): boolean {
    return this.#welcomed;
  }

  /** Starts the handshake on a new socket. */
  opened(): void {
    this.#socket++;
    this.#welcomed = false;
    this.#helloDueAtMs = -Infinity;
    this.#snapshots = new SnapshotReader(this.options.layout);
    this.#commands = [];
  }

  receive(frame: Uint8Array, nowMs: number): void {
    this.#nowMs = nowMs;
    if (!isPacket(frame)) this.#onWelcome(frame);
    else if (this.#welcomed) this.link?.receive(frame, nowMs);
  }

  sendCommands(socket: number, commands: readonly Command[]): void {
    const { link } = this;
    if (!link || !this.#welcomed || socket !== this.#socket) return;
    const certain = link.certainTag ?? 0;
    this.#commands = [...this.#commands.filter(({ number }) => number > certain), ...commands].slice(
      -MAX_COMMANDS_PER_BODY,
    );
    link.sendLatest(writeCommands(this.options.layout, this.#commands), commands[commands.length - 1].number);
  }

  sendString(text: string): void {
    this.#notify(["string", ...this.#strings.add(text)]);
  }

  poll(nowMs: number): Uint8Array<ArrayBuffer>[] {
    if (this.#welcomed && this.link) {
      this.link.setMode(this.mode);
      return this.link.poll(nowMs);
    }
    if (nowMs < this.#helloDueAtMs) return [];
    this.#helloDueAtMs = this.mode === "lossy" ? nowMs + HELLO_REPEAT_MS : Infinity;
    return [this.#hello()];
  }

  #hello(): Uint8Array<ArrayBuffer> {
    const { layout, token, name, setup } = this.options;
    const hello: Hello = {
      protocol: PROTOCOL_VERSION,
      schema: layout.hash,
      token,
      page: this.#page,
      name: cutText(name, MAX_NAME_BYTES),
      mode: this.mode,
      link: this.#linkId,
      setup,
    };
    const frame = encodeCbor(hello);
    if (frame.length > MAX_FRAME_BYTES) throw new Refusal("setup", "The room's settings are too long.");
    return frame;
  }

  #onWelcome(frame: Uint8Array): void {
    const { seat, link, snapshotTicks } = readWelcome(frame);
    if (this.#welcomed) return;
    this.#welcomed = true;
    const fresh = !this.link || link !== this.#linkId;
    if (fresh) this.link = this.#newLink();
    else this.link?.reconnect(this.mode);
    this.#linkId = link;
    if (fresh) for (const kept of this.#strings.waiting) this.#notify(["string", ...kept]);
    this.report({ kind: "welcome", socket: this.#socket, seat, snapshotTicks, fresh });
  }

  #newLink(): Link {
    const { layout } = this.options;
    const link: Link = new Link(
      { mode: this.mode, followsPeer: false, maxMessageBytes: MAX_BYTES_TO_CLIENT },
      {
        reliable: (message) => this.#onNotice(readRoomNotice(message)),
        bounded: (message) => this.report({ kind: "events", events: readEvents(layout, message), reliable: false }),
        latest: (body) => this.#onSnapshot(link, body),
      },
    );
    return link;
  }

  #onNotice(notice: RoomNotice): void {
    switch (notice[0]) {
      case "world":
        return this.report({ kind: "world", serial: notice[1], data: notice[2] });
      case "batch":
        return this.report({ kind: "batch", ticks: notice[1] });
      case "echo":
        return this.#notify(notice);
      case "stored":
        this.#strings.confirm(notice[1]);
        return this.report({ kind: "stored", id: notice[1] });
      case "events":
        if (notice[2] !== undefined && !this.#isNew(notice[2])) return;
        this.report({ kind: "events", events: readEvents(this.options.layout, notice[1]), reliable: true });
    }
  }

  #isNew(stamp: number): boolean {
    if (this.#stamps.has(stamp)) return false;
    const [oldest] = this.#stamps.add(stamp);
    if (this.#stamps.size > MAX_STAMPS) this.#stamps.delete(oldest);
    return true;
  }

  #onSnapshot({ counts, roundTripMs, mode }: Link, body: Uint8Array): void {
    const snapshot = this.#snapshots.read(body);
    if (snapshot)
      return this.report({ kind: "snapshot", snapshot, atMs: this.#nowMs, stats: { roundTripMs, mode, ...counts } });
    if (this.#nowMs - this.#fullAskedAtMs < FULL_REQUEST_MS) return;
    this.#fullAskedAtMs = this.#nowMs;
    this.#notify(["full"]);
  }

  #notify(notice: ClientNotice): void {
    this.link?.sendReliable(encodeCbor(notice));
  }
}
