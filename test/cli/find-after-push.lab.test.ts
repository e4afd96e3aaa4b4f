import { expect, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { esoSyncOn, manifest } from "../support/cli.js";
import { newNamespace, putSecret, textOf } from "../support/cluster.js";

it("a Secret that finds its keys gets what the same run pushes", async () => {
  const ns = await newNamespace();
  await putSecret(ns, "token", { token: process.env.VAULT_TOKEN });
  const auth = { tokenSecretRef: { name: "token", key: "token" } };
  const [secretStoreRef, find] = [{ name: "vault" }, { path: `${ns}/out`, name: { regexp: "db$" } }];
  const items = [
    manifest("SecretStore", "vault", ns, {
      provider: { vault: { server: process.env.VAULT_ADDR, path: "secret", auth } },
    }),
    manifest("ExternalSecret", "finder", ns, { secretStoreRef, dataFrom: [{ find }] }),
    manifest("ExternalSecret", "source", ns, { secretStoreRef, dataFrom: [{ extract: { key: `${ns}/in` } }] }),
    {
      ...manifest("PushSecret", "out", ns, {
        secretStoreRefs: [secretStoreRef],
        selector: { secret: { name: "source" } },
        data: [{ match: { secretKey: "v", remoteRef: { remoteKey: `${ns}/out/db`, property: "v" } } }],
      }),
      apiVersion: "external-secrets.io/v1alpha1",
    },
  ];
  for (const v of ["first", "second"]) {
    await putKv(`${ns}/in`, { v });
    expect(await esoSyncOn(items, "apply")).toMatchObject({ code: 0 });
    expect(Object.values(await textOf(ns, "finder"))).toEqual([JSON.stringify({ v })]);
  }
});
