import { resolve } from "node:path";
import { parseArgs, type ParseArgsConfig } from "node:util";

/** A mistake that the person can mend. The launcher prints its message as one line, with no stack. */
export class UsageError extends Error {
  override name = "UsageError";
}

type Options = NonNullable<ParseArgsConfig["options"]>;
type Flags<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>["values"];

/** Reads the command line. `usage` is one line, shown for `--help` and after a mistake. `operand` names one argument that must come too. */
export function readFlags<const O extends Options>(
  usage: string,
  options: O,
  operand?: string,
): Flags<O> & { operand: string } {
  if (process.argv.includes("--help") || process.argv.includes("-h")) {
    console.log(`Usage: ${usage}`);
    process.exit(0);
  }
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: operand !== undefined });
    if (operand && (positionals.length !== 1 || positionals[0] === "")) throw new Error(`Give one ${operand}`);
    return { ...values, operand: positionals[0] };
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}. Usage: ${usage}`);
  }
}

/** npm runs scripts from the project's root, and says where the person really is. */
export function fromHere(path: string): string {
  const isScript = process.env.npm_command === "start" || process.env.npm_command?.startsWith("run");
  return resolve((isScript && process.env.INIT_CWD) || "", path);
}

export function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`--${flag} must be a whole number from ${min} to ${max}, not "${text}".`);
}
