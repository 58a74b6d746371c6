import { inReach, mayDefuse, mayPlant } from "../../game/shared/objective";
import { mayShop } from "../../game/shared/shop";
import type { Controls } from "../input/controls";
import { element, setHidden, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { button } from "./parts";
import { words } from "./words";

function useLabel({ frame: { self, world, match }, shown }: Outlook): string | undefined {
  if (!self?.alive) return undefined;
  const things = [...shown];
  if (match.phase === "live" && mayPlant(world, self)) return words.plant;
  if (match.phase === "planted" && things.some((thing) => thing.type === "bomb" && mayDefuse(world, self, thing)))
    return words.defuse;
  const item = things.find(
    (thing) => thing.type === "item" && thing.weapon !== self.primary && inReach(world, self, thing),
  );
  return item?.type === "item" ? `${words.take} ${words.wares[item.weapon]}` : undefined;
}

/** The buttons that are there only when they can do something. */
export class Actions {
  readonly #useLabel = element("span");
  readonly #use = element(
    "button.primary.use",
    { type: "button", hidden: true },
    element("kbd", {}, "E"),
    this.#useLabel,
  );
  readonly #buy: HTMLElement;
  readonly #next: HTMLElement;
  readonly root: HTMLElement;

  constructor(
    private readonly controls: Controls,
    openShop: () => void,
    send: (text: string) => void,
  ) {
    this.#buy = button("primary", openShop, element("kbd", {}, "B"), words.buy);
    this.#next = button("", () => send("watch"), element("kbd", {}, "E"), words.nextPlayer);
    this.#buy.hidden = this.#next.hidden = true;
    this.root = element("div.actions", {}, this.#next, this.#buy, this.#use);
    let pointerId: number | undefined;
    this.#use.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      pointerId = event.pointerId;
      controls.using = true;
      controls.tap({ use: true });
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => event.pointerId === pointerId && (controls.using = false), true);
    }
  }

  update(outlook: Outlook): void {
    const { match, world, self } = outlook.frame;
    const label = useLabel(outlook);
    setHidden(this.#use, label === undefined);
    if (label === undefined) this.controls.using = false;
    else {
      setText(this.#useLabel, label);
      this.#use.style.setProperty("--done", `${Math.round(100 * (self?.progress ?? 0))}%`);
    }
    setHidden(this.#buy, !mayShop(match, outlook.time, world, self));
    setHidden(this.#next, !outlook.seat?.watching);
  }
}
