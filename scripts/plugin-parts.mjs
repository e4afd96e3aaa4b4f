// Splits the packed plugin into files. Pulumi starts it up to three times in a run, and Node.js parses the whole of a
// file each time, so the libraries that few programs use are kept in one that loads when it is needed.
import { join } from "node:path";
import { build } from "esbuild";
import { bundlePlugin, COMMON } from "./bundle.mjs";

/** A part may use the ones after it. Pulumi's SDK is one, as the plugin and the providers' SDKs must share its state. */
const PARTS = {
  libraries:
    /^(@aws-sdk\/|@azure\/|@google-cloud\/|google-auth-|@?ibm-cloud|node-forge|re2js|@pulumi\/(aws|azure|gcp|kube))/,
  pulumi: /^@pulumi\/pulumi/,
};

/** Native code and WebAssembly cannot be bundled. */
const OUTSIDE = ["@1password/sdk", "@bitwarden/sdk-napi"];

/** A plugin never calls these parts of Pulumi's SDK, and one loads the TypeScript compiler from beside its own files. */
const withoutUnused = {
  name: "without-unused",
  setup: ({ onLoad }) =>
    onLoad({ filter: /@pulumi.pulumi.(runtime.closure|automation)./ }, () => ({ contents: "module.exports = {};" })),
};

/** Leaves the part's modules out, and notes which of them it must offer. */
const takenFrom = ({ name, filter, modules }) => ({
  name: `taken-from-${name}`,
  setup({ onResolve, onLoad }) {
    onResolve({ filter }, ({ path }) => ({ path, namespace: name }));
    onResolve({ filter: /./, namespace: name }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: name }, ({ path }) => {
      modules.add(path);
      return { contents: `module.exports = require("./${name}.js")["${path}"]();` };
    });
  },
});

/** Gives the paths of all that went in. */
export async function bundleInParts(folder) {
  const parts = Object.entries(PARTS).map(([name, filter]) => ({ name, filter, modules: new Set() }));
  const built = [await bundlePlugin(folder, OUTSIDE, parts.map(takenFrom))];
  for (const [index, { name, modules }] of parts.entries()) {
    const loaders = [...modules].sort().map((path) => `exports["${path}"] = () => require("${path}");`);
    built.push(
      await build({
        ...COMMON,
        stdin: { contents: loaders.join("\n"), resolveDir: "." },
        outfile: join(folder, `${name}.js`),
        plugins: [withoutUnused, ...parts.slice(index + 1).map(takenFrom)],
        metafile: true,
      }),
    );
  }
  return built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
