import { Link } from "../../protocol/link/link";
import type { LinkMode } from "../../protocol/link/packet";
import { keyedHash } from "../../protocol/math/hash";
import { Recent } from "../../protocol/math/recent";
import { WireError } from "../../protocol/wire/bits";
import { encodeCbor } from "../../protocol/wire/cbor";
import { readCommands } from "../../protocol/wire/commands";
import { writeEvents, type PackedEvent } from "../../protocol/wire/events";
import { Refusal } from "../../protocol/wire/handshake";
import type { Layout } from "../../protocol/wire/layout";
import { MAX_BYTES_TO_ROOM, readClientNotice, type RoomNotice } from "../../protocol/wire/notices";
import { pack, unpack, unpackFresh, type Packed } from "../../protocol/wire/record";
import { findById } from "../../protocol/wire/row";
import { Allowance } from "./allowance";
import { CommandQueue } from "./command-queue";
import { DelayLine } from "./delay-line";
import type { Publisher } from "./publisher";
import { ReadProof } from "./read-proof";
import { Rewind } from "./rewind";
import { SnapshotSender } from "./snapshot-sender";
import type { RoomSeat, State } from "./state";
import { runCommand, runDue } from "./tick";
import { sightMargin } from "./visibility";

/** A seat's bounded events beyond this many between two snapshots are dropped. */
const MAX_EVENTS = 128;
/** The margin of sight widens only once the round trip has been long for this many snapshots in a row. */
const ROUND_TRIP_SNAPSHOTS = 45;
const STRING_BURST = 80;
const STRINGS_PER_SECOND = 8;
/** Keeps the nonces apart from all else that is made of the room's secret. */
const NONCE_DOMAIN = 3;

