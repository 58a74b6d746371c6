import { beepsAt } from "../../game/shared/objective";
import { mayShop } from "../../game/shared/shop";
import { TICK_RATE } from "../../game/shared/weapons";
import type { Speaker } from "../audio/speaker";
import type { Outlook } from "../scene/outlook";
import { Banner } from "./banner";
import { Feed } from "./feed";
import type { Hud } from "./hud";
import { scoresSheet } from "./sheets/scores";
import { words } from "./words";

/** Tells the player what has just happened in the match: in the feed, the banner, the chat, a tune or a sheet. */
export class Announcer {
  readonly feed = new Feed();
  readonly banner = new Banner();
  #stage = "";
  #tick = 0;
  /** It has the recording's link, so someone who is typing or in a menu gets it afterwards. */
  #owesEndScreen = false;

  constructor(
    private readonly hud: Hud,
    private readonly speaker: Speaker,
  ) {}

  update(outlook: Outlook, nowMs: number): void {
    const { hud } = this;
    const { events, match, world, self } = outlook.frame;
    for (const event of events) {
      if (hud.chat.onEvent(event, outlook)) this.speaker.play("chat");
      if (event.type !== "kill") continue;
      this.banner.onKill(event, outlook, nowMs);
      // Kills are told to all at once; a spectator's picture of them comes later.
      const behindMs = ((outlook.seat?.behindTicks ?? 0) * 1000) / TICK_RATE;
      if (behindMs > 0) setTimeout(() => this.feed.add(event, outlook), behindMs);
      else this.feed.add(event, outlook);
    }
    const stage = `${match.mode} ${match.phase} ${match.endTick} ${outlook.seat?.team}`;
    if (stage !== this.#stage) this.#onStage(outlook, nowMs);
    this.#stage = stage;
    if (this.#owesEndScreen && !hud.blocksPlay) hud.open(scoresSheet);
    if (hud.panel.showing === "end") this.#owesEndScreen = false;
    if (hud.panel.showing === "shop" && match.mode === "bomb" && !mayShop(match, outlook.time, world, self))
      hud.close();
    // Or whoever takes the seat next would be muted too.
    for (const id of hud.muted) if (outlook.seatOf(id)?.bot !== false) hud.muted.delete(id);
    this.#beep(outlook);
  }

  #onStage({ frame: { match, seats, seatId }, seat }: Outlook, nowMs: number): void {
    const { hud, speaker, banner } = this;
    const team = seat?.team ?? 0;
    this.#owesEndScreen = match.phase === "over";
    if (match.phase !== "over" && hud.panel.showing === "end") hud.close();
    if (match.phase === "over" || match.phase === "roundOver")
      speaker.play(team === 0 || team === match.winner ? "won" : "lost");
    if (match.phase === "planted") banner.flash([words.planted(match.site)], nowMs);
    if (match.phase === "planted" || match.phase === "live") speaker.play("start");
    if (match.mode === "deathmatch" && match.phase === "live" && team !== 0) {
      const hostsNobody = match.host === seatId && seats.every(({ bot, id }) => bot || id === seatId);
      banner.flash([words.youAre(words.teams[team]), hostsNobody ? words.inviteHint : ""], nowMs);
    }
  }

  /** The room sounds a bomb only for those who do not know where it is. */
  #beep({ frame: { match, entities }, time }: Outlook): void {
    const known = match.phase === "planted" && entities.some(({ type }) => type === "bomb");
    for (let tick = Math.max(this.#tick + 1, Math.floor(time) - TICK_RATE / 4); known && tick <= time; tick++) {
      if (beepsAt(match.endTick - tick)) this.speaker.play("beep", 0.7);
    }
    this.#tick = Math.floor(time);
  }
}
