import { cutText } from "../../protocol/wire/text";
import { MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS, PHRASES, type ShooterEvent } from "../../game/shared/schema";
import { element, setText } from "../kit/dom";
import type { Outlook } from "../scene/outlook";
import { button, glyphButton, nameOf } from "./parts";
import { words } from "./words";
import "./styles/chat.css";

type Channel = keyof typeof words.channels;

const MAX_LINES = 100;
const PREFIXES: Record<Channel, string> = { all: "say ", team: "sayteam ", console: "" };
const NEXT_CHANNEL: Record<Channel, Channel> = { all: "team", team: "console", console: "all" };
const FRESH_MS = 8000;

/** The chat, and the console, which shares its line. The line is at the top, where no on-screen keyboard reaches. */
export class Chat {
  readonly said: { name: string; text: string }[] = [];
  /** The seats whose lines are not shown. */
  readonly muted = new Set<number>();
  readonly #log = element("div.log", { role: "log" });
  readonly #input = element("input", {
    enterkeyhint: "send",
    autocomplete: "off",
    dir: "auto",
    "aria-label": words.chat,
  });
  readonly #channelButton = button("channel", () => this.open(NEXT_CHANNEL[this.#channel]));
  readonly #form = element(
    "form",
    { onsubmit: (event: Event) => (event.preventDefault(), this.#submit()) },
    this.#channelButton,
    this.#input,
    glyphButton("send", words.send, () => this.#submit()),
    glyphButton("close", words.close, () => this.close()),
  );
  readonly #phrases = element(
    "div.phrases",
    {},
    ...PHRASES.map((phrase) => button("", () => this.#sendAndClose(`phrase ${phrase}`), words.phrases[phrase])),
  );
  readonly root = element("div.chat", {}, this.#form, this.#phrases, this.#log);
  #channel: Channel = "all";

  constructor(
    private readonly send: (text: string) => void,
    private readonly onOpen: () => void,
  ) {}

  get isOpen(): boolean {
    return this.root.classList.contains("open");
  }

  open(channel = this.#channel): void {
    this.onOpen();
    this.#channel = channel;
    setText(this.#channelButton, words.channels[channel]);
    this.#input.placeholder = words.prompts[channel];
    this.#input.autocapitalize = channel === "console" ? "none" : "sentences";
    this.root.dataset.channel = channel;
    this.root.classList.add("open");
    this.#input.focus({ preventScroll: true });
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** What has been typed is kept for next time. */
  close(): void {
    this.root.classList.remove("open");
    this.#input.blur();
  }

  /** Returns whether it showed something. */
  onEvent(event: ShooterEvent, outlook: Outlook): boolean {
    if (event.type === "reply") {
      const lines =
        event.code === "help"
          ? event.detail.split(" ").map((verb) => words.commands[verb] ?? verb)
          : [words.replies[event.code](event.detail)];
      for (const line of lines) this.#add(element("p.reply", {}, line));
    }
    if (event.type !== "chat" || this.muted.has(event.from)) return false;
    const phrase = event.phrase ? PHRASES.find((known) => known === event.text) : undefined;
    const text = phrase ? words.phrases[phrase] : event.text;
    if (this.said.push({ name: event.name, text }) > MAX_LINES) this.said.shift();
    const tags = [event.dead && words.dead, event.teamOnly && words.channels.team].filter(Boolean).join(" · ");
    const name = nameOf({ name: event.name, team: outlook.seatOf(event.from)?.team ?? 0 });
    this.#add(element("p", {}, tags !== "" && element("small", {}, tags), name, " ", element("bdi", {}, text)));
    return true;
  }

  #add(line: HTMLElement): void {
    line.classList.add("fresh");
    setTimeout(() => line.classList.remove("fresh"), FRESH_MS);
    this.#log.append(line);
    if (this.#log.childElementCount > MAX_LINES) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  #submit(): void {
    // What does not fit is left in the line, not lost. A native `maxlength` would count halves of emoji.
    const typed = this.#input.value.trim();
    const text = cutText(typed, MAX_CHAT_BYTES, MAX_CHAT_CHARACTERS);
    this.#input.value = text === "" ? "" : typed.slice(text.length).trim();
    if (text !== "") this.send(PREFIXES[this.#channel] + text);
    if (text !== "" && this.#channel === "console") this.#add(element("p.reply", {}, `> ${text}`));
    else if (this.#input.value === "") this.close();
  }

  #sendAndClose(text: string): void {
    this.send(text);
    this.close();
  }
}
