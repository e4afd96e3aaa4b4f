// Removing a tenant, on every host that has tenants.

import { it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { getSecret, newNamespace, newWorkload, textOf, unique } from "../support/cluster.js";
import { fine, newWorld, type OpenHost, said } from "./support.js";
import { from } from "./world.js";

export function testOffboarding(name: string, open: OpenHost, { previews = true } = {}) {
  it.concurrent(`${name} offboards tenants as it shows`, async ({ expect }) => {
    const ns = await newWorld();
    const [host, gone, kept, found] = [
      await open(ns),
      unique("gone"),
      unique("kept"),
      await newNamespace({ theirs: "x" }),
    ];
    await putKv(`${ns}/v`, { a: "first" });
    const fanOuts = { spread: from(`${ns}/v`, "a") };
    fine(await host.apply({ fanOuts, tenants: { [gone]: {}, [kept]: { onRemoval: "keep" }, [found]: {} } }));
    for (const tenant of [gone, kept, found]) expect(await textOf(tenant, "spread")).toEqual({ a: "first" });
    await newWorkload(gone, "api");

    const goes = `Namespace "${gone}" with all that is in it: Deployment api`;
    if (previews) expect(said(await host.plan({ fanOuts }))).toContain(`will delete ${goes}`);
    expect(said({ text: fine(await host.apply({ fanOuts })) })).toContain(`deleted ${goes}`);
    const leftIn = async (name: string) => [
      Object.keys((await kube("GET", `/api/v1/namespaces/${name}`)).metadata.labels),
      await getSecret(name, "spread"),
    ];
    expect([await kube("GET", `/api/v1/namespaces/${gone}`), await leftIn(kept), await leftIn(found)]).toEqual([
      undefined,
      [["kubernetes.io/metadata.name"], undefined],
      [["kubernetes.io/metadata.name", "theirs"], undefined],
    ]);
  });
}
