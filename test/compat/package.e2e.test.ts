/** @module-tag thorough */
// The package as a stranger installs it, in projects outside the checkout.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { listSecrets, newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const NAME = "pulumi-external-secrets";
const { devDependencies, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const peers = Object.fromEntries(
  ["@pulumi/pulumi", "@pulumi/kubernetes"].map((name) => [name, devDependencies[name].replace("^", "")]),
);
/** Without Pulumi on PATH, its SDK's install script downloads no plugin. */
const env = {
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !/tools-\w+/.test(folder))
    .join(delimiter),
};

const PROGRAM = `
const store = new SecretStore("vault", {
  engine: new DirectSync("cluster"),
  namespace: process.env.NAMESPACE,
  provider: { vault: { server: process.env.VAULT_ADDR, path: "secret", auth: { token: process.env.VAULT_TOKEN } } },
});
new ExternalSecret("db", { store, dataFrom: [{ extract: "packaged/db" }] });`;
const EXPORTS = "{ DirectSync, ExternalSecret, SecretStore }";
const BY_REQUIRE = `const ${EXPORTS} = require("${NAME}");${PROGRAM}`;

function project(manifest: object, files: Record<string, string>) {
  const folder = mkdtempSync(join(process.env.LAB_DIR, "user-"));
  const all = {
    "package.json": JSON.stringify(manifest),
    "Pulumi.yaml": "name: user\nruntime: { name: nodejs, options: { typescript: false } }\n",
    ...files,
  };
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function pack(cwd: string) {
  const into = mkdtempSync(join(process.env.LAB_DIR, "packed-"));
  const [{ filename, files }] = JSON.parse(
    (await mustRun("npm", ["pack", "--json", `--pack-destination=${into}`], { cwd })).stdout,
  );
  return { archive: `file:${join(into, filename)}`, files: files.map(({ path }) => path) };
}

/** `between` runs after the first update, and must leave nothing to change. */
async function expectSyncs(folder: string, between?: () => Promise<unknown>) {
  const [stack, namespace] = [await Stack.at(folder), await newNamespace()];
  stack.env.NAMESPACE = namespace;
  await stack.up();
  expect(await textOf(namespace, "db")).toEqual({ password: "p" });
  await between?.();
  await stack.up("--expect-no-changes");
  await stack.destroy();
  expect(await listSecrets(namespace)).toEqual([]);
}

const expectCli = async (cwd: string) =>
  expect((await mustRun("npx", ["--no", "--", "eso-sync", "--version"], { cwd, env })).stdout).toBe(`${version}\n`);

let packed: Awaited<ReturnType<typeof pack>>;
beforeAll(async () => {
  await putKv("packaged/db", { password: "p" });
  packed = await pack(ROOT);
});

it("holds types, source maps and a licence, and no tests", () => {
  expect(packed.files).toEqual(
    expect.arrayContaining(["LICENSE", "README.md", "dist/index.d.ts", "dist/index.js.map"]),
  );
  expect(packed.files.filter((path) => /test|\blab\b|bench|examples/.test(path))).toEqual([]);
});

it("works from a git URL with npm, by import", THOROUGH, async () => {
  const cwd = project(
    { type: "module", main: "index.js", dependencies: { ...peers, [NAME]: `git+file://${ROOT}` } },
    { "index.js": `import ${EXPORTS} from "${NAME}";${PROGRAM}` },
  );
  await mustRun("npm", ["install", "--prefer-offline"], { cwd, env });
  await expectSyncs(cwd);
  await expectCli(cwd);
});

it("installs less than 40 MB without Pulumi's SDKs", async () => {
  const cwd = project({ dependencies: { [NAME]: packed.archive } }, {});
  await mustRun("npm", ["install", "--prefer-offline", "--legacy-peer-deps"], { cwd, env });
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([NAME, "zod"]);
  expect(Number.parseInt((await mustRun("du", ["-sb", "node_modules"], { cwd })).stdout, 10)).toBeLessThan(40e6);
  await expectCli(cwd);
});

it("works from its archive with pnpm, by require, and then only as a dependency of a component package", async () => {
  const component = await pack(
    project(
      { name: "platform", version: "1.0.0", dependencies: { [NAME]: packed.archive }, peerDependencies: peers },
      { "index.js": BY_REQUIRE },
    ),
  );
  const cwd = project({ dependencies: { ...peers, [NAME]: packed.archive } }, { "index.js": BY_REQUIRE });
  const pnpm = (...args: string[]) =>
    mustRun("pnpm", args, {
      cwd,
      env: { ...env, npm_config_ignore_scripts: "true", npm_config_block_exotic_subdeps: "false" },
    });
  await pnpm("install", "--no-frozen-lockfile");
  await expectCli(cwd);
  await expectSyncs(cwd, async () => {
    await pnpm("remove", NAME);
    await pnpm("add", component.archive);
    writeFileSync(join(cwd, "index.js"), 'require("platform");');
  });
});
