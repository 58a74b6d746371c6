import { element, setHidden, setText } from "../kit/dom";
import type { ShooterClient } from "../types";
import { showNotice, type NoticeAction } from "./notice";
import { words } from "./words";

type Reason = NonNullable<ShooterClient["closed"]>["reason"];

const OFFERS: Partial<Record<Reason, NoticeAction[]>> = {
  full: ["another", "home"],
  kicked: ["another", "home"],
  setup: ["home"],
  ended: ["another", "home"],
};
/** For these, the room's own words say more than ours. */
const DETAILED: readonly Reason[] = ["setup", "malformed", "quota", "busy"];

/** Says when the room is not there: before it answers, while it is lost, and once it has turned the page away. */
export class Status {
  readonly root = element("div.status", { role: "status" });
  /** Set once the player has chosen to leave, when the room's goodbye is no news. */
  leaving = false;
  #told = false;

  update({ status, closed }: ShooterClient): void {
    const text = status === "connecting" ? words.connecting : status === "reconnecting" ? words.reconnecting : "";
    setHidden(this.root, text === "");
    setText(this.root, text);
    if (!closed || this.#told) return;
    this.#told = true;
    if (this.leaving) return location.assign("/");
    const [title, help] = words.closed[closed.reason];
    showNotice(
      title,
      help,
      OFFERS[closed.reason] ?? ["reload", "home"],
      DETAILED.includes(closed.reason) ? closed.message : "",
    );
  }
}
