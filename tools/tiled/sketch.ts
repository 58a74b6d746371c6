// What the layers hold, once it has been understood and before it is put on a grid.
import type { Point } from "../../protocol/math/point";
import type { Mark } from "../../game/shared/playable";
import type { Label, Role } from "./labels";
import type { Library } from "./library";
import type { Findings, Place } from "./problems";
import type { Scale, Shape } from "./shapes";
import type { Area } from "./tile-data";

/** A layer, with what it has from the groups around it. */
export interface Layer extends Scale {
  /** With its groups, as "Level/Walls". */
  readonly path: string;
  /** Its own, and then those of its groups from the inside out. */
  readonly labels: readonly Label[];
  readonly role: Role | undefined;
}

/** A tile layer or one chunk of it, row by row, in the characters of our own format. Where it has nothing, "". */
export interface Patch {
  readonly layer: string;
  readonly area: Area;
  readonly squares: readonly string[];
}

/** An object that is scenery. */
export interface Block {
  readonly layer: string;
  readonly shape: Shape;
  readonly square: string;
}

/** A spawn or a site. A site that has no letter has no mark yet. */
export interface Marker {
  readonly place: Place & { tile: Point };
  readonly shape: Shape;
  readonly mark: Mark | undefined;
}

export interface Sketch {
  readonly findings: Findings;
  readonly library: Library;
  readonly isInfinite: boolean;
  /** In the order in which Tiled draws it. */
  readonly scenery: (Patch | Block)[];
  readonly markers: Marker[];
  /** Layers that have something in them, none of which means anything. */
  readonly unusedLayers: string[];
  readonly unusedClasses: Set<string>;
}

/** How many of a layer's objects, or kinds of tile, meant something. */
export interface Tally {
  used: number;
  unused: number;
}
