import type { Effect } from "../game/shared/handling";
import type { World } from "../game/shared/map";
import type { Shooter } from "../game/shared/schema";
import type { Client, Frame } from "./client/client";

export type ShooterClient = Client<Shooter, World, Effect>;
export type ShooterFrame = Frame<Shooter, World, Effect>;
export type ShooterSeat = ShooterFrame["seats"][number];
export type ShooterEntity = ShooterFrame["entities"][number];
