import { Allowance } from "../room/allowance";
import type { Log, LogFields } from "../room/log";

/** Enough for a full room to join at once. Clients can cause lines, so there is a limit. */
const LINE_BURST = 200;
const LINES_PER_SECOND = 5;

/** Writes one JSON object a line. A line that follows some that were left out says how many. */
export function consoleLog(context: () => LogFields = () => ({})): Log {
  const budget = (): { allowance: Allowance; dropped: number } => ({
    allowance: new Allowance(LINE_BURST, LINES_PER_SECOND / 1000),
    dropped: 0,
  });
  const budgets = { info: budget(), error: budget() };
  return (level, event, fields) => {
    const { allowance, dropped } = budgets[level];
    if (!allowance.take(Date.now())) return void budgets[level].dropped++;
    budgets[level].dropped = 0;
    const time = new Date().toISOString();
    const line = JSON.stringify({ time, level, event, ...context(), ...fields, dropped: dropped || undefined });
    if (level === "error") console.error(line);
    else console.log(line);
  };
}
