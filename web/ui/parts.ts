// Small pieces that every screen is made of.
import { element, onPress } from "../kit/dom";
import { SILHOUETTES } from "../scene/art/icons";
import { words } from "./words";

/** Outlines in a box of 24 by 24. */
const GLYPHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  send: "M5 12h13M12 5l7 7-7 7",
  reload: "M19 12a7 7 0 1 1-3-5.700M17 2v5h-5",
  heard: "M4 9h4l5-4v14l-5-4H4zM17 8c2 2 2 6 0 8",
  muted: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  invite: "M9 4a4 4 0 1 0 .1 0zM2 21c0-7 14-7 14 0M19 7v6M16 10h6",
};

export function svg(viewBox: string, path: string, className: string): SVGSVGElement {
  const image = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [key, value] of Object.entries({ viewBox, class: className, "aria-hidden": "true" }))
    image.setAttribute(key, value);
  image.appendChild(document.createElementNS(image.namespaceURI, "path")).setAttribute("d", path);
  return image;
}

export function glyph(name: keyof typeof GLYPHS): SVGSVGElement {
  return svg("0 0 24 24", GLYPHS[name], "glyph");
}

export function silhouette(name: keyof typeof SILHOUETTES): SVGSVGElement {
  const narrow = ["pistol", "frag", "smoke", "flash", "armour", "bomb"].includes(name);
  return svg(narrow ? "16 0 32 24" : "0 0 64 24", SILHOUETTES[name], "silhouette");
}

/** `kind` is a class: "primary", "quiet" and so on. */
export function button(kind: string, action: () => void, ...content: (Node | string)[]): HTMLButtonElement {
  return onPress(element("button", { type: "button", class: kind }, ...content), action);
}

export function glyphButton(name: keyof typeof GLYPHS, label: string, action: () => void): HTMLButtonElement {
  return onPress(element("button.round", { type: "button", "aria-label": label, title: label }, glyph(name)), action);
}

/** A person's name, kept from turning the text around it. */
export function nameOf(seat: { name: string; team: number } | undefined): HTMLElement {
  return element("bdi", { class: `name team${seat?.team ?? 0}` }, seat?.name ?? "");
}

export function mapName(name: string): string {
  return words.maps[name] ?? name.charAt(0).toUpperCase() + name.slice(1);
}

/** A labelled row of buttons of which one is chosen. */
export function choices<Value extends string>(
  label: string,
  options: readonly (readonly [Value, ...(Node | string)[]])[],
  chosen: string,
  choose: (value: Value) => void,
): HTMLElement {
  const buttons = options.map(([value, ...content]) => {
    const option = button(
      "choice",
      () => {
        for (const other of buttons) other.setAttribute("aria-pressed", String(other === option));
        choose(value);
      },
      ...content,
    );
    option.setAttribute("aria-pressed", String(value === chosen));
    return option;
  });
  return element(
    "div.field",
    { role: "group", "aria-label": label },
    element("span", {}, label),
    element("div.choices", {}, ...buttons),
  );
}
