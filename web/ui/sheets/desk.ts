import type { Outlook } from "../../scene/outlook";
import type { Sheet } from "../panel";

/** What the sheets of a match can do. */
export interface Desk {
  readonly code: string;
  readonly muted: Set<number>;
  readonly outlook?: Outlook;
  send(text: string): void;
  open(sheet: SheetMaker): void;
  close(): void;
  toggleLab(): void;
  leave(): void;
}

export type SheetMaker = (desk: Desk, outlook: Outlook) => Sheet;
