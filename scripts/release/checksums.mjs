// `checksums.mjs FOLDER` lists the checksums of a release's files, also after those of several platforms were joined.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const provider = `terraform-provider-externalsecrets_${version}_`;

const lineOf = (name) =>
  `${createHash("sha256")
    .update(readFileSync(join(folder, name)))
    .digest("hex")}  ${name}\n`;
const lines = readdirSync(folder)
  .filter((name) => !name.includes("SHA256SUMS"))
  .sort()
  .map(lineOf);
writeFileSync(join(folder, "SHA256SUMS"), lines.join(""));
// Terraform's registry wants a list of the provider's files alone.
writeFileSync(join(folder, `${provider}SHA256SUMS`), lines.filter((line) => line.includes(provider)).join(""));
