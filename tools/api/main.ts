import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "../cli/project";
import { apiReference, REFERENCE_FILE } from "./reference";

writeFileSync(join(PROJECT_ROOT, REFERENCE_FILE), apiReference());
console.log(`Wrote ${REFERENCE_FILE}.`);
