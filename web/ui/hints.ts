import type { Controls } from "../input/controls";
import { element, setHidden } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { words } from "./words";

const MAX_SHOWN_MS = 20_000;

/** Shows a newcomer each control until they have used it. */
export class Hints {
  readonly #move = element("div.hint.move", {}, element("i"), words.moveHint);
  readonly #aim = element("div.hint.aim", {}, element("i"), words.aimHint);
  readonly #keys = element("div.hint.keys", {}, words.keysHint);
  readonly root = element("div.hints", { hidden: true }, this.#move, this.#aim, this.#keys);
  #untilMs: number | undefined;

  update({ frame: { self, effects } }: Outlook, { touch }: Controls, nowMs: number): void {
    this.#untilMs ??= nowMs + MAX_SHOWN_MS;
    if (nowMs > this.#untilMs) return setHidden(this.root, true);
    if (self && (self.vx !== 0 || self.vy !== 0)) this.#move.hidden = this.#keys.hidden = true;
    if (effects.some(({ kind }) => kind === "shot")) this.#aim.hidden = true;
    this.#aim.classList.toggle("dim", touch.sticks.left.held || touch.sticks.right.held);
    setHidden(this.root, !self?.alive);
  }
}
