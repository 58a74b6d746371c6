import { RECORDING_KEY } from "../../protocol/recording/format";
import { ROOM_CODE } from "../../protocol/wire/handshake";

/** What a secret link names. It opens with the eyes of `seatId`, or with the free camera if that is 0. */
export interface ReplayLink {
  readonly code: string;
  readonly key: string;
  readonly seatId: number;
}

export function writeLink({ code, key, seatId }: ReplayLink): string {
  return `${location.origin}/?replay=${code.toLowerCase()}.${key}${seatId > 0 ? `&seat=${seatId}` : ""}`;
}

export function readLink(query: URLSearchParams): ReplayLink | undefined {
  const [code, key = ""] = (query.get("replay") ?? "").trim().split(".");
  const seatId = Math.max(0, Math.floor(Number(query.get("seat")))) || 0;
  return ROOM_CODE.test(code) && RECORDING_KEY.test(key) ? { code, key, seatId } : undefined;
}

/** For a download. A map's name may be anything. */
export function fileNameOf(mapName: string): string {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate(), now.getHours(), now.getMinutes()];
  const [year, month, day, hour, minute] = parts.map((part) => String(part).padStart(2, "0"));
  const name = mapName.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 24);
  return `${name}-${year}-${month}-${day}-${hour}${minute}.sightline`;
}
