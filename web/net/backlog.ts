import type { Report } from "./messages";

/** Two seconds of snapshots and their events. */
const MAX_FLEETING = 128;
const MAX_REPORTS = 4096;

function isFleeting(report: Report): boolean {
  return report.kind === "snapshot" || (report.kind === "events" && !report.reliable);
}

/** The reports that wait for a page which is busy or frozen. Old snapshots and bounded events give way to new ones. */
export class Backlog {
  #reports: Report[] = [];
  #fleeting = 0;

  /** Returns false if the report could not be kept. */
  add(report: Report): boolean {
    if (this.#reports.length >= MAX_REPORTS && report.kind !== "closed") return false;
    this.#reports.push(report);
    if (!isFleeting(report)) return true;
    if (this.#fleeting < MAX_FLEETING) this.#fleeting++;
    else this.#reports.splice(this.#reports.findIndex(isFleeting), 1);
    return true;
  }

  take(): Report[] {
    const reports = this.#reports;
    this.#reports = [];
    this.#fleeting = 0;
    return reports;
  }
}
