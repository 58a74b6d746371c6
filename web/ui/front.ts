import { PUBLIC_SETUP, type ListedRoom } from "../../protocol/lobby";
import { ROOM_CODE } from "../../protocol/wire/handshake";
import { MAX_NAME_BYTES } from "../../protocol/wire/layout";
import { cutText, tidyText } from "../../protocol/wire/text";
import { MAX_NAME_CHARACTERS, MODES } from "../../game/shared/schema";
import { element, setText } from "../kit/dom";
import { listRooms, quickPlay, roomExists } from "../kit/lobby";
import { labels } from "../replay/labels";
import { pickRecording } from "../replay/open";
import { paintPoster } from "../scene/art/poster";
import { ownMap } from "./maps/own-map";
import { Panel, type Sheet } from "./panel";
import { button, mapName } from "./parts";
import { changeSettings, settings } from "./settings";
import { roomCreator, type Enter } from "./sheets/create";
import { settingsSheet } from "./sheets/settings";
import { words } from "./words";
import "./styles/front.css";

const LIST_REFRESH_MS = 5000;
/** A forgotten tab stops asking. */
const MAX_LIST_REFRESHES = 24;
const MAX_LISTED = 6;

function joinSheet(enter: Enter): Sheet {
  return {
    name: "join",
    title: words.joinByCode,
    build() {
      const input = element("input", {
        placeholder: words.roomCode,
        "aria-label": words.roomCode,
        autocapitalize: "characters",
        autocomplete: "off",
        spellcheck: "false",
        enterkeyhint: "go",
      });
      const problem = element("p.problem", { role: "alert" });
      const join = async (): Promise<void> => {
        // People paste the whole link, and an input method may give full-width letters.
        const code = (/[?&]room=([^&#]*)/.exec(input.value)?.[1] ?? input.value).normalize("NFKC").replace(/\s/g, "");
        if (!ROOM_CODE.test(code)) return setText(problem, words.badCode);
        const exists = await roomExists(code).catch(() => undefined);
        if (exists) enter(code, {}, false);
        else setText(problem, exists === false ? words.noSuchRoom : words.unreachable);
      };
      const onsubmit = (event: Event): void => (event.preventDefault(), void join());
      return [
        element(
          "form",
          { onsubmit },
          input,
          button("primary", () => void join(), words.join),
        ),
        problem,
      ];
    },
  };
}

function roomRow({ code, players, capacity, details }: ListedRoom, enter: Enter): HTMLElement {
  const mode = MODES.find((known) => known === details.mode);
  const about = [mode && words.modes[mode], mapName(String(details.map))].filter(Boolean).join(" · ");
  const row = button(
    "listed",
    () => enter(code, PUBLIC_SETUP, false),
    element("span", {}, about),
    element("b", {}, `${players} / ${capacity}`),
  );
  row.disabled = players >= capacity;
  return row;
}

function roomList(enter: Enter): HTMLElement {
  const list = element("div.rooms");
  const refresh = async (times: number): Promise<void> => {
    const rooms = await listRooms().catch(() => undefined);
    const rows = rooms?.slice(0, MAX_LISTED).map((room) => roomRow(room, enter)) ?? [];
    list.replaceChildren(
      element("h2", {}, words.publicRooms),
      ...(rows.length > 0 ? rows : [element("p", {}, rooms ? words.noRooms : words.unreachable)]),
    );
    if (times > 0) setTimeout(() => list.isConnected && void refresh(times - 1), LIST_REFRESH_MS);
  };
  void refresh(MAX_LIST_REFRESHES);
  return list;
}

export function showFront(onEnter: Enter): void {
  const panel = new Panel();
  const name = element("input", {
    value: settings.name,
    placeholder: words.yourName,
    "aria-label": words.yourName,
    autocomplete: "nickname",
    dir: "auto",
    enterkeyhint: "go",
  });
  const enter: Enter = (...room) => {
    if (!front.isConnected) return;
    changeSettings({ name: cutText(tidyText(name.value), MAX_NAME_BYTES, MAX_NAME_CHARACTERS) });
    ownMap.taker = undefined;
    onEnter(...room);
  };
  const problem = element("p.problem", { role: "alert" });
  const onPlay = (): void => {
    if (play.disabled) return;
    Object.assign(play, { disabled: true, textContent: words.finding });
    quickPlay().then(
      (code) => enter(code, PUBLIC_SETUP, false),
      () => {
        Object.assign(play, { disabled: false, textContent: words.play });
        setText(problem, words.unreachable);
      },
    );
  };
  const play = button("primary play", onPlay, words.play);
  const openJoin = (): void => {
    panel.open(() => joinSheet(enter));
    panel.root.querySelector("input")?.focus();
  };
  const front = element(
    "main.front",
    {},
    paintPoster(),
    element("header", {}, element("h1", {}, "Sight", element("span", {}, "line")), element("p", {}, words.tagline)),
    element(
      "div.entry",
      {},
      element("form", { onsubmit: (event: Event) => (event.preventDefault(), onPlay()) }, name, play),
      problem,
      button("", roomCreator(panel, enter), words.createRoom),
      button("", openJoin, words.joinByCode),
      button("", pickRecording, labels.openFile),
      button("", () => panel.open(settingsSheet), words.settings),
      roomList(enter),
    ),
  );
  for (const type of ["pointerup", "click"]) addEventListener(type, () => panel.refresh());
  addEventListener("keydown", ({ code }) => code === "Escape" && panel.close());
  document.body.append(front, panel.root);
  if (location.hash !== "#play") return;
  history.replaceState(null, "", "/");
  onPlay();
}
