/**
 * The text that Pulumi stores with each of our resources and runs to get its provider. It holds no code of ours and no
 * path, so state keeps working when the package is upgraded or moved. It is evaluated with no module of its own, so it
 * searches the project's dependencies, and theirs, for the package: under pnpm a transitive one is not in reach.
 */
export function shimOf(provider: string): string {
  return `exports.handler = () => {
const { createRequire } = require("module"), fs = require("fs"), path = require("path");
const folders = new Set();
for (let at = process.cwd(); !folders.has(at); at = path.dirname(at)) folders.add(at);
for (const folder of folders) {
  const manifest = path.join(folder, "package.json"), load = createRequire(manifest);
  let entry, declared = {};
  try { entry = load.resolve("pulumi-external-secrets/providers"); } catch {}
  if (entry) return load(entry).${provider};
  try { declared = load(manifest); } catch {}
  for (const name in { ...declared.dependencies, ...declared.devDependencies }) {
    const found = (load.resolve.paths(name) || []).map((base) => path.join(base, name)).find(fs.existsSync);
    if (found) folders.add(fs.realpathSync(found));
  }
}
throw new Error("This stack has resources of pulumi-external-secrets. Install that package to update or destroy them.");
};`;
}
