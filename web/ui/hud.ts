import type { Speaker } from "../audio/speaker";
import type { Controls } from "../input/controls";
import { element } from "../kit/dom";
import { NetworkLab } from "../kit/lab";
import { noteRecording } from "../replay/offer";
import type { Outlook } from "../scene/outlook";
import type { ShooterClient } from "../types";
import { Actions } from "./actions";
import { Announcer } from "./announcer";
import { Belt } from "./belt";
import { Chat } from "./chat";
import { Gauges } from "./gauges";
import { Hints } from "./hints";
import { ownMap } from "./maps/own-map";
import { Minimap } from "./minimap";
import { Panel } from "./panel";
import { glyphButton } from "./parts";
import { onSettings, settings } from "./settings";
import type { Desk, SheetMaker } from "./sheets/desk";
import { mapTakerFor } from "./sheets/host";
import { inviteSheet } from "./sheets/invite";
import { menuSheet } from "./sheets/menu";
import { scoresSheet } from "./sheets/scores";
import { shopSheet } from "./sheets/shop";
import { listenForShortcuts, onPadButtons } from "./shortcuts";
import { Status } from "./status";
import { words } from "./words";
import "./styles/hud.css";

/** How long to wait for the room to free the seat before leaving anyway. */
const GOODBYE_MS = 600;
/** Figures and buttons need no more than twenty changes a second, and each may cost a layout. */
const REFRESH_MS = 45;

/** Everything over the picture. */
export class Hud implements Desk {
  readonly root = element("div.hud");
  readonly chat = new Chat(
    (text) => this.send(text),
    () => this.controls.release(),
  );
  readonly panel = new Panel();
  readonly lab: NetworkLab;
  outlook: Outlook | undefined;
  #refreshedAtMs = -Infinity;
  readonly #status = new Status();
  readonly #minimap = new Minimap();
  readonly #hints = new Hints();
  readonly #gauges = new Gauges(() => this.open(scoresSheet));
  readonly #announcer: Announcer;
  readonly #belt: Belt;
  readonly #actions: Actions;

  constructor(
    readonly code: string,
    private readonly client: ShooterClient,
    private readonly controls: Controls,
    speaker: Speaker,
  ) {
    const send = (text: string): void => this.send(text);
    this.lab = new NetworkLab(client, words.lab);
    this.#announcer = new Announcer(this, speaker);
    this.#belt = new Belt(controls, send);
    this.#actions = new Actions(controls, () => this.open(shopSheet), send);
    const corner = element(
      "div.corner",
      {},
      glyphButton("invite", words.invite, () => this.open(inviteSheet)),
      glyphButton("chat", words.chat, () => this.chat.open()),
      glyphButton("menu", words.menu, () => this.open(menuSheet)),
    );
    const { score, vitals, veils } = this.#gauges;
    const { feed, banner } = this.#announcer;
    const parts = [
      this.#hints.root,
      this.#minimap.root,
      score,
      corner,
      feed.root,
      banner.root,
      vitals,
      this.#actions.root,
      this.#belt.root,
      this.chat.root,
    ];
    this.root.append(
      ...veils,
      element("div.safe", { hidden: true }, ...parts),
      this.#status.root,
      this.panel.root,
      this.lab.root,
    );
    this.root.addEventListener(
      "contextmenu",
      (event) => event.target instanceof HTMLInputElement || event.preventDefault(),
    );
    onSettings(() => this.root.classList.toggle("leftHanded", settings.leftHanded));
    listenForShortcuts(this);
    ownMap.taker = mapTakerFor(this);
  }

  get muted(): Set<number> {
    return this.chat.muted;
  }

  /** Whether the player is busy with something other than their avatar. */
  get blocksPlay(): boolean {
    return this.chat.isOpen || (this.panel.showing !== undefined && this.panel.showing !== "scores");
  }

  send(text: string): void {
    if (text.trim().toLowerCase() === "quit") this.#status.leaving = true;
    this.client.send(text);
  }

  open(sheet: SheetMaker): void {
    const opened = this.outlook;
    if (!opened) return;
    this.chat.close();
    this.panel.open(() => sheet(this, this.outlook ?? opened));
    // The scores may be read on the move.
    if (this.blocksPlay) this.controls.release();
  }

  close(): void {
    this.panel.close();
  }

  toggleLab(): void {
    this.lab.toggle();
  }

  leave(): void {
    this.send("quit");
    setTimeout(() => location.assign("/"), GOODBYE_MS);
  }

  /** Call it on every frame, whether or not there is anything to draw. */
  updateStatus(nowMs: number): void {
    this.#status.update(this.client);
    this.lab.update(nowMs);
    onPadButtons(this, this.controls.pad.pressed);
  }

  update(outlook: Outlook, nowMs: number): void {
    if (!this.outlook) this.root.querySelector(".safe")?.removeAttribute("hidden");
    this.outlook = outlook;
    noteRecording(this.code, outlook.frame);
    this.#announcer.update(outlook, nowMs);
    this.#hints.update(outlook, this.controls, nowMs);
    if (nowMs - this.#refreshedAtMs < REFRESH_MS) return;
    this.#refreshedAtMs = nowMs;
    this.#announcer.banner.update(outlook, nowMs);
    this.#gauges.update(outlook);
    this.#minimap.update(outlook, nowMs);
    this.#belt.update(outlook);
    this.#actions.update(outlook);
    this.panel.refresh();
  }
}
