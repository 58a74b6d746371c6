import { readFlags } from "../cli/flags";
import { PROJECT_ROOT } from "../cli/project";
import { deploy, DEPLOY_FLAGS, DEPLOY_USAGE } from "./deploy";

const usage = `npm run deploy -- ${DEPLOY_USAGE} [--map FILE]`;
await deploy(PROJECT_ROOT, readFlags(usage, { ...DEPLOY_FLAGS, map: { type: "string" } }));
