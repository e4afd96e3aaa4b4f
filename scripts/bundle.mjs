// The npm package's code, with every library inside it but Pulumi's SDKs.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { compileModulesEagerly } from "./eager.mjs";
import { librariesOf, noticesOf } from "./materials.mjs";
import { bundleInParts } from "./parts.mjs";

const ENTRIES = {
  "index.js": "index.ts",
  "providers/index.js": "providers/index.ts",
  "bin/eso-sync.js": "cli/main.ts",
  "bin/plugin/bundle.js": "plugin/main.ts",
};

const NO_MAP = `//# sourceMappingURL=data:application/json;base64,${btoa('{"version":3,"sources":["library"],"sourcesContent":[""],"mappings":"AAAA"}')}`;

/** The source maps stay small by mapping our own code alone. */
const leaveLibrariesUnmapped = {
  name: "leave-libraries-unmapped",
  setup: ({ onLoad }) =>
    onLoad({ filter: /node_modules.*\.js$/, namespace: "file" }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\n${NO_MAP}`,
    })),
};

/** esbuild would copy the SDK's exports for each file that imports them. */
const importPulumiOnce = {
  name: "import-pulumi-once",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@pulumi\/pulumi$/ }, ({ path, namespace }) =>
      namespace === "file" ? { path, namespace: "once" } : { path, external: true },
    );
    onLoad({ filter: /./, namespace: "once" }, ({ path }) => ({ contents: `export * from "${path}";` }));
  },
};

/** Gives the libraries that went in. */
export async function bundle() {
  const { peerDependencies, bin } = JSON.parse(readFileSync("package.json", "utf8"));
  // Pulumi would parse a linked map in every run, and keep it.
  const own = { sourcemap: "external", plugins: [leaveLibrariesUnmapped, importPulumiOnce] };
  const libraries = librariesOf(await bundleInParts("dist", ENTRIES, { external: Object.keys(peerDependencies), own }));
  for (const file of Object.keys(ENTRIES)) compileModulesEagerly(`dist/${file}`);
  copyFileSync("plugin/start.cjs", bin["pulumi-resource-external-secrets"]);
  for (const path of Object.values(bin)) chmodSync(path, 0o755);
  writeFileSync("dist/THIRD-PARTY-LICENSES", noticesOf(libraries));
  return libraries;
}
