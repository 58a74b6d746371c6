import { onInterruption } from "./interruptions";

export function isTyping({ target, isComposing }: KeyboardEvent): boolean {
  return (
    isComposing ||
    (target instanceof HTMLElement && target.matches("input:not([type=range], [type=checkbox]), textarea, select"))
  );
}

/** The keys that are held, by physical place (`KeyboardEvent.code`), so that any layout works. Typing holds none. */
export class Keys {
  readonly #held = new Set<string>();

  constructor() {
    addEventListener("keydown", (event) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (event.metaKey) this.release();
      else if (!isTyping(event)) this.#held.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code), true);
    addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && this.release());
    onInterruption(() => this.release());
  }

  isHeld(...codes: string[]): boolean {
    return codes.some((code) => this.#held.has(code));
  }

  /** WASD and the arrows, each from -1 to 1. */
  get direction(): { x: number; y: number } {
    return {
      x: +this.isHeld("KeyD", "ArrowRight") - +this.isHeld("KeyA", "ArrowLeft"),
      y: +this.isHeld("KeyS", "ArrowDown") - +this.isHeld("KeyW", "ArrowUp"),
    };
  }

  release(): void {
    this.#held.clear();
  }
}
