// An incident, and a store that is gone, on the operator engine.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { SeamHost } from "../hosts/seam.js";
import { fine, newWorld } from "../hosts/support.js";
import { from } from "../hosts/world.js";
import { kube, kubeconfigOf, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { statusIn } from "../schedule/support.js";
import { esoSync } from "../support/cli.js";
import { esoPath, newAccount, newWorkload, podTemplateOf, textOf } from "../support/cluster.js";
import { repositoryOf } from "./repositories.js";

it("refresh has ESO sync now and restarts, and status fails for a store or an ExternalSecret that is gone", async () => {
  const ns = await newWorld();
  const host = new SeamHost(ns, "operator");
  const world = { secrets: { db: { ...from(ns, "v"), restart: [{ kind: "Deployment", name: "api" }] } } };
  await Promise.all([putKv(ns, { v: "1" }), newWorkload(ns, "api")]);
  fine(await host.apply(world));
  const [pods, stale] = [
    await podTemplateOf(ns, "api"),
    () => esoSync(["trace", `secret/data/${ns}`, "--stale", "-n", ns]),
  ];
  await putKv(ns, { v: "2" });
  expect(await stale()).toMatchObject({ code: 1, output: `Secret "${ns}/db" is stale: ~v\n` });
  expect(await esoSync(["refresh", ns, "-n", ns])).toMatchObject({
    code: 0,
    output: expect.stringContaining("and restarted Deployment"),
  });
  expect([await textOf(ns, "db"), (await stale()).code]).toEqual([{ v: "2" }, 0]);
  expect(await podTemplateOf(ns, "api")).not.toBe(pods);

  // The manual's alerts are quiet under the manual's rights.
  const [, role] = /```yaml\n(apiVersion: rbac[^`]*)/.exec(readFileSync(join(ROOT, "docs/guides/day-2.md"), "utf8"));
  const { name, token } = await newAccount(ns, []);
  await mustRun("kubectl", ["apply", "-f", "-"], { input: role });
  await mustRun("kubectl", [
    "create",
    "clusterrolebinding",
    name,
    "--clusterrole=eso-sync-status",
    `--serviceaccount=${ns}:${name}`,
  ]);
  const env = { KUBECONFIG: join(repositoryOf({ config: kubeconfigOf({ token }) }), "config") };
  await expect
    .poll(() => esoSync(["status", "-n", ns, "-o", "prometheus"], { env }), { timeout: 20_000 })
    .toMatchObject({ code: 0, stderr: "" });

  for (const path of [esoPath("clustersecretstores", undefined, ns), esoPath("externalsecrets", ns, "db")]) {
    await kube("DELETE", path);
    if (path.endsWith("/db")) await expect.poll(() => textOf(ns, "db"), { timeout: 60_000 }).toBeUndefined();
    expect(await statusIn(ns)).toMatchObject({
      code: 1,
      output: expect.stringMatching(/does not exist|it is gone|nothing syncs it/),
    });
    fine(await host.apply(world));
    expect(await statusIn(ns)).toMatchObject({ code: 0 });
  }
});
