// Bundles a program in parts. Node.js parses the whole of a file that it loads, so each library that few programs use
// lies in a file of its own, which loads when it is first needed.
import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { build } from "esbuild";

/** By the imports that go into each. A part may use the ones after it. */
export const PARTS = {
  aws: /^@aws-sdk\//,
  azure: /^@azure\//,
  gcp: /^(@google-cloud\/|google-auth-library)/,
  ibm: /^@?ibm-cloud/,
  crypto: /^(node-forge|@noble\/curves|bcryptjs)/,
  regexp: /^re2js/,
  proxies: /^(hpagent|socks-proxy-agent)/,
  cel: /^@marcbachmann\/cel-js/,
  yaml: /^yaml$/,
};

/** Native code and WebAssembly cannot be bundled. */
export const OUTSIDE = ["@1password/sdk", "@bitwarden/sdk-napi"];

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  lineLimit: 200,
  // Its Node.js build looks up LOG_TOKENS for every token, which is slow, and with that set prints what it parses.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  // A file that is embedded in an executable cannot use import().
  supported: { "dynamic-import": false },
  define: { "process.env.ESO_SYNC_VERSION": JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version) },
  metafile: true,
  logLevel: "warning",
};

/** A plugin never calls these parts of Pulumi's SDK, and one loads the TypeScript compiler from beside its own files. */
const withoutUnused = {
  name: "without-unused",
  setup: ({ onLoad }) =>
    onLoad({ filter: /@pulumi.pulumi.(runtime.closure|automation)./ }, () => ({ contents: "module.exports = {};" })),
};

/** Leaves the part's modules out of `file`, and notes which of them it must offer. */
const takenFrom = ({ name, filter, modules }, file) => ({
  name: `taken-from-${name}`,
  setup({ onResolve, onLoad }) {
    onResolve({ filter }, ({ path, namespace }) =>
      namespace === "file" || !namespace ? { path, namespace: name } : undefined,
    );
    onResolve({ filter: /./, namespace: name }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: name }, ({ path }) => {
      modules.add(path);
      return { contents: `module.exports = require("./${posix.relative(dirname(file), `${name}.js`)}")["${path}"]();` };
    });
  },
});

/**
 * `entries` gives the source of each file that is to be made in `folder`. `own` has further options of esbuild for
 * those. Gives the paths of all that went in.
 */
export async function bundleInParts(folder, entries, { parts: filters = PARTS, external = [], own = {} } = {}) {
  const parts = Object.entries(filters).map(([name, filter]) => ({ name, filter, modules: new Set() }));
  const inputs = [];
  async function bundle(file, later, options) {
    const plugins = [withoutUnused, ...later.map((part) => takenFrom(part, file)), ...(options.plugins ?? [])];
    const placed = { outfile: join(folder, file), external: [...OUTSIDE, ...external], plugins };
    inputs.push(...Object.keys((await build({ ...COMMON, ...options, ...placed })).metafile.inputs));
  }
  for (const [file, source] of Object.entries(entries)) await bundle(file, parts, { ...own, entryPoints: [source] });
  for (const [index, { name, modules }] of parts.entries()) {
    const contents = [...modules]
      .sort()
      .map((path) => `exports["${path}"] = () => require("${path}");`)
      .join("\n");
    if (contents) await bundle(`${name}.js`, parts.slice(index + 1), { stdin: { contents, resolveDir: "." } });
  }
  return inputs;
}
