// `keepIn` on every manager that we can write to. Each namespace stands for a cluster.

import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Raced } from "../../../core/kube/refusals.js";
import { declaredUses } from "../../../core/sync/generated/slot.js";
import { readByEso } from "../../../core/sync/operator/kept-in.js";
import { openKey } from "../../../core/sync/push/open.js";
import { Logins } from "../../../core/sync/sources/logins.js";
import { vault } from "../../lab/clients.js";
import { mustRun } from "../../lab/processes.js";
import { startAws } from "../../stand-ins/aws.js";
import { BACKENDS } from "../../stand-ins/registry.js";
import { decode, newNamespace, textOf, unique } from "../../support/cluster.js";
import {
  engineOn,
  evaluate,
  fakeProvider,
  QUICK,
  secretOf,
  storeOf,
  sync,
  vaultProvider,
} from "../../support/direct.js";

const WRITABLE = BACKENDS.filter(({ name, pushes }) => pushes || name.startsWith("IBM"));

describe.concurrent.for(WRITABLE)("$name", ({ name, start, pushes }) => {
  it("keeps one value for a rebuilt cluster and for two at once, beside the key's other properties", async ({
    expect,
    onTestFinished,
  }) => {
    const manager = await start();
    onTestFinished(() => void manager.server.close());
    await manager.put("other", "x");
    const store = storeOf(manager.provider, QUICK);
    const keepIn = name.startsWith("IBM") ? "shop/kv/db" : (manager.keyOf?.("db") ?? "db");
    // These signs are what some managers would expand, or refuse.
    const password = { length: 40, digits: 0, symbols: 38, symbolCharacters: "${}", allowRepeat: true };
    const synced = async (version: number, more = {}) => {
      const namespace = await newNamespace();
      await sync(store, { namespace, generate: { password: { ...password, ...more }, version, keepIn } });
      return textOf(namespace, "app");
    };
    const first = await synced(1);
    const { admin } = await synced(1, { secretKeys: ["admin"] });
    const writes = manager.counts().writes;
    expect([await synced(1), manager.counts().writes]).toEqual([first, writes]);

    // Two processes, as one takes turns at a key.
    const provider = JSON.stringify({ provider: manager.provider, keepIn, password });
    const rival = async () => {
      const namespace = await newNamespace();
      await mustRun(process.execPath, ["--import=tsx", join(__dirname, "keep-in-rival.ts"), namespace, provider]);
      return textOf(namespace, "app");
    };
    const [one, two] =
      pushes === "fields" || name.includes("AWS Secrets")
        ? await Promise.all([rival(), rival()])
        : await Promise.all([synced(2), synced(2)]);
    expect([one, one.password === first.password, await synced(1, { secretKeys: ["admin"] })]).toEqual([
      two,
      false,
      { admin },
    ]);

    // What ESO is given reads the same value.
    const secret = secretOf(store, { namespace: "memory", generate: { password, version: 2, keepIn } });
    const forEso = () => readByEso({ secret, stores: [store] }, declaredUses(secret)).secret.spec;
    if (name === "Pulumi ESC") return expect(forEso).toThrow("ESO cannot read single properties");
    const { data, dataFrom, target } = forEso();
    expect(decode((await evaluate(store, [{ data, dataFrom, template: target.template }]))[0] as never)).toEqual(one);
  });
});

it("takes turns with a rival on AWS Secrets Manager, by a precondition", async () => {
  const manager = await startAws("SecretsManager");
  onTestFinished(() => void manager.server.close());
  const logins = new Logins(engineOn().cluster);
  const open = () => openKey(logins, storeOf(manager.provider, QUICK), "default", "db");
  await (await open()).write("first");
  const [one, two] = [await open(), await open()];
  await one.write("one");
  await expect(two.write("two")).rejects.toBeInstanceOf(Raced);
});

it("does not generate over a value that Vault has deleted softly", async () => {
  const keepIn = unique("soft");
  const run = async () =>
    sync(storeOf(vaultProvider()), { namespace: await newNamespace(), generate: { password: {}, keepIn } });
  await run();
  await vault("DELETE", `secret/data/${keepIn}`);
  await expect(run()).rejects.toThrow("is deleted or disabled, and may still hold the value");
});

it.for([
  { form: { generate: { password: {}, keepIn: "a" } }, provider: fakeProvider({}), says: "we cannot write to" },
  { form: { generate: { password: {}, keepIn: "a", onRemoval: "delete" } }, says: "other clusters may share" },
  { form: { generate: { password: {}, backingNamespace: "a" } }, says: "only a ClusterExternalSecret" },
  { form: { generate: { fake: {}, keepIn: "a" } }, says: "generate.keepIn: it is for a value that is kept" },
])("refuses: $says", async ({ form, provider = vaultProvider(), says }) => {
  await expect(sync(storeOf(provider), { namespace: "default", ...form })).rejects.toThrow(says);
});
