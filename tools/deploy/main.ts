import { readFlags } from "../cli/flags";
import { PROJECT_ROOT } from "../cli/project";
import { deploy, DEPLOY_FLAGS, DEPLOY_USAGE } from "./deploy";

await deploy(PROJECT_ROOT, readFlags(`npm run deploy -- ${DEPLOY_USAGE}`, DEPLOY_FLAGS));
