// `npm run generate` writes the argument types, the references and the providers' schemas. With --check it only fails if one is stale.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { argumentFiles } from "./args.js";
import { esoShapes } from "./eso-shapes.js";
import { pluginSchema } from "./plugin-schema.js";
import { referencePages } from "./reference.js";
import { terraformFiles } from "./terraform.js";
import { moduleFiles, moduleReadmes } from "./terraform-modules.js";

// In this order, as the reference and the plugin's schema are made from the types.
for (const generate of [
  esoShapes,
  argumentFiles,
  referencePages,
  pluginSchema,
  terraformFiles,
  moduleFiles,
  moduleReadmes,
]) {
  for (const [path, text] of generate()) {
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    if (process.argv.includes("--check")) {
      console.error(`${path} is stale. Run \`npm run generate\`.`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }
}
