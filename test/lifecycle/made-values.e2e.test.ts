// Where ESO would make a value anew.
import { join } from "node:path";
import { expect, it } from "vitest";
import { passwordAs } from "../hosts/made-values.js";
import { SeamHost } from "../hosts/seam.js";
import { fine, newWorld } from "../hosts/support.js";
import { vaultOf } from "../hosts/world.js";
import { mustRun } from "../lab/processes.js";
import { createAll, getSecret, textOf } from "../support/cluster.js";
import { living, uidOf } from "../support/life.js";

it.concurrent("a made value goes from a live stack to rendered files through a manager, and any other way warns", async ({
  expect,
}) => {
  const [ns, generate] = [await newWorld(), { password: {} }];
  const store = { provider: vaultOf(ns) };
  const { stack, edit } = await living(() => ({ store }), ns);
  await edit({ secrets: { db: { generate }, direct: { generate } } }).up();
  const [db, direct, uid] = [await textOf(ns, "db"), await textOf(ns, "direct"), await uidOf(ns, "db")];
  await edit({
    secrets: { db: { generate, keepOnDestroy: true }, direct: { generate } },
    pushes: { db: { secret: "db", key: `${ns}/db` } },
  }).up();

  const engine = { install: false, render: { directory: "out", tool: "argocd" as const } };
  const output = await edit({
    engine,
    secrets: { db: { dataFrom: [{ extract: `${ns}/db` }] }, direct: { generate } },
  }).up();
  expect(output.match(/ExternalSecret "\w+": ESO will make the value anew/g)).toContain(
    'ExternalSecret "direct": ESO will make the value anew',
  );
  expect([output.includes('"db": ESO will'), await textOf(ns, "direct")]).toEqual([false, direct]);
  await mustRun("kubectl", ["apply", "-k", join(stack.folder, "out")]);
  await expect
    .poll(async () => (await getSecret(ns, "db")).metadata.ownerReferences?.length, { timeout: 45_000 })
    .toBe(1);
  expect([await textOf(ns, "db"), await uidOf(ns, "db")]).toEqual([db, uid]);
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
    expect.stringContaining("ESO would run it and make its value anew"),
    before,
  ]);
  fine(await host.apply({ secrets: { db: { ...db, refreshInterval: "1h", generate: { version: 4 } } } }));
  const rotated = await textOf(ns, "db");
  const lowered = await host.apply({ secrets: { db: { ...db, refreshInterval: "1h", generate: { version: 3 } } } });
  expect([rotated.admin === before.admin, lowered.text, await textOf(ns, "db")]).toEqual([
    false,
    expect.stringContaining("ESO would make a third value"),
    rotated,
  ]);
});
