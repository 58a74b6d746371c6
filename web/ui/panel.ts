import { element, setText } from "../kit/dom";
import { glyphButton } from "./parts";
import { words } from "./words";
import "./styles/panel.css";

/** What a panel shows. It is built again whenever `key` changes. */
export interface Sheet {
  readonly name: string;
  readonly title: string;
  readonly key?: string;
  /** It opens by itself, under thumbs that are still playing, so a press beside it does not close it. */
  readonly uninvited?: boolean;
  build(): Node[];
}

/** A card over the page. It shows one sheet at a time. */
export class Panel {
  readonly #title = element("h2");
  readonly #body = element("div.sheet");
  readonly #card = element(
    "section.card",
    { role: "dialog" },
    element(
      "header",
      {},
      this.#title,
      glyphButton("close", words.close, () => this.close()),
    ),
    this.#body,
  );
  readonly root = element("div.panel", { hidden: true }, this.#card);
  #source: (() => Sheet) | undefined;
  #shown: Sheet | undefined;
  #pressed = false;

  constructor() {
    this.root.addEventListener("pointerdown", ({ target }) => {
      if (target !== this.root) this.#pressed = true;
      else if (!this.#shown?.uninvited) this.close();
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (this.#pressed = false));
  }

  /** The name of the sheet that is open. */
  get showing(): string | undefined {
    return this.#shown?.name;
  }

  open(source: () => Sheet): void {
    this.#source = source;
    this.#shown = undefined;
    this.#pressed = false;
    this.refresh();
    this.root.hidden = false;
    this.#body.scrollTop = 0;
  }

  close(): void {
    this.#source = this.#shown = undefined;
    this.root.hidden = true;
    this.#body.replaceChildren();
  }

  /** Waits while something in it is pressed, since a new button would not know of the press. */
  refresh(): void {
    const sheet = this.#source?.();
    if (!sheet || this.#pressed || (this.#shown && this.#shown.key === sheet.key)) return;
    const focused = this.#buttons().indexOf(document.activeElement as HTMLElement);
    this.#shown = sheet;
    this.#card.dataset.sheet = sheet.name;
    this.#card.setAttribute("aria-label", sheet.title);
    setText(this.#title, sheet.title);
    this.#body.replaceChildren(...sheet.build());
    this.#buttons()[focused]?.focus();
  }

  /** For a gamepad: moves the focus on or back by one button. */
  moveFocus(step: 1 | -1): void {
    const buttons = this.#buttons();
    const index = buttons.indexOf(document.activeElement as HTMLElement);
    buttons.at(index < 0 ? 0 : (index + step) % buttons.length)?.focus({ focusVisible: true });
  }

  pressFocused(): void {
    this.#buttons()
      .find((button) => button === document.activeElement)
      ?.click();
  }

  #buttons(): HTMLElement[] {
    return [...this.#body.querySelectorAll<HTMLElement>("button:enabled, a[href]")];
  }
}
