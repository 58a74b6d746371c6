/** Lays rows out in columns, under the keys of the first. */
export function table(rows: readonly Record<string, string | number>[]): string {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  return lines.map((line) => line.map((cell, i) => cell[i ? "padStart" : "padEnd"](widths[i])).join("  ")).join("\n");
}

/** Says how far a long run has come, on standard error, so that standard output holds only the result. */
export function progress(text: string): void {
  console.error(text);
}
