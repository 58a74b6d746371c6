import { pooled, type Mean } from "./checks/mean";
import type { Observer } from "./observer";

/** What one run measured. docs/netcode.md defines each. */
export interface Figures {
  shots: number;
  shotsTooLate: number;
  blindHits: number;
  hitAgreement: number;
  correctionsPerMinute: number;
  bufferMs: number;
  starvedShare: number;
  stutterShare: number;
  sightings: number;
  popInShare: number;
  leaks: number;
  sentUnseenShare: number;
  pressToPeerMs: number;
  disconnects: number;
}

export function figuresOf(
  observers: readonly Observer[],
  leaks: number,
  mispredictions: number,
  minutes: number,
): Figures {
  const sum = (count: (observer: Observer) => number): number =>
    observers.reduce((total, observer) => total + count(observer), 0);
  const mean = (pick: (observer: Observer) => Mean): number => pooled(observers.map(pick)).value;
  return {
    shots: sum(({ hits }) => hits.shots),
    shotsTooLate: sum(({ hits }) => hits.tooLate),
    blindHits: sum(({ hits }) => hits.blind),
    hitAgreement: mean(({ hits }) => hits.agreement),
    correctionsPerMinute: mispredictions / observers.length / minutes,
    bufferMs: mean(({ playback }) => playback.behindMs) - mean(({ playback }) => playback.delayMs),
    starvedShare: mean(({ playback }) => playback.starved),
    stutterShare: mean(({ stutter }) => stutter.frames),
    sightings: sum(({ sightings }) => sightings.popIns.count),
    popInShare: mean(({ sightings }) => sightings.popIns),
    leaks,
    sentUnseenShare: mean(({ sightings }) => sightings.sentUnseen),
    pressToPeerMs: mean(({ pressToPeer }) => pressToPeer.ms),
    disconnects: sum(({ disconnects }) => disconnects),
  };
}

/** A row for each figure, and a column for each run. */
export function tableOf(runs: Readonly<Record<string, Figures>>): string {
  const columns = Object.values(runs);
  const line = (name: string, cells: string[]): string =>
    name.padEnd(21) + cells.map((cell) => cell.padStart(10)).join("");
  const rows = (Object.keys(columns[0]) as (keyof Figures)[]).map((key) => {
    const digits = /Share|Agreement/.test(key) ? 4 : key.endsWith("Minute") ? 2 : key.endsWith("Ms") ? 1 : 0;
    return line(
      key,
      columns.map((figures) => (Number.isNaN(figures[key]) ? "-" : figures[key].toFixed(digits))),
    );
  });
  return [line("", Object.keys(runs)), ...rows].join("\n");
}
