// `npm run release` under a publisher's name, and each of its artifacts as a stranger gets it.
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { version } from "../../package.json";
import { manifestsOf } from "../hosts/others.js";
import { newWorld } from "../hosts/support.js";
import { from } from "../hosts/world.js";
import { putKv } from "../lab/clients.js";
import { unpackImage } from "../lab/pods/images.js";
import { freePorts, mustRun, startServer } from "../lab/processes.js";
import { installCrane, installCurrentPulumi, installPython, ROOT } from "../lab/tools.js";
import { newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const PROVIDER = `terraform-provider-externalsecrets_${version}`;
const FILES = {
  image: `eso-sync-image_${version}_linux_amd64.tar`,
  cli: `eso-sync_${version}_linux_amd64.tar.gz`,
  npm: `pulumi-external-secrets-${version}.tgz`,
  materials: `pulumi-external-secrets_${version}.cdx.json`,
  plugin: `pulumi-resource-external-secrets-v${version}-linux-amd64.tar.gz`,
  wheel: `pulumi_external_secrets-${version}-py3-none-any.whl`,
  modules: `terraform-modules_${version}.zip`,
  provider: `${PROVIDER}_linux_amd64.zip`,
  manifest: `${PROVIDER}_manifest.json`,
};

/** With no Pulumi on PATH, the release takes the lab's. */
async function release() {
  const PATH = process.env.PATH.split(delimiter)
    .filter((one) => !existsSync(join(one, "pulumi")))
    .join(delimiter);
  const cwd = Stack.bareFolder();
  await mustRun("git", ["clone", ROOT, cwd]);
  cpSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), { recursive: true, verbatimSymlinks: true });
  await mustRun("npm", ["pkg", "set", "publisher=acme"], { cwd });
  for (const script of ["generate", "release"]) await mustRun("npm", ["run", script], { cwd, env: { PATH } });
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
      9,
    );
    expect(readFileSync(join(await release(), "SHA256SUMS"), "utf8")).toBe(readFileSync(at("SHA256SUMS"), "utf8"));
  });

  it("names the publisher in the modules, and a licence for each library", () => {
    expect(Buffer.from(unzipSync(readFileSync(at(FILES.modules)))["ibm/versions.tf"]).toString()).toContain(
      '"acme/externalsecrets"',
    );
    const { components } = JSON.parse(readFileSync(at(FILES.materials), "utf8"));
    expect(components.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["node", "glibc", "libstdc++", "zod", "@azure/identity", "@grpc/grpc-js"]),
    );
    expect(components.filter(({ licenses }) => typeof licenses[0].expression !== "string")).toEqual([]);
  });

  it("each executable starts, as the workflow tries", async () => {
    const { stdout } = await mustRun(process.execPath, ["scripts/release/start.mjs", folder], { cwd: ROOT });
    expect(stdout.match(/ starts/g)).toHaveLength(3);
  });

  it("the image is small and not root, and the workflow's step publishes it twice over", async () => {
    expect(statSync(at(FILES.image)).size).toBeLessThan(60e6);
    expect((await unpackImage(at(FILES.image), Stack.bareFolder())).User).toBe("65532:65532");
    const [crane, [port]] = [installCrane(), await freePorts(1)];
    const registry = startServer(process.env.LAB_DIR, {}, crane, ["registry", "serve", `--address=127.0.0.1:${port}`]);
    await registry.until(() => fetch(`http://127.0.0.1:${port}/v2/`));
    const { steps } = parse(readFileSync(join(ROOT, ".github/workflows/release.yml"), "utf8")).jobs.publish;
    const PATH = [join(crane, ".."), process.env.PATH].join(delimiter);
    const env = { PATH, IMAGE: `127.0.0.1:${port}/acme/eso-sync`, GITHUB_REF_NAME: `v${version}` };
    const script = ["-eo", "pipefail", "-c", steps.find(({ name }) => name === "Publish the image").run];
    const publish = async () => {
      await mustRun("bash", script, { cwd: join(folder, ".."), env });
      await mustRun(crane, ["validate", "--remote", `${env.IMAGE}:${version}`]);
      return JSON.parse((await mustRun(crane, ["manifest", `${env.IMAGE}:${version}`])).stdout);
    };
    const first = await publish();
    expect([first.manifests[0].platform, await publish()]).toEqual([{ os: "linux", architecture: "amd64" }, first]);
    await registry.stop();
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
