// `npm run release` under a publisher's name, and each of its artifacts as a stranger gets it.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { manifestsOf } from "../hosts/others.js";
import { newWorld } from "../hosts/support.js";
import { from } from "../hosts/world.js";
import { putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { installCurrentPulumi, installPython, ROOT } from "../lab/tools.js";
import { newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const PROVIDER = `terraform-provider-externalsecrets_${version}`;
const FILES = {
  cli: `eso-sync_${version}_linux_amd64.tar.gz`,
  npm: `pulumi-external-secrets-${version}.tgz`,
  materials: `pulumi-external-secrets_${version}.cdx.json`,
  plugin: `pulumi-resource-external-secrets-v${version}-linux-amd64.tar.gz`,
  wheel: `pulumi_external_secrets-${version}-py3-none-any.whl`,
  modules: `terraform-modules_${version}.zip`,
  provider: `${PROVIDER}_linux_amd64.zip`,
  manifest: `${PROVIDER}_manifest.json`,
};

async function release() {
  const cwd = Stack.bareFolder();
  await mustRun("git", ["clone", ROOT, cwd]);
  cpSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), { recursive: true, verbatimSymlinks: true });
  await mustRun("npm", ["pkg", "set", "publisher=acme"], { cwd });
  for (const script of ["generate", "release"]) await mustRun("npm", ["run", script], { cwd });
  return join(cwd, "release");
}

describe("a release", THOROUGH, () => {
  let folder: string;
  const at = (file: string) => join(folder, file);
  beforeAll(async () => {
    folder = await release();
    await putKv("apps/db", { username: "app" });
  }, 600_000);

  it("has each file, and the same checksums when it is built again elsewhere", async () => {
    expect(readdirSync(folder).sort()).toEqual(
      [...Object.values(FILES), "SHA256SUMS", `${PROVIDER}_SHA256SUMS`].sort(),
    );
    expect((await mustRun("sha256sum", ["--check", "SHA256SUMS"], { cwd: folder })).stdout.match(/OK/g)).toHaveLength(
      8,
    );
    expect(readFileSync(join(await release(), "SHA256SUMS"), "utf8")).toBe(readFileSync(at("SHA256SUMS"), "utf8"));
  });

  it("names the publisher in the modules, and a licence for each library", () => {
    expect(Buffer.from(unzipSync(readFileSync(at(FILES.modules)))["ibm/versions.tf"]).toString()).toContain(
      '"acme/externalsecrets"',
    );
    const { components } = JSON.parse(readFileSync(at(FILES.materials), "utf8"));
    expect(components.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["node", "zod", "@azure/identity", "@grpc/grpc-js"]),
    );
    expect(components.filter(({ licenses }) => typeof licenses[0].expression !== "string")).toEqual([]);
  });

  it("eso-sync syncs a Secret with nothing else on PATH", async () => {
    const [cwd, ns] = [Stack.bareFolder(), await newWorld()];
    await mustRun("tar", ["-xzf", at(FILES.cli)], { cwd });
    const input = JSON.stringify(manifestsOf(ns, { secrets: { db: from("apps/db", "username") } }));
    await mustRun("eso-sync", ["apply", "-f", "-"], {
      cwd,
      input,
      env: { PATH: cwd, NODE_OPTIONS: "--require ./absent.cjs" },
    });
    expect(await textOf(ns, "db")).toEqual({ username: "app" });
  });

  it("the wheel and the plugin run the Python example with no Node.js, in one process of the plugin", async () => {
    const [namespace, { VAULT_ADDR, VAULT_TOKEN }, { python }] = [await newNamespace(), process.env, installPython()];
    const stack = await Stack.example("python", { vaultAddress: VAULT_ADDR, vaultToken: VAULT_TOKEN, namespace });
    const env = { PATH: installCurrentPulumi(), PULUMI_HOME: Stack.bareFolder(), PYTHONPATH: Stack.bareFolder() };
    await mustRun(python, [
      "-m",
      "pip",
      "install",
      "--no-deps",
      "--no-index",
      "--target",
      env.PYTHONPATH,
      at(FILES.wheel),
    ]);
    await mustRun(
      "pulumi",
      ["plugin", "install", "resource", "external-secrets", version, "--file", at(FILES.plugin)],
      { env },
    );
    await mustRun(python, [join(ROOT, "test/plugin/programs/inline.py"), stack.name, "up"], { cwd: stack.folder, env });
    expect(await textOf(namespace, "db")).toEqual({ username: "app" });
    const { resources } = JSON.parse(await stack.exported()).deployment;
    const providers = resources.filter(({ type }) => type === "pulumi:providers:external-secrets");
    expect(providers.map(({ inputs }) => JSON.stringify(inputs))).toEqual([
      expect.stringContaining("github://api.github.com/acme/"),
    ]);
  });
});
