// What passes between a client and its network side. All of it is plain data, as it may cross to a Web Worker.
import type { Conditions } from "../../protocol/link/conditioner";
import type { LinkCounts } from "../../protocol/link/link";
import type { LinkMode } from "../../protocol/link/packet";
import type { Command } from "../../protocol/wire/commands";
import type { AnyEvent } from "../../protocol/wire/events";
import type { CloseReason } from "../../protocol/wire/handshake";
import type { Layout } from "../../protocol/wire/layout";
import type { Snapshot } from "../../protocol/wire/snapshot";
import type { Handover } from "./kept-strings";

export interface JoinOptions {
  readonly layout: Layout;
  readonly token: string;
  readonly name: string;
  /** Settings for the room, in case it is new. */
  readonly setup: Record<string, string>;
  readonly mode?: LinkMode;
  /** From `takeOver`. Without it, a page cannot be told from an earlier one with the same token. */
  readonly handover?: Handover;
}

/** The page tells its worker each time that it has read this many, since to post costs it as much as to read. */
export const MESSAGES_PER_ANSWER = 8;

export interface LinkStats extends LinkCounts {
  roundTripMs: number;
  mode: LinkMode;
}

export type Order =
  /** `socket` is that of the welcome which the commands were numbered for. Those for an older one are stale. */
  | { kind: "commands"; socket: number; commands: Command[] }
  | { kind: "string"; text: string }
  /** Makes this connection worse, in both directions. */
  | { kind: "conditions"; conditions: Conditions }
  | { kind: "leave" };

export type Report =
  /** On a `fresh` link, nothing that the room said before holds any longer. */
  | { kind: "welcome"; socket: number; seat: number; snapshotTicks: number; fresh: boolean }
  /** The command strings up to this one need not be kept. */
  | { kind: "stored"; id: number }
  | { kind: "world"; serial: number; data: unknown }
  | { kind: "batch"; ticks: number }
  | { kind: "snapshot"; snapshot: Snapshot; atMs: number; stats: LinkStats }
  | { kind: "events"; events: AnyEvent[]; reliable: boolean }
  | { kind: "lost" }
  | { kind: "closed"; reason: CloseReason | "left"; message: string };
