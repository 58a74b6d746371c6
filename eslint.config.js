import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const ENGINE = ["protocol/**", "party/{room,lobby,hosts}/**", "web/{client,net,kit}/**"];
const PURE = ["protocol/**", "game/**", "party/room/**", "web/client/**"];

const folder = (names, message) => ({ regex: `^(\\.\\./)+(${names})(/|$)`, message });
const NO_GAME = folder("game(?=/)", "The engine knows no game.");
const NO_FACE = folder("input|scene|ui|audio|replay|main", "The engine knows nothing of the shooter's page.");
const NO_RULES = folder("(game/)?rules", "Rules run in the room alone.");
const NO_PARTY = folder("party", "Only tools and tests join the room to the page.");
const NO_WEB = folder("web", "Only tools and tests join the room to the page.");
const NO_TOOLS = folder("tools|test|examples", "The product does not depend on its tools or examples.");
const NO_TOOLS_BUT_IMPORTER = folder(
  "tools(?!/tiled/)|test|examples",
  "Of the tools, the page uses only the importer.",
);
const NO_NODE = { regex: "^(?!\\.|@rgrove/parse-xml$)", message: "The importer runs in the page too." };
const NO_OTHER_TOOLS = folder("cli|serve", "The importer runs in the page too.");
const NO_HOSTS = folder("hosts|lobby", "A room knows no host.");
const NO_PIXI = { regex: "^pixi\\.js", message: "The engine draws nothing." };
const NO_PACKAGES = { regex: "^(?!\\.|cbor-x/index-no-eval$)", message: "Pure code imports no platform." };
const NO_SOCKET = folder("net/(?!messages$).*", "A client knows its network side only by their messages.");
const ONLY_PROTOCOL = { regex: "^(?!\\.)", message: "A game imports only the protocol." };

/** Like ESLint's rule of the same name, which does not look at `import()`. */
const noRestrictedImports = {
  meta: { schema: false },
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration[source]"({ source }) {
      const broken = context.options.find(({ regex }) => new RegExp(regex).test(source.value));
      if (broken) context.report({ node: source, message: broken.message });
    },
  }),
};
const design = { rules: { "no-restricted-imports": noRestrictedImports } };
const restrict = (files, ...patterns) => ({
  files,
  plugins: { design },
  rules: { "design/no-restricted-imports": ["error", ...patterns] },
});
const imports = (files, ...patterns) => restrict(files, NO_TOOLS, ...patterns);

const IMPURE = [
  "Date",
  "performance",
  "setTimeout",
  "setInterval",
  "setImmediate",
  "queueMicrotask",
  "requestAnimationFrame",
  "requestIdleCallback",
  "fetch",
  "XMLHttpRequest",
  "postMessage",
  "addEventListener",
  "indexedDB",
  "caches",
  "WebSocket",
  "Worker",
  "crypto",
  "console",
  "process",
  "globalThis",
  "window",
  "document",
  "navigator",
  "location",
  "localStorage",
  "sessionStorage",
  "self",
];
const INEXACT = "a?(sin|cos|tan)h?|atan2|hypot|exp|expm1|log|log2|log10|log1p|pow|cbrt";
const EXACT_ONLY = [
  {
    selector: "VariableDeclarator[init.name='Math'], MemberExpression[object.name='Math'][computed=true]",
    message: "Write Math.name, so that the linter can tell what is used.",
  },
  { selector: "MemberExpression[object.name='Math'][property.name='random']", message: "Use the seeded generator." },
  {
    selector: `MemberExpression[object.name='Math'][property.name=/^(${INEXACT})$/], [operator=/^\\*\\*/]`,
    message: "This gives different bits in different browsers. Use protocol/math.",
  },
];
const NO_SHOOTER_WORDS = {
  selector:
    ":matches(Identifier, PrivateIdentifier)[name=/weapon|bullet|ammo|grenade|rifle|bomb|shooter|deathmatch|damage/i]",
  message: "The engine has no shooter vocabulary.",
};

export default defineConfig(
  // A .tsx file here is a tileset of Tiled's.
  { ignores: ["**/{dist,.wrangler,.partykit,.state}/", "**/*.tsx"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } } },
  {
    files: ["{protocol,game,party,web,tools}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "People's text stays text.",
        })),
      ],
    },
  },
  {
    files: ["examples/**"],
    plugins: { design },
    rules: {
      "design/no-restricted-imports": [
        "error",
        { regex: "^\\.\\./\\.\\./", message: "An example uses only the package's entry points." },
      ],
    },
  },
  imports(["party/**"], NO_WEB),
  imports(["web/**"], NO_PARTY, NO_RULES),
  restrict(["web/ui/maps/**", "web/ui/words/map-problems.ts"], NO_TOOLS_BUT_IMPORTER, NO_PARTY, NO_RULES),
  restrict(["tools/tiled/**"], NO_NODE, NO_OTHER_TOOLS, NO_PARTY, NO_WEB, NO_RULES),
  imports(["protocol/**"], NO_GAME, NO_PARTY, NO_WEB, NO_PACKAGES),
  imports(["game/**"], NO_PARTY, NO_WEB, ONLY_PROTOCOL),
  imports(["game/shared/**"], NO_PARTY, NO_WEB, NO_RULES, ONLY_PROTOCOL),
  imports(["party/{lobby,hosts}/**"], NO_WEB, NO_GAME),
  imports(["party/room/**"], NO_WEB, NO_GAME, NO_HOSTS, NO_PACKAGES),
  imports(["web/{net,kit}/**"], NO_PARTY, NO_GAME, NO_FACE, NO_PIXI),
  imports(["web/client/**"], NO_PARTY, NO_GAME, NO_FACE, NO_SOCKET, NO_PACKAGES),
  {
    files: PURE,
    rules: {
      "no-restricted-globals": [
        "error",
        ...IMPURE.map((name) => ({ name, message: "Time and bytes come in as arguments." })),
      ],
    },
  },
  { files: ENGINE, rules: { "no-restricted-syntax": ["error", NO_SHOOTER_WORDS] } },
  { files: PURE, rules: { "no-restricted-syntax": ["error", ...EXACT_ONLY, NO_SHOOTER_WORDS] } },
  { files: ["game/**"], rules: { "no-restricted-syntax": ["error", ...EXACT_ONLY] } },
);
