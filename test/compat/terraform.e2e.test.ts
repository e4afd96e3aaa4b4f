// State that an earlier release of the Terraform provider left, with its live objects.
import { it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { kube, putKv } from "../lab/clients.js";
import { esoPath, newNamespace, secretPath, watchDeletes } from "../support/cluster.js";
import { openSaved, savedWorkspace } from "../support/saved-stack.js";
import { block, extract, MADE, provider, store } from "../terraform/configs.js";
import { Workspace } from "../terraform/workspace.js";

it.for([1, 2].flatMap((format) => (["direct", "operator"] as const).map((engine) => ({ format, engine }))))(
  "opens state of format $format on the $engine engine, and deletes what it holds",
  async ({ format, engine }, { expect }) => {
    const [ns, workspace] = [
      await newNamespace({}, `saved-terraform-${format > 1 ? `${format}-` : ""}${engine}`),
      await Workspace.create("terraform"),
    ];
    await putKv(`${ns}/db`, { password: "first" });
    const reads = extract(`${ns}/db`);
    workspace.write(
      provider(ns, engine, `credentials = { vault = "${process.env.VAULT_TOKEN}" }`) +
        store(ns, '{ token = { credential = "vault" } }') +
        block("secret", "db", 'name = "db"', reads) +
        block("secret_set", "apps", `secrets = { a = { ${reads} }, pw = { ${MADE} } }`),
    );
    const eso = { secretStores: esoPath("secretstores", ns), externalSecrets: esoPath("externalsecrets", ns) };
    const lists = { secrets: secretPath(ns), ...(engine === "operator" && eso) };
    await openSaved(savedWorkspace(workspace), `terraform/state-${format}-${engine}.json`, lists, {
      places: { VAULT_ADDRESS: process.env.VAULT_ADDR },
    });
    const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
    expect(await workspace.must("plan")).not.toMatch(/replaced|will be destroyed/);
    // Format 1 has no backing Secrets yet. This lab's Vault has another token, which the operator engine writes.
    if (format === 1 || engine === "operator") await workspace.apply();
    await workspace.mustRest();
    if (format > 1) {
      await kube("DELETE", secretPath(ns, "pw"));
      await workspace.apply();
    }
    const { a, db, pw } = await contentsOf(ns);
    expect([{ a, db, pw }, await deleted()]).toEqual([
      { a: before.a, db: { password: "first" }, pw: before.pw },
      format > 1 ? ["pw"] : [],
    ]);
    await workspace.destroy();
    await expect.poll(() => contentsOf(ns), { timeout: 20_000 }).toEqual({});
  },
);
