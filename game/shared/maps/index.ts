import type { MapData } from "../map";
import { foundry } from "./foundry";

export const MAPS: Readonly<Record<string, MapData>> = { foundry };
