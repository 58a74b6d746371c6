import tilesUrl from "../../../maps/tiles.png?url&no-inline";
import templateUrl from "../../../maps/template.tmx?url&no-inline";
import { element } from "../../kit/dom";
import { button } from "../parts";
import { words } from "../words";
import { ownMap, type Outcome } from "./own-map";

/** It has no `accept`, since phones grey out files of a kind that they do not know. */
const input = element("input", {
  type: "file",
  multiple: true,
  hidden: true,
  onchange: () => {
    void ownMap.read([...(input.files ?? [])]);
    // Or the same file, saved again, would be no change.
    input.value = "";
  },
});
let seen: Outcome | undefined;

function report(outcome: Outcome): HTMLElement {
  const { isProblem, headline, lines } = outcome;
  const box = element(
    "div.outcome",
    { role: isProblem ? "alert" : "status" },
    element("b", {}, headline),
    lines.length > 0 && element("ul", {}, ...lines.map((line) => element("li", {}, line))),
  );
  if (outcome !== seen) requestAnimationFrame(() => box.scrollIntoView({ block: "nearest" }));
  seen = outcome;
  return box;
}

/** Under the maps of a room's settings: the way to bring one's own, and what came of it. */
export function ownMapField(): HTMLElement {
  const download = (href: string, name: string): HTMLElement => element("a", { href, download: name }, name);
  return element(
    "div.ownMap",
    {},
    button("", () => input.click(), words.ownMap.open, element("span", {}, words.ownMap.orDrop)),
    input,
    ownMap.outcome
      ? report(ownMap.outcome)
      : element(
          "p",
          {},
          words.ownMap.start,
          download(templateUrl, "template.tmx"),
          " + ",
          download(tilesUrl, "tiles.png"),
        ),
  );
}
