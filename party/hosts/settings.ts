import { clamp } from "../../protocol/math/scalar";
import type { Quotas } from "../lobby/registry";
import { MAX_SHARDS } from "./shards";

/** The variables that an operator may set. */
export const SETTING_NAMES = [
  "OPERATOR_SECRET",
  "ALLOWED_ORIGINS",
  "MAX_ROOMS",
  "ROOMS_PER_ADDRESS",
  "QUICK_PLAYS_PER_ADDRESS",
  "LOBBY_SHARDS",
  "AUDIT_LOG",
] as const;

export type Variables = Readonly<Partial<Record<(typeof SETTING_NAMES)[number], unknown>>>;

export interface Settings extends Quotas {
  /** Empty if the operator's routes are off. */
  readonly operatorSecret: string;
  /** Empty if any origin is allowed. */
  readonly allowedOrigins: readonly string[];
  /** How many lobby objects share the rooms. Each applies the quotas by itself. */
  readonly lobbyShards: number;
  /** Whether rooms log their seeds and inputs. */
  readonly auditLog: boolean;
}

/** A school or a mobile carrier puts hundreds of honest players behind one address. */
const DEFAULT_QUOTAS: Quotas = { maxRooms: 500, roomsPerAddress: 600, quickPlaysPerAddress: 1200 };

function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

function count(value: unknown, otherwise: number): number {
  return /^\d+$/.test(text(value)) ? Number(value) : otherwise;
}

/** A count that is not a whole number takes its default. */
export function readSettings(variables: Variables): Settings {
  const origins = text(variables.ALLOWED_ORIGINS)
    .toLowerCase()
    .split(/[\s,]+/);
  return {
    operatorSecret: text(variables.OPERATOR_SECRET),
    allowedOrigins: origins.filter(Boolean).map((origin) => origin.replace(/\/$/, "")),
    lobbyShards: clamp(count(variables.LOBBY_SHARDS, 1), 1, MAX_SHARDS),
    auditLog: variables.AUDIT_LOG === true || /^(1|true|on|yes)$/i.test(text(variables.AUDIT_LOG)),
    maxRooms: count(variables.MAX_ROOMS, DEFAULT_QUOTAS.maxRooms),
    roomsPerAddress: count(variables.ROOMS_PER_ADDRESS, DEFAULT_QUOTAS.roomsPerAddress),
    quickPlaysPerAddress: count(variables.QUICK_PLAYS_PER_ADDRESS, DEFAULT_QUOTAS.quickPlaysPerAddress),
  };
}
