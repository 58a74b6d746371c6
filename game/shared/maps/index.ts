import type { MapData } from "../map";
import { foundry } from "./foundry";

/** From the smallest to the largest. A room takes the first that suits its mode, unless it is crowded or names one. */
export const MAPS: Readonly<Record<string, MapData>> = { foundry };
