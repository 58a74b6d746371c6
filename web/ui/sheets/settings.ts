import { element } from "../../kit/dom";
import { QUALITIES } from "../../scene/quality";
import type { Sheet } from "../panel";
import { choices } from "../parts";
import { changeSettings, settings } from "../settings";
import { STICK_RADIUS_PX } from "../settings-format";
import { words } from "../words";

function slider(
  label: string,
  key: "volume" | "stickRadiusPx",
  range: { min: number; max: number; step: number },
): HTMLElement {
  const input = element("input", {
    type: "range",
    ...range,
    value: settings[key],
    oninput: () => changeSettings({ [key]: input.valueAsNumber }),
  });
  return element("label.field", {}, element("span", {}, label), input);
}

export function settingsSheet(): Sheet {
  return {
    name: "settings",
    title: words.settings,
    build: () => [
      slider(words.volume, "volume", { min: 0, max: 1, step: 0.05 }),
      slider(words.stickSize, "stickRadiusPx", { ...STICK_RADIUS_PX, step: 2 }),
      choices(
        words.leftHanded,
        [
          ["right", words.hands.right],
          ["left", words.hands.left],
        ],
        settings.leftHanded ? "left" : "right",
        (hand) => changeSettings({ leftHanded: hand === "left" }),
      ),
      choices(
        words.quality,
        QUALITIES.map((quality) => [quality, words.qualities[quality]]),
        settings.quality,
        (quality) => changeSettings({ quality }),
      ),
    ],
  };
}
