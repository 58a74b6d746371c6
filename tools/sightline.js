#!/usr/bin/env node
import { report } from "./node-version.js";

import("../dist/cli/main.js").catch(report);
