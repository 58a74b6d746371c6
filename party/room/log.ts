export type LogFields = Record<string, string | number | boolean | undefined>;

/** Takes one structured line. No token is ever among the fields. */
export type Log = (level: "info" | "error", event: string, fields?: LogFields) => void;

export function describeError(error: unknown): LogFields {
  return error instanceof Error ? { error: error.message, stack: error.stack } : { error: String(error) };
}
