import type { Rules } from "../../protocol/game";
import { readCheckpoint } from "../room/checkpoint";
import type { Output } from "../room/gate";
import type { Store } from "../room/keeper";
import type { Log } from "../room/log";
import { Room } from "../room/room";
import { Auditor } from "./audit/auditor";
import type { Shelf } from "./shelf";

/** A room with a secret and a shelf. All that is done to it goes through here, where an audit log can take it down. */
export class HostedRoom<Socket> extends Room<Socket> {
  readonly #auditor: Auditor<Socket> | undefined;

  /** Throws if the checkpoint cannot be restored. */
  constructor(rules: Rules, shelf: Shelf, log: Log, isAudited: boolean, checkpoint?: string) {
    const [a, b, c, d, epoch] = crypto.getRandomValues(new Uint32Array(5));
    const secret = [a, b, c, d] as const;
    const saved = checkpoint === undefined ? undefined : readCheckpoint(checkpoint);
    const auditor = isAudited ? new Auditor<Socket>(rules, shelf.archive, { secret, epoch, checkpoint }) : undefined;
    const store: Store = (text, done, footage) => {
      shelf.archive.record(footage);
      // A log with a gap in it could not be run again.
      if (!auditor) shelf.archive.closeLog();
      const note = auditor?.onCheckpoint(text);
      const end = (error?: unknown): void => {
        note?.(error);
        done(error);
      };
      shelf.write(text).then(() => end(), end);
    };
    super(rules, { secret, epoch, saved, log, store, witness: auditor && ((state) => auditor.onTick(state)) });
    this.#auditor = auditor;
  }

  open(socket: Socket, nowMs: number): void {
    this.#auditor?.open(socket, nowMs);
    this.gate.open(socket, nowMs);
  }

  receive(socket: Socket, message: Uint8Array | string, nowMs: number): void {
    this.#auditor?.receive(socket, message, nowMs);
    this.gate.receive(socket, message, nowMs);
  }

  closed(socket: Socket): void {
    this.#auditor?.closed(socket);
    this.gate.closed(socket);
  }

  override advance(nowMs: number): Output<Socket>[] {
    this.#auditor?.run("advance", nowMs);
    const outputs = super.advance(nowMs);
    this.#auditor?.onOutputs(outputs);
    return outputs;
  }

  override pause(nowMs: number): void {
    this.#auditor?.run("pause", nowMs);
    super.pause(nowMs);
  }
}
