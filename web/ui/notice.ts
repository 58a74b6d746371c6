import { element } from "../kit/dom";
import { button } from "./parts";
import { words } from "./words";
import "./styles/panel.css";

const ACTIONS = {
  home: () => location.assign("/"),
  reload: () => location.reload(),
  another: () => location.assign("/#play"),
};

export type NoticeAction = keyof typeof ACTIONS;

/** Says why there is no play, and offers what can be done about it. The first action is the likeliest. */
export function showNotice(title: string, text: string, actions: readonly NoticeAction[], detail = ""): void {
  const buttons = actions.map((action, index) =>
    button(index === 0 ? "primary" : "", ACTIONS[action], words.actions[action]),
  );
  const sheet = element(
    "div.sheet",
    {},
    element("h2", {}, title),
    element("p", {}, text),
    detail !== "" && element("p.detail", {}, detail),
    ...buttons,
  );
  document.body.append(element("div.panel.notice", { role: "alert" }, element("section.card", {}, sheet)));
}
