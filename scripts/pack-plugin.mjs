// `npm run pack:plugin -- [FOLDER]` writes the archive that `pulumi plugin install --file` takes: the plugin with every
// library that it uses, so that it needs Node.js and nothing else.
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { bundlePlugin } from "./bundle.mjs";
import { bundleInParts, LIBRARIES, noticesOf } from "./parts.mjs";

const NAME = "pulumi-resource-external-secrets";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const into = resolve(process.env.INIT_CWD ?? "", process.argv[2] ?? "");
const archive = join(into, `${NAME}-v${version}.tar.gz`);
const folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
try {
  // Pulumi's SDK is a part, as the plugin and the providers' SDKs must share its state.
  const parts = { libraries: LIBRARIES, pulumi: /^@pulumi\/pulumi/ };
  const inputs = await bundleInParts(folder, parts, (...how) => bundlePlugin(folder, ...how));
  copyFileSync("plugin/launcher.sh", join(folder, NAME));
  chmodSync(join(folder, NAME), 0o755);
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  writeFileSync(join(folder, "THIRD-PARTY-LICENSES"), noticesOf(inputs).join("\n\n"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ private: true, type: "commonjs" })}\n`);
  mkdirSync(into, { recursive: true });
  execFileSync("tar", ["-czf", archive, "-C", folder, ...readdirSync(folder)]);
  console.log(archive);
} finally {
  rmSync(folder, { recursive: true });
}
