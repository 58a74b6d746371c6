import type { AnyEntity } from "../../protocol/wire/row";

/**
 * The entities on screen. Each keeps one object for as long as it stays, so a page can hang a sprite on it.
 * An id that comes back with another type or life is a new entity.
 */
export class Stage {
  entities: AnyEntity[] = [];
  created: AnyEntity[] = [];
  removed: AnyEntity[] = [];
  #byKey = new Map<string | number, AnyEntity>();
  #next = new Map<string | number, AnyEntity>();

  begin(): void {
    this.entities = [];
    this.created = [];
  }

  /** The object that has this key, if it was on screen in the last frame. */
  find(key: string | number): AnyEntity | undefined {
    return this.#byKey.get(key);
  }

  /** Puts an entity in this frame: either the object that `find` gave, or a new one. */
  place(key: string | number, entity: AnyEntity): void {
    if (!this.#byKey.delete(key)) this.created.push(entity);
    this.#next.set(key, entity);
    this.entities.push(entity);
  }

  end(): void {
    const gone = this.#byKey;
    this.removed = [...gone.values()];
    gone.clear();
    this.#byKey = this.#next;
    this.#next = gone;
  }
}
