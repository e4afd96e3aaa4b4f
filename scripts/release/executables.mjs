// The three executables, each in the archive and under the name that its installer looks for.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { librariesOf, noticesOf } from "../materials.mjs";
import { bundleInParts, PARTS } from "../parts.mjs";
import { embed, SUFFIX } from "./embed.mjs";
import { archive, inTemporaryFolder } from "./files.mjs";
import { makePortable } from "./portable.mjs";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
export const ARCH = process.arch.replace("x64", "amd64");
const os = process.platform.replace("win32", "windows");

/** A module with the same exports. The descriptions are half of it, and only the encoded schema has a use for them. */
function asData(exports) {
  const brief = (key, value) => (key === "description" && typeof value === "string" ? "" : value);
  return Object.entries(exports)
    .map(([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value, brief))});`)
    .join("\n");
}

/** Terraform starts the provider four times in one apply, so its schema and its blocks are worked out here. */
async function bundleProvider(folder) {
  const names = ["encoded-schema.js", "main.js", "service.js"];
  const entries = Object.fromEntries(names.map((name) => [name, `terraform/provider/${name.replace(".js", ".ts")}`]));
  const schema = join(folder, "encoded-schema.js");
  const workedOut = () => createRequire(import.meta.url)(schema);
  function setup({ onResolve, onLoad, initialOptions: { outfile } }) {
    onResolve({ filter: /^\.\/(service|encoded-schema)\.js$/ }, ({ path, importer }) =>
      /provider.main\.ts$/.test(importer) ? { path, external: true } : undefined,
    );
    if (outfile !== schema)
      onLoad({ filter: /provider.schema.blocks\.ts$/ }, () => ({ contents: asData(workedOut().blocks) }));
  }
  const inputs = await bundleInParts(folder, entries, { own: { plugins: [{ name: "worked-out-ahead", setup }] } });
  writeFileSync(schema, `exports.base64 = ${JSON.stringify(workedOut().base64)};`);
  return inputs;
}

/** Pulumi's SDK is a part, as the plugin and the providers' SDKs must share its state. */
const PLUGIN_PARTS = { "pulumi-providers": /^@pulumi\/(aws|azure|gcp|kube)/, ...PARTS, pulumi: /^@pulumi\/pulumi/ };

export const EXECUTABLES = {
  cli: {
    name: "eso-sync",
    archiveName: `eso-sync_${version}_${os}_${ARCH}.${SUFFIX ? "zip" : "tar.gz"}`,
    bundle: (folder) => bundleInParts(folder, { "main.js": "cli/main.ts" }),
  },
  plugin: {
    name: "pulumi-resource-external-secrets",
    archiveName: `pulumi-resource-external-secrets-v${version}-${os}-${ARCH}.tar.gz`,
    bundle: (folder) => bundleInParts(folder, { "main.js": "plugin/main.ts" }, { parts: PLUGIN_PARTS }),
  },
  terraform: {
    name: `terraform-provider-externalsecrets_v${version}`,
    archiveName: `terraform-provider-externalsecrets_${version}_${os}_${ARCH}.zip`,
    bundle: bundleProvider,
  },
};

/** Writes the executable and its licences into the folder. Gives its libraries. */
export function writeUnpacked({ name, bundle }, into) {
  mkdirSync(into, { recursive: true });
  return inTemporaryFolder(async (folder) => {
    const libraries = [...librariesOf(await bundle(folder)), await embed(folder, join(into, name + SUFFIX))];
    if (os === "linux") libraries.push(...makePortable(join(into, name)));
    copyFileSync("LICENSE", join(into, "LICENSE"));
    writeFileSync(join(into, "THIRD-PARTY-LICENSES"), noticesOf(libraries));
    return libraries;
  });
}

export function writeArchive(executable, into) {
  mkdirSync(into, { recursive: true });
  return inTemporaryFolder(async (folder) => {
    const libraries = await writeUnpacked(executable, folder);
    await archive(join(into, executable.archiveName), folder);
    return libraries;
  });
}
