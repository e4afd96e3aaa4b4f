// Where ESO would make a value anew.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, it } from "vitest";
import { passwordAs } from "../hosts/generated-values.js";
import { SeamHost } from "../hosts/seam.js";
import { contentsOf, fine, newWorld } from "../hosts/support.js";
import { vaultOf } from "../hosts/world.js";
import { kube } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { startServer } from "../lab/proxy.js";
import { json } from "../stand-ins/stand-in.js";
import { createAll, getSecret, listEso, secretPath, textOf } from "../support/cluster.js";
import { inVault, living, uidOf } from "../support/life.js";

it.concurrent("a generated value goes from a live stack to rendered files only through a manager", async ({
  expect,
}) => {
  const [ns, password] = [await newWorld(), {}];
  const { stack, edit } = await living(() => ({ store: { provider: vaultOf(ns) } }), ns);
  await edit({ secrets: { db: { generate: { password } } } }).up();
  const [db, uid] = [await textOf(ns, "db"), await uidOf(ns, "db")];
  const engine = { install: false, render: { directory: "out", tool: "argocd" as const } };
  const rendering = (more = {}) => edit({ engine, secrets: { db: { generate: { password, ...more } } } });
  expect(await rendering().failingUp()).toContain("ESO would generate a new value from the rendered file");

  const keepIn = `${ns}/db`;
  await rendering({ keepIn }).preview();
  expect(await inVault(keepIn)).toBeUndefined();
  await rendering({ keepIn }).up();
  const apply = () => mustRun("kubectl", ["apply", "-k", join(stack.folder, "out")]);
  expect((await apply()).stdout).not.toContain("password");
  await expect
    .poll(async () => (await getSecret(ns, "db")).metadata.ownerReferences?.length, { timeout: 45_000 })
    .toBe(1);
  expect([await textOf(ns, "db"), await uidOf(ns, "db"), await inVault(keepIn)]).toMatchObject([db, uid, db]);
  await stack.up("--expect-no-changes");

  await rendering({ keepIn, version: 2 }).up();
  await apply();
  const { password: rotated } = await inVault(keepIn);
  await expect.poll(() => textOf(ns, "db"), { timeout: 45_000 }).toEqual({ password: rotated });
  expect(rotated).not.toBe(db.password);
});

it.concurrent("ESO asks a webhook once, and the answer outlasts its Secret", async ({ expect }) => {
  const [ns, server] = [await newWorld(), await startServer(() => json(200, { answer: randomUUID() }))];
  const host = new SeamHost(ns, "operator");
  const db = {
    generate: { webhook: { url: server.url, result: { jsonPath: "$" } } },
    template: { data: { text: "<{{ .answer }}>" } },
  };
  fine(await host.apply({ secrets: { db } }));
  const first = await contentsOf(ns);
  await kube("DELETE", secretPath(ns, "db"));
  fine(await host.apply({ secrets: { db: { ...db, labels: { a: "b" } } } }));
  expect([await contentsOf(ns), Object.keys(first), await listEso("externalsecrets", ns)]).toEqual([first, ["db"], []]);
  expect(new Set(server.requests.map(({ headers }) => headers["user-agent"].split("/")[0]))).toEqual(
    new Set(["Go-http-client"]),
  );
  server.close();
});

it.concurrent("the operator engine does not hand a kept value to ESO", async () => {
  const ns = await newWorld();
  await createAll([
    {
      apiVersion: "generators.external-secrets.io/v1alpha1",
      kind: "Password",
      metadata: { name: "pw", namespace: ns },
      spec: {},
    } as never,
  ]);
  const [host, db] = [new SeamHost(ns, "operator"), { dataFrom: [passwordAs("admin")] }];
  fine(await host.apply({ secrets: { db } }));
  const before = await textOf(ns, "db");
  const { text } = await host.apply({ secrets: { db: { ...db, refreshInterval: "1h" } } });
  expect([text, await textOf(ns, "db")]).toEqual([
    expect.stringContaining("ESO would generate its value anew"),
    before,
  ]);
  fine(await host.apply({ secrets: { db: { ...db, refreshInterval: "1h", generate: { version: 4 } } } }));
  const rotated = await textOf(ns, "db");
  const lowered = await host.apply({ secrets: { db: { ...db, refreshInterval: "1h", generate: { version: 3 } } } });
  expect([rotated.admin === before.admin, lowered.text, await textOf(ns, "db")]).toEqual([
    false,
    expect.stringContaining("ESO would generate a third value"),
    rotated,
  ]);
});
