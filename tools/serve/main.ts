import { PROJECT_ROOT } from "../cli/project";
import { readFlags } from "../cli/flags";
import { serve, SHOOTER_FLAGS, SHOOTER_USAGE } from "./serve";

const flags = readFlags(`npm start -- ${SHOOTER_USAGE}`, {
  ...SHOOTER_FLAGS,
  watch: { type: "boolean", default: false },
});
await serve(PROJECT_ROOT, flags.watch ? "develop" : "build", flags, PROJECT_ROOT);
