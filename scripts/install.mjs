// Installs the locked dependencies unless they are there already, so that every npm script works in a fresh clone.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") + 5000 < modified("package-lock.json")) {
  console.error("Installing dependencies…");
  // No install script is needed, and Pulumi's would download a plugin.
  // Under `npm install -g GIT_URL`, which pre-commit runs, npm hands its "global" down to this install.
  const args = ["ci", "--ignore-scripts", "--include=dev", "--global=false"];
  process.exit(spawnSync("npm", args, { stdio: ["ignore", 2, 2], shell: process.platform === "win32" }).status ?? 1);
}
