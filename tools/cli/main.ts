// The `sightline` command.
import { existsSync } from "node:fs";
import { create, TEMPLATES } from "../create/create";
import { deploy, DEPLOY_FLAGS, DEPLOY_USAGE } from "../deploy/deploy";
import { verifyReplay } from "../replay/command";
import { buildPage } from "../serve/build";
import { serve, SERVE_FLAGS, SERVE_USAGE, SHOOTER_FLAGS, SHOOTER_USAGE } from "../serve/serve";
import { readFlags, UsageError } from "./flags";
import { CHECK_USAGE, checkMap, copyTemplate } from "./map-commands";
import { PROJECT_ROOT, readManifest } from "./project";
import { nearest } from "./spelling";

interface Command {
  readonly arguments: string;
  readonly about: string;
  run(usage: string): Promise<void> | void;
}

function gameHere(): string {
  const missing = ["wrangler.jsonc", "web/index.html"].find((file) => !existsSync(file));
  if (missing)
    throw new UsageError(`There is no game here: ${missing} is missing. Make one with: npx sightline create DIR`);
  return process.cwd();
}

const COMMANDS: Record<string, Command> = {
  serve: {
    arguments: SHOOTER_USAGE,
    about: "Serves the shooter, on a map from Tiled if one is given",
    run: (usage) => serve(PROJECT_ROOT, "prebuilt", readFlags(usage, SHOOTER_FLAGS), process.cwd()),
  },
  "map new": {
    arguments: "DIR",
    about: "Copies a map for the shooter into a folder, to edit in Tiled",
    run: copyTemplate,
  },
  "map check": {
    arguments: CHECK_USAGE,
    about: "Lists every problem of a map from Tiled, and can draw it",
    run: checkMap,
  },
  "replay verify": {
    arguments: "FILE [--rules MODULE]",
    about: "Runs an audit log again, by the shooter's rules or a module's, and confirms its hashes",
    run: verifyReplay,
  },
  create: {
    arguments: `DIR [--from ${TEMPLATES.join("|")}]`,
    about: "Makes a new game in an empty folder",
    run(usage) {
      const { from, operand } = readFlags(usage, { from: { type: "string", default: TEMPLATES[0] } }, "DIR");
      return create(operand, from);
    },
  },
  dev: {
    arguments: SERVE_USAGE,
    about: "Serves the game in this folder, rebuilds it on each save, and explains mistakes",
    run(usage) {
      const flags = readFlags(usage, SERVE_FLAGS);
      return serve(gameHere(), "develop", flags, process.cwd());
    },
  },
  build: {
    arguments: "",
    about: "Builds the page of the game in this folder into dist/web",
    run(usage) {
      readFlags(usage, {});
      return buildPage(gameHere());
    },
  },
  deploy: {
    arguments: DEPLOY_USAGE,
    about: "Puts the game in this folder on your Cloudflare account",
    run(usage) {
      const flags = readFlags(usage, DEPLOY_FLAGS);
      return deploy(gameHere(), flags);
    },
  },
};

const usageOf = (name: string): string => `sightline ${name} ${COMMANDS[name].arguments}`.trim();
/** The commands of two words that begin with the first that was given. */
const family = Object.keys(COMMANDS).filter((key) => key.startsWith(`${process.argv[2]} `));
const isTwoWords = family.length > 0 && /^\w/.test(process.argv[3] ?? "");
const name = process.argv.splice(2, isTwoWords ? 2 : 1).join(" ") || "--help";

if (name === "--version" || name === "-v") console.log(readManifest().version);
else if (["--help", "-h", "help"].includes(name)) {
  const entries = Object.keys(COMMANDS).map((key) => `  ${usageOf(key)}\n      ${COMMANDS[key].about}`);
  console.log(["Usage:", ...entries, "  sightline --version"].join("\n"));
} else if (Object.hasOwn(COMMANDS, name)) await COMMANDS[name].run(usageOf(name));
else if (family.length > 0 && !nearest(name, family)) {
  const usage = `Usage: ${family.map(usageOf).join("\n       ")}`;
  if (!process.argv.some((flag) => flag === "--help" || flag === "-h")) throw new UsageError(usage);
  console.log(usage);
} else {
  const guess = nearest(name, [...Object.keys(COMMANDS), "--help", "--version"]);
  throw new UsageError(
    `There is no command "${name}". ${guess ? `Did you mean "${guess}"?` : "See sightline --help."}`,
  );
}
