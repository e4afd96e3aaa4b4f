// The manual's walk, with the provider installed as it says, and no Node.js on PATH.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { installTerraformTools, ROOT } from "../lab/tools.js";
import { newNamespace, textOf, workloadPath } from "../support/cluster.js";
import { THOROUGH } from "../support/thorough.js";
import { TOOLS, Workspace } from "./workspace.js";

const page = readFileSync(join(ROOT, "docs/start/terraform.md"), "utf8");
const [main, api] = [...page.matchAll(/```hcl\n([\s\S]*?)```/g)].map(([, code]) => code);
const variables = () => ({ TF_VAR_vault_addr: process.env.VAULT_ADDR, TF_VAR_vault_token: process.env.VAULT_TOKEN });
const placed = (text: string, ns: string) =>
  text
    .replace('"default"', `"${ns}"`)
    .replace("apps/db", `${ns}/db`)
    .replace('name = "api"', `name = "api"\nnamespace = "${ns}"`);

it("the packed provider runs the example, outside the checkout and with no Node.js", THOROUGH, async () => {
  const home = mkdtempSync(join(tmpdir(), "home-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  await mustRun(
    "sh",
    [
      "-c",
      /npm run pack:terraform.*/.exec(readFileSync(join(ROOT, "docs/start/install.md"), "utf8"))[0].replace("~", home),
    ],
    { cwd: ROOT },
  );
  expect(main).toBe(readFileSync(join(ROOT, "examples", "terraform", "main.tf"), "utf8"));
  for (const tool of TOOLS) {
    const [ns, workspace] = [await newNamespace(), new Workspace(tool)];
    Object.assign(workspace.env, variables(), {
      HOME: home,
      TF_CLI_CONFIG_FILE: "",
      PATH: join(installTerraformTools(), "bin"),
    });
    await putKv(`${ns}/db`, { password: "first" });
    await workspace.write(placed(main, ns)).must("init");
    await workspace.apply();
    expect([workspace.outputs.keys, await textOf(ns, "db")]).toEqual([["password"], { password: "first" }]);
  }
});

it("the walk leads to a Deployment that a rotation rolls", async () => {
  const [ns, workspace] = [await newNamespace(), new Workspace("terraform")];
  // NODE_OPTIONS is not meant for the provider, whose Node.js must ignore it.
  const NODE_OPTIONS = "--require ./absent.cjs";
  Object.assign(workspace.env, variables(), { KUBE_CONFIG_PATH: process.env.KUBECONFIG, NODE_OPTIONS });
  await workspace.write(placed(main, ns)).write(placed(api, ns), "api.tf").must("init");
  const revisionAfter = async (password: string) => {
    await putKv(`${ns}/db`, { password });
    const said = await workspace.apply();
    return [
      /will \w+ Secret \S+ \S+/.exec(said)?.[0],
      (await kube("GET", workloadPath(ns, "api"))).spec.template.metadata.annotations,
    ];
  };
  expect(await revisionAfter("first")).toEqual([undefined, { "db-revision": "1" }]);
  expect(await revisionAfter("second")).toEqual([`will update Secret '${ns}/db': ~password"`, { "db-revision": "2" }]);
});
