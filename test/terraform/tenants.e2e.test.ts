import { describe, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { run } from "../lab/processes.js";
import { manifest } from "../support/cli.js";
import { listSecrets, newNamespace, newWorkload, textOf, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { addKubernetesRole, enableKubernetesAuth } from "../support/vault.js";
import { provider } from "./configs.js";
import { TOOLS, type Tool, Workspace } from "./workspace.js";

const server = process.env.VAULT_ADDR;
const namespaceOf = (name: string) => kube("GET", `/api/v1/namespaces/${name}`);

async function start(tool: Tool) {
  const [mountPath, teams] = [await enableKubernetesAuth(), [unique("team"), unique("team")]];
  for (const team of teams) {
    await addKubernetesRole(mountPath, team, team, "secrets", team);
    await putKv(`${team}/db`, { password: team });
  }
  const workspace = await Workspace.example(tool, "tenant", "teams");
  const use = (...some: string[]) => workspace.setVariables({ teams: some, vault: { server, mount_path: mountPath } });
  return { mountPath, teams, workspace, use };
}

for (const tool of TOOLS) {
  describe(tool, tool === "terraform" ? THOROUGH : {}, () => {
    it.concurrent("makes tenants under for_each, and offboards them as it shows", async ({ expect }) => {
      const { teams, workspace, use } = await start(tool);
      const [a, b] = teams;
      await use(a, b).apply();
      await workspace.mustRest();
      expect([await textOf(a, "db"), await textOf(b, "db")]).toEqual([{ password: a }, { password: b }]);
      const foreign = manifest("ExternalSecret", "x", a, {
        secretStoreRef: { name: b },
        dataFrom: [{ extract: { key: "x" } }],
      });
      const asA = () =>
        run("kubectl", [`--as=${a}@example.com`, "create", "-f", "-"], { input: JSON.stringify(foreign) });
      expect((await asA()).stderr).toContain("ValidatingAdmissionPolicy");

      await newWorkload(a, "api");
      const ofRemoval = (choice: string) =>
        workspace
          .write(
            workspace
              .read("main.tf")
              .replace(/( {2}on_removal = .*\n)? {2}manager =/, `  on_removal = "${choice}"\n  manager =`),
          )
          .apply();
      expect(await use(b).must("plan")).toContain(`will keep Namespace "${a}" with all that is in it: Deployment api`);
      use(a, b);
      await ofRemoval("delete");
      const ofB = await listSecrets(b);
      expect(await use(b).apply()).toContain(`will delete Namespace "${a}" with all that is in it: Deployment api`);
      expect([await namespaceOf(a), await listSecrets(b)]).toEqual([undefined, ofB]);

      await ofRemoval("keep");
      await workspace.destroy();
      expect([Object.keys((await namespaceOf(b)).metadata.labels), await listSecrets(b)]).toEqual([
        ["kubernetes.io/metadata.name"],
        [],
      ]);
    });
  });
}

it.concurrent("the module and the component `Tenant` make the same objects", THOROUGH, async ({ expect }) => {
  const { mountPath, teams, use } = await start("terraform");
  const [a, b] = teams;
  await use(a).apply();
  await (await Stack.example("multi-tenant", { engine: "operator", mountPath, vault: server, teams: b })).up();
  const objectsOf = async (team: string) => {
    const kinds =
      "serviceaccounts,roles,rolebindings,secretstores,externalsecrets,validatingadmissionpolicies,validatingadmissionpolicybindings";
    const { items } = JSON.parse((await run("kubectl", ["get", kinds, "-n", team, "-o", "json"])).stdout);
    const own = items
      .filter(({ metadata }) => metadata.namespace || metadata.name.includes(team))
      .map(({ metadata: { name }, status: _, ...rest }) => ({ name, ...rest }));
    return JSON.parse(JSON.stringify(own).replaceAll(team, "TEAM"));
  };
  const fromModule = await objectsOf(a);
  expect([fromModule.length, fromModule]).toEqual([8, await objectsOf(b)]);
});

it.concurrent("refuses a tenant's IBM store that would share a controller", THOROUGH, async ({ expect }) => {
  const [ns, workspace] = [await newNamespace(), await Workspace.create("tofu")];
  const storeOf = (name: string, controller: string) => `
    resource "externalsecrets_store" "${name}" {
      name       = "${name}"
      namespace  = "${ns}"
      for_tenant = true
      controller = "${ns}-${controller}"
      ibm        = { service_url = "https://127.0.0.1:1", auth = { secret_ref = { secret_api_key_secret_ref = { name = "x", key = "x" } } } }
    }`;
  const beside = (controller: string) =>
    workspace.write(provider(ns, "operator") + storeOf("a", "a") + storeOf("b", controller));
  expect(await beside("a").failing("plan")).toContain("it would share a controller with");
  expect(await beside("b").must("plan")).toContain("2 to add");
});
