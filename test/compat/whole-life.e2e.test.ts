/** @module-tag thorough */
// Stacks of release 7f22370, with generated values and a push: from the library on both engines, and from the plugin.

import { expect, it, onTestFinished } from "vitest";
import { kube, putKv, vault } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import { esoPath, listSecrets, newNamespace, secretPath, textOf } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { removeNamespace } from "../support/namespaces.js";
import { openSaved } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";

/** A claim holds a digest of its store's spec, so Vault's address must be the recorded one. */
const VAULT_PORT = 18201;

it.for([
  ["direct", "library"],
  ["operator", "library"],
  ["direct", "plugin"],
])("opens a stack of the %s engine from the %s, and keeps its generated values", async ([engine, host]) => {
  const [proxy, token] = [await startProxy(process.env.VAULT_ADDR, VAULT_PORT), `not-a-real-token-${engine}-${host}`];
  onTestFinished(proxy.close);
  await vault("POST", "auth/token/create", { id: token });
  await putKv("saved/db", { password: "not a real one" });
  const ns = await newNamespace({}, `saved-${engine}`);
  Stack.usesPlugin = host === "plugin";
  const stack = (await Stack.create(`saved-${engine}-${host}`)).use("saved.wholeLife", {
    server: proxy.url,
    token,
    engine,
  });
  const ofOperator = {
    stores: esoPath("secretstores", ns),
    externalSecrets: esoPath("externalsecrets", ns),
    pushes: esoPath("pushsecrets", ns).replace("/v1/", "/v1alpha1/"),
  };
  const lists = { secrets: secretPath(ns), ...(engine === "operator" && ofOperator) };
  await openSaved(stack, `7f22370-${engine}-${host}.json`, lists);
  const contents = async () => (await listSecrets(ns)).map(({ metadata, data }) => [metadata.name, metadata.uid, data]);
  const [before, made] = [await contents(), await textOf(ns, "db")];

  // The fixture has no manager, so this run pushes again.
  await stack.up();
  await stack.up("--expect-no-changes");
  expect([await contents(), await inVault(`${ns}/db`)]).toMatchObject([before, made]);
  const id = await textOf(ns, "id");
  await kube("DELETE", secretPath(ns, "id"));
  await stack.up();
  expect(await textOf(ns, "id")).toEqual(id);
  await stack.destroy();
  expect([await contents(), await inVault(`${ns}/db`)]).toEqual([[], undefined]);
  await removeNamespace(ns);
});
