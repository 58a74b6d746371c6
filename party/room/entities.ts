import { keyedHash, type Secret } from "../../protocol/math/hash";
import type { Layout } from "../../protocol/wire/layout";
import { createEntity, FIRST_FREE_ID, ID_BITS, LIFE_BITS, type AnyEntity } from "../../protocol/wire/row";

export type RoomEntity = AnyEntity & { readonly owner: number; readonly origin: number };

/** A quarter of the ids, so that a random draw soon finds a free one. */
export const MAX_ENTITIES = 16_384;
/** Keeps the hashes for ids apart from those that the rules ask for. */
const ID_DOMAIN = 1;

/** A room's entities. Every list that it hands out is sorted by id, and stays as it is when entities come and go. */
export class Entities {
  /** How many ids have been drawn, and the last life of each seat's avatar. */
  draws = 0;
  lives: Record<number, number> = {};
  readonly #byId = new Map<number, RoomEntity>();
  readonly #byType = new Map<string, readonly RoomEntity[]>();
  #all: readonly RoomEntity[] | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly secret: Secret,
  ) {}

  get all(): readonly RoomEntity[] {
    return (this.#all ??= [...this.#byId.values()].sort((a, b) => a.id - b.id));
  }

  get(id: number): RoomEntity | undefined {
    return this.#byId.get(id);
  }

  ofType(type: string): readonly RoomEntity[] {
    const entities = this.#byType.get(type) ?? this.all.filter((entity) => entity.type === type);
    this.#byType.set(type, entities);
    return entities;
  }

  spawnAvatar(seatId: number, type: string, start: object): RoomEntity {
    const life = (this.lives[seatId] = ((this.lives[seatId] ?? 0) + 1) % (1 << LIFE_BITS));
    return this.add(seatId, type, life, start, seatId, 0);
  }

  /** Counting ids up would tell a client how many things were made out of its sight. */
  spawn(type: string, start: object, owner: number, origin: number): RoomEntity {
    if (this.#byId.size >= MAX_ENTITIES) throw new RangeError(`A room holds at most ${MAX_ENTITIES} entities`);
    for (;;) {
      const word = keyedHash(this.secret, ID_DOMAIN, this.draws++, 0, 0);
      const id = word % (1 << ID_BITS);
      if (id >= FIRST_FREE_ID && !this.#byId.has(id))
        return this.add(id, type, word >>> (32 - LIFE_BITS), start, owner, origin);
    }
  }

  add(id: number, type: string, life: number, start: object, owner: number, origin: number): RoomEntity {
    // A copy, since V8 makes a hash table of an object with many fields that `Object.assign` adds to.
    const entity = { owner, origin, ...createEntity(this.layout, id, type, life, start) };
    this.#byId.set(id, entity);
    this.#changed();
    return entity;
  }

  remove(id: number): void {
    if (this.#byId.delete(id)) this.#changed();
  }

  #changed(): void {
    this.#all = undefined;
    this.#byType.clear();
  }
}
