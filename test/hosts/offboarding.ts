// Removing a tenant, on every host that has tenants.

import { it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { getSecret, newNamespace, newWorkload, textOf, unique } from "../support/cluster.js";
import { fine, newWorld, type OpenHost, said } from "./support.js";
import { from } from "./world.js";

export function testOffboarding(name: string, open: OpenHost) {
  it.concurrent(`${name} offboards tenants as it shows`, async ({ expect }) => {
    const ns = await newWorld();
    const [host, empty, used, gone, kept, found] = [
      await open(ns),
      unique("empty"),
      unique("used"),
      unique("gone"),
      unique("kept"),
      await newNamespace({ theirs: "x" }),
    ];
    await putKv(`${ns}/v`, { a: "first" });
    const fanOuts = { spread: from(`${ns}/v`, "a") };
    fine(
      await host.apply({
        fanOuts,
        tenants: {
          [empty]: {},
          [used]: {},
          [gone]: { onRemoval: "delete" },
          [kept]: { onRemoval: "keep" },
          [found]: {},
        },
      }),
    );
    for (const tenant of [empty, used, gone, kept, found])
      expect(await textOf(tenant, "spread")).toEqual({ a: "first" });
    await newWorkload(gone, "api");
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    await kube("POST", `/api/v1/namespaces/${used}/persistentvolumeclaims`, { metadata: { name: "data" }, spec });
    const fates = [
      ["will delete", "deleted", `Namespace "${empty}", which holds nothing else`],
      ["will keep", "kept", `Namespace "${used}" with all that is in it: PersistentVolumeClaim data`],
      ["will delete", "deleted", `Namespace "${gone}" with all that is in it: Deployment api`],
    ];
    const [planned, done] = [said(await host.plan({ fanOuts })), said({ text: fine(await host.apply({ fanOuts })) })];
    for (const [will, did, what] of fates)
      expect([planned, done]).toEqual([
        expect.stringContaining(`${will} ${what}`),
        expect.stringContaining(`${did} ${what}`),
      ]);
    expect(await kube("GET", `/api/v1/namespaces/${empty}`)).toBeUndefined();
    const leftIn = async (name: string) => [
      Object.keys((await kube("GET", `/api/v1/namespaces/${name}`)).metadata.labels),
      await getSecret(name, "spread"),
    ];
    expect([
      await kube("GET", `/api/v1/namespaces/${gone}`),
      await leftIn(used),
      await leftIn(kept),
      await leftIn(found),
    ]).toEqual([
      undefined,
      [["kubernetes.io/metadata.name"], undefined],
      [["kubernetes.io/metadata.name"], undefined],
      [["kubernetes.io/metadata.name", "theirs"], undefined],
    ]);
  });
}
