// Joins each entry point into one file, with the parts of the small libraries that it uses. Loading them file by file
// takes longer than all that `eso-sync validate` does. The cloud SDKs stay outside, and load when a store needs them.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const INSIDE = ["@marcbachmann/cel-js", "commander", "yaml", "zod"];

const NO_MAP = `//# sourceMappingURL=data:application/json;base64,${btoa('{"version":3,"sources":["library"],"sourcesContent":[""],"mappings":"AAAA"}')}`;

/** The source maps stay small by mapping our own code alone. */
const leaveLibrariesUnmapped = {
  name: "leave-libraries-unmapped",
  setup: ({ onLoad }) =>
    onLoad({ filter: /node_modules.*\.js$/ }, ({ path }) => ({ contents: `${readFileSync(path, "utf8")}\n${NO_MAP}` })),
};

export const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  lineLimit: 200,
  // Its Node.js build looks up LOG_TOKENS for every token, which is slow, and with that set prints what it parses.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  logLevel: "warning",
};

export async function bundlePlugin(folder, external, plugins = []) {
  const built = await build({
    ...COMMON,
    entryPoints: { bundle: "plugin/main.ts" },
    outdir: folder,
    external,
    plugins,
    metafile: true,
  });
  copyFileSync("plugin/start.cjs", `${folder}/start.cjs`);
  chmodSync(`${folder}/start.cjs`, 0o755);
  return built;
}

export async function bundle() {
  const { dependencies, peerDependencies, version, bin } = JSON.parse(readFileSync("package.json", "utf8"));
  const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INSIDE.includes(name));
  await build({
    ...COMMON,
    entryPoints: { index: "index.ts", "bin/eso-sync": "cli/main.ts" },
    outdir: "dist",
    // Pulumi would parse a linked map in every run, and keep it.
    sourcemap: "external",
    plugins: [leaveLibrariesUnmapped],
    external,
    define: { "process.env.ESO_SYNC_VERSION": JSON.stringify(version) },
  });
  await bundlePlugin("dist/bin/plugin", external);
  chmodSync(bin["eso-sync"], 0o755);
  const notices = INSIDE.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
  writeFileSync("dist/THIRD-PARTY-LICENSES", notices.join("\n\n"));
}
