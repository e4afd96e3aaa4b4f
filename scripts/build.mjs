// Compiles into dist/ unless the sources are the ones that it was compiled from.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bundle } from "./bundle.mjs";

const STAMP = "node_modules/.cache/dist-sources";

const filesOf = (entry) =>
  entry.endsWith(".ts") ? [entry] : readdirSync(entry, { recursive: true }).map((file) => join(entry, file));
const { include } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
const sources = include
  .filter(existsSync)
  .flatMap(filesOf)
  .filter((file) => /\.(ts|json|cjs)$/.test(file));

const hash = createHash("sha256");
for (const file of [
  "tsconfig.json",
  "package.json",
  "package-lock.json",
  "scripts/bundle.mjs",
  "scripts/eager.mjs",
  "scripts/parts.mjs",
  ...sources.sort(),
])
  hash.update(file).update(readFileSync(file));
const digest = hash.digest("hex");

if (!existsSync("dist/index.js") || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== digest) {
  console.error("Building…");
  for (const stale of [STAMP, "dist"]) rmSync(stale, { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc], { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  await bundle();
  mkdirSync("node_modules/.cache", { recursive: true });
  writeFileSync(STAMP, digest);
}
