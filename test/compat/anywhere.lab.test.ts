// The executables in a root that has no library, no shell and no /proc: only the tool, our files and their settings.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { manifestsOf } from "../hosts/others.js";
import { newWorld } from "../hosts/support.js";
import { from } from "../hosts/world.js";
import { labFile, putKv } from "../lab/clients.js";
import { mustRun, run } from "../lab/processes.js";
import { installExecutable, installTerraformTools } from "../lab/tools.js";
import { textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { block, extract, provider, store } from "../terraform/configs.js";

/** Its name needs the resolver, and its certificate the system's authorities. */
const vaultByName = () => process.env.LAB_VAULT_TLS_ADDR.replace("127.0.0.1", "localhost");

function newRoot(files: Record<string, string> = {}) {
  const root = join(Stack.bareFolder(), "a:b");
  const settings = {
    "etc/hosts": "127.0.0.1 localhost\n",
    "etc/ssl/cert.pem": labFile("ca.crt"),
    "tmp/.keep": "",
    kubeconfig: labFile("kubeconfig"),
  };
  for (const [path, text] of Object.entries({ ...settings, ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const env = ["KUBECONFIG=/kubeconfig", "NODE_OPTIONS=--require=/absent.cjs", "CHECKPOINT_DISABLE=1", "HOME=/"];
  const inside = ["-i", `PATH=${process.env.PATH}`, ...env, "unshare", "--map-root-user", `--root=${root}`, "--wd=/"];
  return { root, inside };
}

it.each(["terraform", "tofu"])("%s applies in an empty root", async (tool) => {
  const ns = await newWorld();
  await putKv(ns, { password: "p" });
  const source = "terraform.local/local/externalsecrets";
  const { root, inside } = newRoot({
    "main.tf": `terraform {\n required_providers {\n externalsecrets = { source = "${source}" }\n }\n}
      ${provider(ns)}${store(ns, undefined, vaultByName())}${block("secret", "db", 'name = "db"', extract(ns))}`,
  });
  cpSync(join(installTerraformTools(), "bin", tool), join(root, tool));
  // conda-forge builds the tool so that it needs a loader, and no library.
  cpSync("/lib64/ld-linux-x86-64.so.2", join(root, "lib64/ld-linux-x86-64.so.2"), { dereference: true });
  cpSync(join(process.env.LAB_TERRAFORM_MIRROR, source), join(root, "terraform.d/plugins", source), {
    recursive: true,
  });
  for (const command of ["init", "apply -auto-approve"])
    await mustRun("env", [...inside, `/${tool}`, ...command.split(" ")]);
  expect(await textOf(ns, "db")).toEqual({ password: "p" });
});

it("eso-sync applies in an empty root, and says when it is parted from its folder", THOROUGH, async () => {
  const ns = await newWorld();
  await putKv(ns, { password: "p" });
  const manifests = JSON.stringify(manifestsOf(ns, { secrets: { db: from(ns, "password") } }));
  const { root, inside } = newRoot({ "all.json": manifests.replaceAll(process.env.VAULT_ADDR, vaultByName()) });
  installExecutable("cli", root);
  await mustRun("env", [...inside, "/eso-sync", "apply", "-f", "/all.json"]);
  expect(await textOf(ns, "db")).toEqual({ password: "p" });

  expect((await run(join(root, "eso-sync"), ["--version"])).code).toBe(0);
  cpSync(join(root, "eso-sync"), join(root, "alone"));
  expect(await run(join(root, "alone"), [])).toMatchObject({
    code: 127,
    stderr: expect.stringContaining("Unpack the whole archive"),
  });
});

it("the plugin starts in an empty root", THOROUGH, async () => {
  const { root, inside } = newRoot();
  installExecutable("plugin", root);
  // It ends when its input does.
  const started = ["-c", 'sleep 4 | env "$@"', "sh", ...inside, "/pulumi-resource-external-secrets", "127.0.0.1:1"];
  expect((await run("sh", started)).stdout).toMatch(/^\d+\n$/);
});
