import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { PROJECT_ROOT } from "../cli/project";
import { ENTRIES } from "./entries";

export const COMPILER_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  strict: true,
  skipLibCheck: true,
  types: ["@cloudflare/workers-types"],
  typeRoots: [join(PROJECT_ROOT, "node_modules")],
};

/** The engine's declarations, by their paths from the root. What is marked as internal is left out. */
export function declarations(): Map<string, string> {
  const options = {
    ...COMPILER_OPTIONS,
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    noCheck: true,
  };
  const program = ts.createProgram(
    Object.values(ENTRIES).map((file) => join(PROJECT_ROOT, file)),
    options,
  );
  const files = new Map<string, string>();
  program.emit(undefined, (path, text) => {
    // Node's own resolution wants extensions, and has no use for styles.
    const portable = text.replace(/^import "[^"]+\.css";\n/gm, "").replace(/((?:from |import\()"\.[^"]*)"/g, '$1.js"');
    files.set(relative(PROJECT_ROOT, path), portable);
  });
  return files;
}

export function writeDeclarations(folder: string): void {
  for (const [path, text] of declarations()) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
