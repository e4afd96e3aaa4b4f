/** @module-tag thorough */
// A schedule on day 2 in Pulumi, together with the other features.
import { afterAll, beforeAll, expect, it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { kube, kubeconfigOf, putKv } from "../lab/clients.js";
import { startLab } from "../lab/lab.js";
import { withNodes } from "../lab/pods/nodes.js";
import { startProxy } from "../lab/proxy.js";
import { newNamespace, secretPath, textOf, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { addKubernetesRole, enableKubernetesAuth } from "../support/vault.js";
import { newScheduled, statusIn, tracesIn } from "./support.js";

let lab: Awaited<ReturnType<typeof withNodes>>;
beforeAll(async () => {
  lab = await withNodes(await startLab("current"));
});
afterAll(() => lab.stop());

it("keeps merges, templates, Parameters, a kept value and a tenant fresh, through a rename and a destroy", async () => {
  const { ns, namespace, schedule, tick } = await newScheduled();
  const [stack, team, mountPath] = [await Stack.create(), unique("team"), await enableKubernetesAuth()];
  await addKubernetesRole(mountPath, team, team, "secrets", team);
  await kube("POST", `/api/v1/namespaces/${ns}/configmaps`, {
    metadata: { name: "templates" },
    data: { url: "db://{{ .v }}" },
  });
  const rotate = (v: string) => Promise.all([putKv(ns, { v }), putKv(`${team}/db`, { v })]);
  const using = (more = {}) => stack.use("scheduled.together", { ns, team, mountPath, schedule, ...more });
  await rotate("1");
  await using().up();
  const { kept } = await contentsOf(ns);
  await rotate("2");
  await kube("DELETE", secretPath(ns, "kept"));
  await tick();
  expect([await contentsOf(ns), await textOf(team, "of-team")]).toEqual([
    {
      db: { v: "2" },
      shared: { a: "2", b: "2" },
      filled: { url: "db://2" },
      kept,
      document: { "parameters.json": '{"v":"2"}' },
    },
    { v: "2" },
  ]);
  await using().up("--expect-no-changes");

  await using({ label: "renamed", team: undefined }).up();
  expect([await kube("GET", `/api/v1/namespaces/${team}`), await tick(), (await statusIn(ns)).code]).toEqual([
    undefined,
    [],
    0,
  ]);
  await stack.destroy();
  expect([await contentsOf(ns), await tracesIn(ns, namespace)]).toEqual([{}, []]);
});

it("with several clusters, each line of an update names its own", async () => {
  const [ns, stack, far] = [await newNamespace(), await Stack.create(), await startProxy(process.env.LAB_KUBE_SERVER)];
  const said = await stack
    .use("scheduled.twoClusters", { ns, kubeconfig: kubeconfigOf({ token: process.env.LAB_KUBE_TOKEN }, far.url) })
    .up();
  expect(said).toContain(`${process.env.LAB_KUBE_SERVER}: wrote Secret "${ns}/near"`);
  expect(said).toContain(`${far.url}: wrote Secret "${ns}/far"`);
  far.close();
});
