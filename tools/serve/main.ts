import { PROJECT_ROOT } from "../cli/project";
import { readFlags } from "../cli/flags";
import { serve, SERVE_FLAGS, SERVE_USAGE } from "./serve";

const flags = readFlags(`npm start -- ${SERVE_USAGE}`, { ...SERVE_FLAGS, watch: { type: "boolean", default: false } });
await serve(PROJECT_ROOT, flags.watch ? "develop" : "build", flags, PROJECT_ROOT);