function differs(a: Packed, b: Packed): boolean {
  for (let i = 0; a !== b && i < a.length; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** An event that goes to every seat is coded once. */
let lastNotice: { event: PackedEvent; message: Uint8Array } | undefined;

function noticeOf(layout: Layout, event: PackedEvent): Uint8Array {
  if (lastNotice?.event !== event)
    lastNotice = { event, message: encodeCbor(["events", writeEvents(layout, [event])] satisfies RoomNotice) };
  return lastNotice.message;
}

/** The person in a seat, as the room deals with them: their link, their commands and what they have been sent. */
export class Player {
  readonly link: Link;
  queue: CommandQueue;
  rewind: Rewind;
  /** Set when something goes wrong outside `receive`. The room then closes the socket. */
  refusal: Refusal | undefined;
  /** The last tick at which the input changed. */
  activeTick = 0;
  #proof = new ReadProof(0);
  #confirmedString = 0;
  #sender: SnapshotSender;
  readonly #strings: Allowance;
  readonly #roundTrips = new Recent(ROUND_TRIP_SNAPSHOTS);
  #events: PackedEvent[] = [];
  readonly #delayLine = new DelayLine();
  #lastInput: Packed;
  #worldSerial = 0;
  #batchTicks = 0;
  #earlyTicks = 0;

  constructor(
    private readonly state: State,
    readonly seat: RoomSeat,
    readonly linkId: string,
    mode: LinkMode,
    private readonly onString: (id: number, text: string) => void,
  ) {
    const { layout } = state;
    this.link = new Link(
      { mode, followsPeer: true, maxMessageBytes: MAX_BYTES_TO_ROOM },
      {
        reliable: (message) => this.#onNotice(message),
        bounded: () => {
          throw new WireError("a client sends no bounded messages");
        },
        latest: (body) => this.queue.add(readCommands(layout, body, this.queue.received, state.tick), this.#earlyTicks),
        latestAcked: (tick) => {
          const view = this.#sender.views.find(tick);
          if (view) view.ackedAtCommand = this.queue.received;
        },
      },
    );
    this.queue = new CommandQueue(layout.tickRate, this.state.stepper.avatarsCoast);
    this.#sender = new SnapshotSender(this.state, this.seat, this.link);
    this.rewind = new Rewind(layout, this.#sender.views);
    this.#strings = new Allowance(STRING_BURST, STRINGS_PER_SECOND / layout.tickRate);
    this.#lastInput = pack(layout.input, {});
  }

  /** Drops all that belonged to the last socket, its waiting commands included. */
  reconnect(mode: LinkMode): void {
    const { layout } = this.state;
    this.link.reconnect(mode);
    this.queue = new CommandQueue(layout.tickRate, this.state.stepper.avatarsCoast);
    this.#sender = new SnapshotSender(this.state, this.seat, this.link);
    this.rewind = new Rewind(layout, this.#sender.views);
    this.#events = [];
    this.#proof = new ReadProof(this.link.counts.bytesOut);
  }

  /** `earlyTicks` is how long before the coming tick the frame arrived. */
  receive(frame: Uint8Array, arrivedAtMs: number, earlyTicks: number): void {
    this.#earlyTicks = earlyTicks;
    this.link.receive(frame, arrivedAtMs);
  }

  runCommands(): void {
    const { state, seat } = this;
    const { input } = state.layout;
    const commands = this.queue.take();
    if (commands === "neutral") {
      // Nothing is pressed, but nobody is turned around.
      const neutral = pack(input, {}).map((quantum, i) =>
        input.fields[i].kind === "angle" ? this.#lastInput[i] : quantum,
      );
      this.rewind.reset();
      return runCommand(state, seat, unpack(input, neutral), 0);
    }
    const { avatarsCoast } = state.stepper;
    for (const command of commands) {
      // A socket's first command differs from the defaults without anyone's having moved.
      if (command.number > 1 && differs(command.input, this.#lastInput)) this.activeTick = state.tick;
      this.#lastInput = command.input;
      if (this.queue.recovering) this.rewind.reset();
      this.rewind.follow(command, state.tick);
      if (!avatarsCoast) runCommand(state, seat, unpackFresh(input, command.input), command.number);
    }
    if (!avatarsCoast) return;
    const inputs = commands.map((command) => unpack(input, command.input));
    runDue(state, seat, inputs, commands.at(-1)?.number ?? 0);
  }

  knows(entityId: number): boolean {
    return findById(this.#sender.views.newest?.rows ?? [], entityId) !== undefined;
  }

  /** Tells the client that it need not keep its command strings up to this one. */
  confirmStrings(id: number): void {
    if (id > this.#confirmedString) this.#notify(["stored", (this.#confirmedString = id)]);
  }

  deliver(event: PackedEvent, stamp?: number): void {
    const { layout } = this.state;
    if (stamp !== undefined) this.#notify(["events", writeEvents(layout, [event]), stamp]);
    else if (layout.events[event.type].reliable) this.#sendReliable(noticeOf(layout, event));
    else if (this.#events.length < MAX_EVENTS) this.#events.push(event);
  }

  /** Hands the link this snapshot and the events since the last. A seat that is behind gets neither. */
  publish(publisher: Publisher, snapshotTicks: number, batchTicks: number): void {
    const { state, link, queue, seat } = this;
    const events = this.#events;
    if (events.length > 0) this.#events = [];
    if (this.#worldSerial !== state.worldSerial) this.#notify(["world", state.worldSerial, state.worldData]);
    this.#worldSerial = state.worldSerial;
    if (this.#batchTicks !== batchTicks) this.#notify(["batch", (this.#batchTicks = batchTicks)]);
    this.#checkReading();
    if (!link.readyForLatest) return;

    const snapshot = {
      tick: state.tick,
      command: queue.ran,
      queueDepth: queue.depth,
      worldSerial: state.worldSerial,
      match: publisher.match,
      seats: publisher.roster.everyone,
      closeSeats: publisher.roster.closeTo(seat),
      rows: publisher.rows(seat, this.#margin(snapshotTicks)),
    };
    const issue = this.#delayLine.pass({ snapshot, events }, state.rules.delayTicks?.(seat) ?? 0);
    if (issue.events.length > 0) link.sendBounded(writeEvents(state.layout, issue.events));
    this.#sender.send(issue.snapshot);
  }

  /**
   * The room cannot measure a client's buffer, and takes the least that it can be. So too with the round trip, whose
   * measure is loose on a new socket and in a run of stalls.
   */
  #margin(snapshotTicks: number): number {
    const { rules, layout } = this.state;
    if (!rules.sight) return 0;
    this.#roundTrips.add(this.link.roundTripMs);
    return sightMargin(rules.sight.topSpeed, this.#roundTrips.quantile(0), snapshotTicks * layout.tickMs);
  }

  #checkReading(): void {
    const { bytesOut } = this.link.counts;
    if (this.#proof.isOverdue(bytesOut))
      this.refusal = new Refusal("silent", "This page is not reading what it is sent.");
    if (!this.#proof.isDue(bytesOut)) return;
    const nonce = keyedHash(this.state.secret, NONCE_DOMAIN, this.seat.id, this.state.tick, bytesOut);
    this.#proof.ask(nonce, bytesOut);
    this.#notify(["echo", nonce]);
  }

  #notify(notice: RoomNotice): void {
    this.#sendReliable(encodeCbor(notice));
  }

  #sendReliable(message: Uint8Array): void {
    try {
      this.link.sendReliable(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error;
    }
  }

  #onNotice(message: Uint8Array): void {
    const notice = readClientNotice(message);
    if (!this.#strings.take(this.state.tick)) throw new Refusal("quota", "Too many messages, too quickly.");
    if (notice[0] === "full") this.#sender.startAfresh();
    else if (notice[0] === "echo") this.#proof.answer(notice[1]);
    else this.onString(notice[1], notice[2]);
  }
}
