// Gets a recording from a link or a file, and starts the viewer on it or says why not.
import { checkRecording } from "../../protocol/recording/contents";
import { MAX_RECORDING_BYTES, RecordingError, recordingPath } from "../../protocol/recording/format";
import { element } from "../kit/dom";
import { Scene } from "../scene/scene";
import { showNotice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { button } from "../ui/parts";
import { words } from "../ui/words";
import { Film, OtherGameError } from "./film";
import { readLink, type ReplayLink } from "./link";
import { Viewer, type ReplayInspection } from "./viewer";
import { replayWords, type Problem } from "./words";

export type { ReplayInspection };

/** What the page's entry in the browser's history holds, so that a file outlasts a reload. */
interface Remembered {
  readonly recording?: unknown;
}

const FETCH_TIMEOUT_MS = 120_000;
let viewer: Viewer | undefined;
let message: Panel | undefined;

export function inspectViewer(): ReplayInspection | undefined {
  return viewer?.inspect();
}

function problemOf(error: unknown, otherwise: Problem): Problem {
  if (error instanceof RecordingError) return error.reason;
  return error instanceof OtherGameError ? "otherGame" : otherwise;
}

/** For a page that has nothing else to show. */
function giveUp(problem: Problem): void {
  const [title, help] = replayWords.problems[problem];
  showNotice(title, help, problem === "unreachable" || problem === "newer" ? ["reload", "home"] : ["home"]);
}

/** Over whatever the page is doing, which goes on. */
function complain(problem: Problem): void {
  const [title, help] = replayWords.problems[problem];
  const panel = (message ??= new Panel());
  panel.root.classList.add("complaint");
  panel.root.setAttribute("role", "alert");
  document.body.append(panel.root);
  const build = (): Node[] => [element("p", {}, help), button("primary", () => panel.close(), replayWords.understood)];
  panel.open(() => ({ name: "complaint", title, build }));
}

async function show(film: Film, link?: ReplayLink): Promise<void> {
  const canvas = element("canvas");
  const scene = await Scene.create(canvas);
  document.body.replaceChildren();
  addEventListener("popstate", () => location.reload());
  if (scene) viewer = new Viewer(film, scene, canvas, link);
  else showNotice(words.noWebGl, words.noWebGlHelp, ["reload"]);
}

function remember(recording: Uint8Array): boolean {
  try {
    history.pushState({ recording } satisfies Remembered, "", "/?replay");
    return true;
  } catch {
    return false;
  }
}

export async function watchFile(file: File): Promise<void> {
  let film: Film;
  try {
    // Of a file that is too large, only enough is read to tell what it is.
    const bytes = new Uint8Array(await (file.size > MAX_RECORDING_BYTES ? file.slice(0, 64) : file).arrayBuffer());
    checkRecording(bytes, file.size);
    film = new Film(bytes);
  } catch (error) {
    return complain(problemOf(error, "unreadable"));
  }
  const isRemembered = remember(film.file);
  // A page has one scene and never takes it down, so one that is playing or watching starts afresh.
  if (!document.querySelector(".surface")) return show(film);
  if (isRemembered) location.reload();
  else complain("busy");
}

export async function watchAddress(query: URLSearchParams): Promise<void> {
  const { recording } = (history.state ?? {}) as Remembered;
  const link = readLink(query);
  let film: Film;
  try {
    if (link) {
      const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS);
      const response = await fetch(recordingPath(link.code, link.key), { signal });
      if (!response.ok) return giveUp(response.status === 404 ? "missing" : "unreachable");
      film = new Film(new Uint8Array(await response.arrayBuffer()));
    } else if (recording instanceof Uint8Array) film = new Film(new Uint8Array(recording));
    else return query.get("replay") ? giveUp("badLink") : location.replace("/");
  } catch (error) {
    return giveUp(problemOf(error, "unreachable"));
  }
  await show(film, link);
}
