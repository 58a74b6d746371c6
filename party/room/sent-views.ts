import type { View } from "../../protocol/view/moment";

export interface SentView extends View {
  /** The number of the newest command that had come when this was acked, if it has been. */
  ackedAtCommand: number | undefined;
}

/** Twice what a link lets go unacked. */
export const MAX_VIEWS = 128;
/** Old views go this many at a time, since moving the rest up is what costs. */
const SPARE_VIEWS = 8;

/** The snapshots that one seat was sent: the stuff of its screen. */
export class SentViews {
  /** Sorted by tick. */
  all: SentView[] = [];
  newest: SentView | undefined;
  #trimAtLength = SPARE_VIEWS;

  find(tick: number): SentView | undefined {
    for (let i = this.all.length - 1; i >= 0; i--) if (this.all[i].tick === tick) return this.all[i];
    return undefined;
  }

  /** Adds one. Those before `neededTick` may be forgotten, but for the one just before it. */
  add({ tick, rows }: View, neededTick: number): void {
    const { all } = this;
    if (all.push((this.newest = { tick, rows, ackedAtCommand: undefined })) < this.#trimAtLength) return;
    let first = Math.max(0, all.length - MAX_VIEWS);
    while (first + 1 < all.length && all[first + 1].tick <= neededTick) first++;
    this.all = all.slice(first);
    this.#trimAtLength = this.all.length + SPARE_VIEWS;
  }
}
