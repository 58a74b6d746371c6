// The look: painted tin toys on a model table, in warm light, with heavy ink outlines and a cool night around.
import type { MapData } from "../../../game/shared/map";

export const INK = "#141a29";
export const NIGHT = "#0a1020";

/** By team. Amber and blue stay apart in every common kind of colour blindness; the helmets differ in shape too. */
export const TEAM_COLOURS = [
  { main: "#c9d1e0", dark: "#7e889c", light: "#ffffff" },
  { main: "#ffa51f", dark: "#c96a0a", light: "#ffe2a0" },
  { main: "#2f9bff", dark: "#1459c4", light: "#c4e5ff" },
] as const;

const tintOf = (colour: string): number => Number.parseInt(colour.slice(1), 16);
export const INK_TINT = tintOf(INK);
export const TEAM_TINTS = TEAM_COLOURS.map(({ main, light }) => ({ main: tintOf(main), light: tintOf(light) }));

export interface Theme {
  /** Two shades each, which the squares choose between. */
  readonly ground: readonly [string, string];
  readonly indoor: readonly [string, string];
  readonly wallTop: string;
  readonly wallEdge: string;
  readonly wallFace: string;
  readonly crate: string;
  readonly tank: string;
  /** What grows or lies on the ground. */
  readonly litter: string;
  readonly planks: boolean;
  /** What lies around the map, and the marks on it: ripples of water or sand, or the seams of roofs. */
  readonly beyond: readonly [string, string];
}

// prettier-ignore
export const THEMES: Record<MapData["theme"], Theme> = {
  foundry: { beyond: ["#4a4f6b", "#61688a"], ground: ["#b9b2a0", "#b1aa99"], indoor: ["#79a39b", "#719a93"], wallTop: "#5d6579", wallEdge: "#8b94aa", wallFace: "#394054", crate: "#b9834b", tank: "#b5524a", litter: "#77756f", planks: false },
  desert:  { beyond: ["#a98a58", "#c7a872"], ground: ["#d3c29d", "#cdbb95"], indoor: ["#b08f7a", "#a88772"], wallTop: "#96705a", wallEdge: "#c9a385", wallFace: "#63453a", crate: "#7d8f5a", tank: "#4f8f8b", litter: "#8d9a5b", planks: false },
  harbour: { beyond: ["#2a6f94", "#5aa9c9"], ground: ["#94a3a3", "#8d9c9d"], indoor: ["#b39a76", "#a9906d"], wallTop: "#49666b", wallEdge: "#77999c", wallFace: "#2b4048", crate: "#b5604c", tank: "#d6cfba", litter: "#668a6b", planks: true },
};
