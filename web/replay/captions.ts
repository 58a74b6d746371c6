import { element, setHidden, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { feedLine } from "../ui/feed";
import { words } from "../ui/words";
import type { Film, Kill, Line } from "./film";
import { replayWords } from "./words";

type Lines = readonly string[];

const MAX_LINES = 4;
const SHOWN_SECONDS = 5;
const NOTE_MS = 4000;

function chatLine({ event }: Line, outlook: Outlook): HTMLElement {
  const phrases: Partial<Record<string, string>> = words.phrases;
  const text = event.phrase && Object.hasOwn(phrases, event.text) ? phrases[event.text] : event.text;
  const team = outlook.seatOf(event.from)?.team ?? 0;
  return element(
    "p.said",
    {},
    element("bdi", { class: `name team${team}` }, event.name),
    " ",
    element("bdi", {}, text),
  );
}

function resultOf({ frame: { match } }: Outlook): Lines | undefined {
  const winner = match.winner === 0 ? words.draw : words.teamWins(words.teams[match.winner]);
  if (match.phase === "over") return [winner];
  if (match.phase === "roundOver") return [winner, words.reasons[match.reason]];
  return match.phase === "freeze" ? [words.round(match.round)] : undefined;
}

/** The kill feed, the chat and the banner. They follow from the time alone, so they are right after any seek. */
export class Captions {
  readonly feed = element("div.feed");
  readonly #title = element("h2");
  readonly #detail = element("p");
  readonly banner = element("div.banner", { role: "status" }, this.#title, this.#detail);
  readonly note = element("p.note", { role: "status", hidden: true });
  readonly #items: readonly (Kill | Line)[];
  #feedKey = "";
  #noted = { text: "", untilMs: 0 };

  constructor(private readonly film: Film) {
    this.#items = [...film.kills, ...film.chat].sort((a, b) => a.tick - b.tick);
  }

  /** Says something small for a moment. */
  tell(text: string, durationMs = NOTE_MS): void {
    this.#noted = { text, untilMs: performance.now() + durationMs };
  }

  /** `seatId` is whose point of view is chosen, or 0. */
  update(outlook: Outlook, seatId: number): void {
    const { isWhole, lastTick } = this.film.recording;
    const [title = "", detail = ""] =
      (!isWhole && outlook.time >= lastTick ? replayWords.cutOff : resultOf(outlook)) ?? [];
    setText(this.#title, title);
    setText(this.#detail, detail);
    const note = (performance.now() < this.#noted.untilMs && this.#noted.text) || this.#whoseEyes(outlook, seatId);
    setHidden(this.note, note === "");
    setText(this.note, note);
    this.#updateFeed(outlook, seatId);
  }

  #whoseEyes(outlook: Outlook, seatId: number): string {
    const { eye } = outlook;
    if (seatId === 0 || eye?.id === seatId) return "";
    return eye ? words.watching(outlook.seatOf(eye.id)?.name ?? "") : replayWords.notInPlay;
  }

  #updateFeed(outlook: Outlook, seatId: number): void {
    const { time } = outlook;
    const sinceTick = time - SHOWN_SECONDS * this.film.recording.tickRate;
    const end = this.#items.findLastIndex(({ tick }) => tick <= time) + 1;
    const shown = this.#items.slice(Math.max(0, end - MAX_LINES), end).filter(({ tick }) => tick > sinceTick);
    const key = `${end} ${shown.length} ${seatId}`;
    if (key === this.#feedKey) return;
    this.#feedKey = key;
    this.feed.replaceChildren(
      ...shown.map((item) => ("team" in item ? feedLine(item.event, outlook, seatId) : chatLine(item, outlook))),
    );
  }
}
