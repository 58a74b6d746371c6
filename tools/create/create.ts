import { execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { UsageError } from "../cli/flags";
import { PROJECT_ROOT, readManifest } from "../cli/project";

/** Folders of `examples/`. The first is the default. */
export const TEMPLATES = ["starter", "football"] as const;
const TOOLS = ["partykit", "typescript", "vitest"];
const IGNORED = ["node_modules/", "dist/", ".state/", ".wrangler/", ".partykit/", ".dev.vars"];

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Packs this very package into the game, which so depends on no registry having it. Returns the file's name. */
function vendor(folder: string): string {
  const manifest = readManifest();
  const copy = mkdtempSync(join(tmpdir(), "sightline-"));
  try {
    for (const file of manifest.files)
      if (!file.startsWith("!")) cpSync(join(PROJECT_ROOT, file), join(copy, file), { recursive: true });
    // It is built already, and has none of the sources that its scripts would build it from.
    writeFileSync(join(copy, "package.json"), json({ ...manifest, scripts: undefined }));
    execSync("npm pack --silent", { cwd: copy, stdio: ["ignore", "ignore", "inherit"] });
    const name = `${manifest.name}-${manifest.version}.tgz`;
    mkdirSync(folder, { recursive: true });
    cpSync(join(copy, name), join(folder, name));
    return name;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

export function create(folder: string, template: string): void {
  const target = resolve(folder);
  if (!TEMPLATES.some((known) => known === template))
    throw new UsageError(`--from must be ${TEMPLATES.join(" or ")}, not "${template}".`);
  if (existsSync(target) && (!statSync(target).isDirectory() || readdirSync(target).length > 0))
    throw new UsageError(`${folder} is not an empty folder. Nothing was changed; choose another name.`);

  // What both npm and Cloudflare take as a name.
  const name =
    basename(target)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 50)
      .replace(/^-|-$/g, "") || "my-game";
  const { devDependencies } = readManifest();
  const source = join(PROJECT_ROOT, "examples", template);
  const tarball = vendor(join(target, "vendor"));
  cpSync(source, target, { recursive: true, filter: (path) => !IGNORED.includes(`${relative(source, path)}/`) });
  for (const file of ["wrangler.jsonc", "partykit.json"])
    writeFileSync(
      join(target, file),
      readFileSync(join(source, file), "utf8").replace(`"name": "${template}"`, `"name": "${name}"`),
    );
  writeFileSync(join(target, ".gitignore"), `${IGNORED.join("\n")}\n`);
  writeFileSync(
    join(target, "package.json"),
    json({
      name,
      private: true,
      type: "module",
      scripts: {
        dev: "sightline dev",
        build: "sightline build",
        deploy: "sightline deploy",
        test: "vitest run",
        typecheck: "tsc",
      },
      dependencies: { sightline: `file:vendor/${tarball}` },
      devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, devDependencies[tool]])),
    }),
  );
  console.log(
    `Made ${name}. Now:\n\n  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}\n  npm install\n  npm run dev\n`,
  );
}
