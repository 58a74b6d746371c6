import { english, type Words } from "./english";
import { chinese } from "./chinese";

/** The first of the browser's languages that there are words for. */
export const language = navigator.languages
  .find((tag) => /^(en|zh)\b/i.test(tag))
  ?.toLowerCase()
  .startsWith("zh")
  ? "zh-Hans"
  : "en";
export const words: Words = language === "en" ? english : chinese;
