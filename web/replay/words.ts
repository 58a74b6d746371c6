import { RECORDING_KEEP_HOURS } from "../../protocol/recording/format";
import { language } from "../ui/words";

const english = {
  play: "Play",
  pause: "Pause",
  again: "Watch again",
  speed: "Speed",
  timeline: "Timeline",
  lastKill: "Previous kill",
  nextKill: "Next kill",
  view: "Point of view",
  freeCamera: "Free camera",
  sound: "Sound",
  touchHint: "Drag to move · Pinch to zoom\nTap a player to see what they saw",
  mouseHint: "Drag to move · Scroll to zoom\nClick a player to see what they saw",
  keys: "Space pause · ← → 5 seconds · ↑ ↓ speed · , . kills · F free camera",
  notInPlay: "This player is not in play just now",
  cutOff: ["The recording stops here", "The rest of the match is not in this file"],
  copyFailed: "Copy this page's address to share it.",
  understood: "OK",
  problems: {
    foreign: ["This is not a recording", "Choose a .sightline file. A match's end screen has one to download."],
    newer: ["This recording is too new", "A later version of Sightline made it. Reload the page, and try again."],
    large: ["This file is too large", "No recording is larger than 16 MiB."],
    broken: ["This recording is damaged", "Its beginning cannot be read. Try downloading it again."],
    empty: ["This recording is cut off", "It ends before the match begins. Try downloading it again."],
    otherGame: ["This recording cannot be shown", "It is of another game, or its map cannot be read."],
    unreadable: ["This file cannot be read", "It may be a folder, or may have been moved."],
    busy: ["This recording cannot be opened here", "Go to the front page, and open it there."],
    badLink: ["This link is broken", "Part of it is missing. Ask for it again."],
    missing: [
      "This replay is gone",
      `A link works for ${RECORDING_KEEP_HOURS} hours after its match. A file that was downloaded can still be dropped on this page.`,
    ],
    unreachable: ["The replay cannot be loaded", "The server cannot be reached. Try again in a moment."],
  },
};

const chinese: typeof english = {
  play: "播放",
  pause: "暂停",
  again: "重新播放",
  speed: "倍速",
  timeline: "时间轴",
  lastKill: "上一次击杀",
  nextKill: "下一次击杀",
  view: "视角",
  freeCamera: "自由视角",
  sound: "声音",
  touchHint: "拖动平移 · 双指缩放\n点击玩家，以其视角观看",
  mouseHint: "拖动平移 · 滚轮缩放\n点击玩家，以其视角观看",
  keys: "空格 暂停 · ← → 5 秒 · ↑ ↓ 倍速 · , . 击杀 · F 自由视角",
  notInPlay: "该玩家此时不在场上",
  cutOff: ["录像到此中断", "文件中没有对局的其余部分"],
  copyFailed: "请复制本页网址来分享。",
  understood: "知道了",
  problems: {
    foreign: ["这不是录像文件", "请选择 .sightline 文件。对局结束时可在结算界面下载。"],
    newer: ["录像版本过新", "它由更新版本的 Sightline 录制。请刷新页面后重试。"],
    large: ["文件过大", "录像文件不会超过 16 MiB。"],
    broken: ["录像已损坏", "无法读取文件开头，请重新下载。"],
    empty: ["录像不完整", "文件在对局开始前就中断了，请重新下载。"],
    otherGame: ["无法显示此录像", "它来自其他游戏，或其中的地图无法读取。"],
    unreadable: ["无法读取此文件", "它可能是文件夹，或已被移走。"],
    busy: ["无法在此处打开录像", "请返回首页后再打开。"],
    badLink: ["链接无效", "链接不完整，请重新索取。"],
    missing: ["回放已失效", `链接在对局结束后 ${RECORDING_KEEP_HOURS} 小时内有效。已下载的录像仍可拖到本页观看。`],
    unreachable: ["无法加载回放", "无法连接服务器，请稍后再试。"],
  },
};

export const replayWords = language === "en" ? english : chinese;
export type Problem = keyof typeof english.problems;
