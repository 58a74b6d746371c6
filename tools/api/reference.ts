import { join, relative } from "node:path";
import ts from "typescript";
import { PROJECT_ROOT } from "../cli/project";
import { COMPILER_OPTIONS, declarations } from "../package/declarations";
import { ENTRIES } from "../package/entries";

export const REFERENCE_FILE = "docs/api.md";

const PREFACE = `# API reference

Everything that the package exports, as its declarations have it. \`npm run api\` writes this page from the source, and
a test fails when the two differ. A program that uses what is listed here keeps working in every later release.
`;

/** A program over the declarations alone, which is what a user of the package has. */
function declarationProgram(): ts.Program {
  const files = declarations();
  const host = ts.createCompilerHost(COMPILER_OPTIONS);
  const isOurs = (path: string): boolean => !path.includes("node_modules");
  host.fileExists = (path) => (isOurs(path) ? files.has(relative(PROJECT_ROOT, path)) : ts.sys.fileExists(path));
  host.readFile = (path) => (isOurs(path) ? files.get(relative(PROJECT_ROOT, path)) : ts.sys.readFile(path));
  return ts.createProgram(Object.values(ENTRIES).map(declarationPath), COMPILER_OPTIONS, host);
}

function declarationPath(source: string): string {
  return join(PROJECT_ROOT, source.replace(/\.ts$/, ".d.ts"));
}

function statementOf(symbol: ts.Symbol): ts.Node | undefined {
  const node = symbol.declarations?.[0];
  const statement = node && ts.isVariableDeclaration(node) ? node.parent.parent : node;
  return statement?.parent && ts.isSourceFile(statement.parent) && !statement.parent.fileName.includes("node_modules")
    ? statement
    : undefined;
}

function textOf(statement: ts.Node): string {
  return statement
    .getFullText()
    .trim()
    .replace(/^(export )?(declare )?/gm, "")
    .replace(/^ *(#private|private .*);\n/gm, "")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/^( {4})+/gm, (indent) => " ".repeat(indent.length / 2));
}

export function apiReference(): string {
  const program = declarationProgram();
  const checker = program.getTypeChecker();
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const listed = new Set<ts.Node>();
  const section = (heading: string, statements: ts.Node[]): string =>
    `## ${heading}\n\n\`\`\`ts\n${statements.map(textOf).join("\n\n")}\n\`\`\`\n`;

  const sections = Object.entries(ENTRIES).map(([name, source]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(declarationPath(source)) as ts.Node) as ts.Symbol;
    const statements = checker.getExportsOfModule(module).flatMap((symbol) => statementOf(resolved(symbol)) ?? []);
    for (const statement of statements) listed.add(statement);
    return section(`\`${name}\``, statements);
  });

  // A change to a type that an export mentions is a change to the API too.
  const exported = listed.size;
  const follow = (node: ts.Node): void => {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const statement = symbol && statementOf(resolved(symbol));
    if (statement) listed.add(statement);
    node.forEachChild(follow);
  };
  for (const statement of listed) follow(statement);
  return [
    PREFACE,
    ...sections,
    section("Types that these mention, and that are not exported", [...listed].slice(exported)),
  ].join("\n");
}
