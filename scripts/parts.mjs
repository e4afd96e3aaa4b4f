// Splits a packed provider into files. Its host starts it several times in a run, and Node.js parses the whole of a
// file each time, so the libraries that few programs use are kept in one that loads when it is needed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { COMMON } from "./bundle.mjs";

export const LIBRARIES =
  /^(@aws-sdk\/|@azure\/|@google-cloud\/|google-auth-|@?ibm-cloud|node-forge|re2js|@pulumi\/(aws|azure|gcp|kube))/;

/** Native code and WebAssembly cannot be bundled. */
export const OUTSIDE = ["@1password/sdk", "@bitwarden/sdk-napi"];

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

/**
 * `filters` says which imports go into each part, and a part may use the ones after it. `bundleFirst` makes the file
 * that starts. Gives the paths of all that went in.
 */
export async function bundleInParts(folder, filters, bundleFirst, options = {}) {
  const parts = Object.entries(filters).map(([name, filter]) => ({ name, filter, modules: new Set() }));
  const built = [await bundleFirst(OUTSIDE, parts.map(takenFrom))];
  for (const [index, { name, modules }] of parts.entries()) {
    const loaders = [...modules].sort().map((path) => `exports["${path}"] = () => require("${path}");`);
    built.push(
      await build({
        ...COMMON,
        stdin: { contents: loaders.join("\n"), resolveDir: "." },
        external: OUTSIDE,
        ...options,
        outfile: join(folder, `${name}.js`),
        plugins: [withoutUnused, ...parts.slice(index + 1).map(takenFrom)],
        metafile: true,
      }),
    );
  }
  return built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

export function noticesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)(\.|-|$)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map((file) => readFileSync(join(folder, file), "utf8"))].join(
      "\n\n",
    );
  });
}
