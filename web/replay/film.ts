import type { Happening } from "../../protocol/recording/happenings";
import { Recording } from "../../protocol/recording/recording";
import { layoutOf, MAX_NAME_BYTES } from "../../protocol/wire/layout";
import { unpack } from "../../protocol/wire/record";
import { findById } from "../../protocol/wire/row";
import type { GameEvent } from "../../protocol/wire/schema";
import type { SeatRow } from "../../protocol/wire/snapshot";
import { cutText, tidyText } from "../../protocol/wire/text";
import { loadMap, type World } from "../../game/shared/map";
import { schema, type Shooter, type ShooterEvent } from "../../game/shared/schema";
import { interpolate } from "../client/interpolate";
import { Stage } from "../client/stage";
import type { ShooterEntity, ShooterFrame, ShooterSeat } from "../types";

export class OtherGameError extends Error {}

/** `team` is the killer's at the time, or 0. */
export type Kill = Happening<GameEvent<Shooter, "kill">> & { readonly team: number };
export type Line = Happening<GameEvent<Shooter, "chat">>;

/** The whole match at one time, as no player ever knew it. */
export type Picture = Pick<ShooterFrame, "world" | "match" | "seats" | "entities" | "time">;

/** Of kills, and of lines of chat. A full room's longest match has 800 kills. */
const MAX_MARKS = 4096;
/** More than a full room ever has. A file may claim any number. */
const MAX_ENTITIES = 1024;
const layout = layoutOf(schema);

/** A recording, in the shooter's terms. It has no DOM. */
export class Film {
  readonly recording: Recording;
  readonly kills: readonly Kill[];
  readonly chat: readonly Line[];
  readonly #worlds = new Map<unknown, World>();
  readonly #rosters = new WeakMap<readonly SeatRow[], ShooterSeat[]>();
  readonly #stage = new Stage();

  /** Throws a `RecordingError` or an `OtherGameError`. */
  constructor(readonly file: Uint8Array<ArrayBuffer>) {
    const recording = (this.recording = new Recording(file, layout));
    try {
      for (const data of recording.worlds) {
        const world = loadMap(data);
        this.#worlds.set(data, { ...world, name: cutText(tidyText(world.name), MAX_NAME_BYTES) });
      }
    } catch {
      throw new OtherGameError("The recording's world is no map");
    }
    this.chat = recording.search("chat", MAX_MARKS) as Line[];
    this.kills = (recording.search("kill", MAX_MARKS) as Omit<Kill, "team">[]).map((kill) => {
      const killer = findById(this.#seats(recording.keyFrameAt(kill.tick)?.seats ?? []), kill.event.killer);
      return { ...kill, team: killer?.team ?? 0 };
    });
  }

  /** An entity is the same object from one call to the next. */
  at(time: number): Picture {
    const instant = this.recording.at(time);
    const stage = this.#stage;
    stage.begin();
    interpolate(layout, instant, undefined, stage, () => stage.entities.length >= MAX_ENTITIES);
    stage.end();
    return {
      world: this.#worlds.get(instant.world) as World,
      match: unpack(layout.match, instant.from.match) as Picture["match"],
      seats: this.#seats(instant.from.seats),
      entities: stage.entities as unknown as ShooterEntity[],
      time: instant.time,
    };
  }

  between(after: number, until: number): Happening<ShooterEvent>[] {
    return this.recording.between(after, until) as Happening<ShooterEvent>[];
  }

  #seats(rows: readonly SeatRow[]): ShooterSeat[] {
    const seats =
      this.#rosters.get(rows) ??
      rows.map(({ id, access, fields }) => unpack(layout.seat[access], fields, { id }) as unknown as ShooterSeat);
    this.#rosters.set(rows, seats);
    return seats;
  }
}
