// A rename and a failure, for each component that has more than Secrets to lose.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { API_KEY, CLUSTER, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import { manifest } from "../support/cli.js";
import { newNamespace, putSecret, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { onEachEngine, THOROUGH } from "../support/thorough.js";
import { uidsIn } from "./deployed.js";

const uidAt = async (path: string) => (await kube("GET", path))?.metadata.uid;
const namespaceAt = (ns: string) => `/api/v1/namespaces/${ns}`;

async function start(ns: string) {
  await putKv(`${ns}/v`, { a: "1" });
  return Stack.create();
}

onEachEngine((engine) => {
  it.concurrent("a renamed Tenant keeps its namespace and all that it made there", THOROUGH, async () => {
    const ns = unique("team");
    const stack = await start(ns);
    const use = (name: string, fails = false) => stack.use("renames.tenant", { ns, engine, name, fails });
    const paths = [
      namespaceAt(ns),
      `${namespaceAt(ns)}/secrets/db`,
      `${namespaceAt(ns)}/serviceaccounts/secrets`,
      `/apis/rbac.authorization.k8s.io/v1/namespaces/${ns}/rolebindings/secrets-tenant`,
      `/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings/tenant-${ns}`,
    ];
    const uids = () => Promise.all(paths.map(uidAt));
    await use("first").pulumi("up", "--yes");
    const before = await uids();
    expect(before).not.toContain(undefined);
    await use("second").pulumi("up", "--yes");
    expect(await uids()).toEqual(before);
    await use("third", true).failingUp("--continue-on-error");
    expect(await uids()).toEqual(before);
    await stack
      .use("renames.tenant", { ns, engine, name: "third", fails: true, waits: "dependsOn" })
      .failingUp("--continue-on-error");
    expect(await uids()).toEqual(before);
    await use("third").up("--target=**::none");
    expect(await uids()).toEqual(before);
    await stack.up();
    expect(await uids()).toEqual(before);
    await stack.destroy();
    expect(await uids()).toEqual(paths.map(() => undefined));
  });

  it.concurrent("renamed CsiSecrets, Parameters and Manifests lose nothing", THOROUGH, async () => {
    const ns = await newNamespace();
    const stack = await start(ns);
    const file = join(stack.folder, "loaded.json");
    const spec = { secretStoreRef: { name: "vault" }, dataFrom: [{ extract: { key: `${ns}/v` } }] };
    writeFileSync(file, JSON.stringify(manifest("ExternalSecret", "loaded", ns, spec)));
    const use = (name: string, fails = false) =>
      stack.use("renames.others", { ns, engine, name, fails, file, clusterUrl: process.env.LAB_KUBE_SERVER });
    const providerClass = () =>
      uidAt(`/apis/secrets-store.csi.x-k8s.io/v1/namespaces/${ns}/secretproviderclasses/class`);
    await use("first").up();
    const [secrets, uid] = [await uidsIn(ns), await providerClass()];
    expect(Object.keys(secrets)).toEqual(["csi", "document", "loaded"]);
    await use("second", true).failingUp("--continue-on-error");
    expect([await uidsIn(ns), await providerClass()]).toEqual([secrets, uid]);
    await use("second").up();
    expect([await uidsIn(ns), await providerClass()]).toEqual([secrets, uid]);
    await stack.destroy();
    expect([await uidsIn(ns), await providerClass()]).toEqual([{}, undefined]);
  });
});

it.concurrent("a Tenant never deletes a namespace that it did not create", async () => {
  const ns = await newNamespace();
  await putSecret(ns, "theirs", { a: "x" });
  const stack = await start(ns);
  for (const name of ["first", "second"]) await stack.use("renames.tenant", { ns, name }).up();
  await stack.destroy();
  expect(Object.keys(await uidsIn(ns))).toEqual(["theirs"]);
});

it.concurrent(
  "a Tenant's namespace stays for as long as the program declares it, or something in it",
  THOROUGH,
  async () => {
    const ns = unique("team");
    const stack = await start(ns);
    await stack.use("renames.tenant", { ns, name: "team" }).up();
    const before = await uidAt(namespaceAt(ns));
    const successors = [
      () => stack.use("renames.tenant", { ns, name: "team", createNamespace: false }),
      () => stack.use("renames.withoutTenant", { ns, keeps: "secret" }),
      () => stack.use("renames.withoutTenant", { ns, keeps: "namespace" }),
    ];
    for (const [index, use] of successors.entries()) {
      if (index > 0) await stack.use("renames.tenant", { ns, name: "team" }).up();
      await use().up();
      expect(await uidAt(namespaceAt(ns))).toBe(before);
    }
  },
);

it.concurrent("a rendered file goes only after a complete run that no longer declares it", THOROUGH, async () => {
  const stack = await Stack.create();
  const files = () =>
    readdirSync(join(stack.folder, "rendered", "4-secrets")).flatMap((name) => /_(\w)\.yaml/.exec(name)?.[1] ?? []);
  await stack.use("renames.rendered", { members: ["a", "b", "c", "d"] }).up();
  await stack
    .use("renames.rendered", { members: ["a", "d"], alone: "b", fails: true })
    .failingUp("--continue-on-error");
  expect(files()).toEqual(["a", "b", "c", "d"]);
  await stack.use("renames.rendered", { members: ["a", "d"], alone: "b" }).up();
  expect(files()).toEqual(["a", "b", "d"]);
  await stack
    .nameVerbatim()
    .use("renames.rendered", { members: ["a"], alone: "b" })
    .up();
  expect(files()).toEqual(["a", "b"]);
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--run-program");
  expect(existsSync(join(stack.folder, "rendered"))).toBe(false);
});

it.concurrent("a trusted profile outlasts a rename, a failure and a replacement", THOROUGH, async () => {
  const [ibm, stack] = [await startIbm(), await Stack.create()];
  Object.assign(stack.env, { IBMCLOUD_API_KEY: API_KEY, IBMCLOUD_IAM_API_ENDPOINT: ibm.server.url });
  const use = (name: string, fails = false) =>
    stack.use("renames.profile", {
      ns: "shop",
      name,
      fails,
      clusterCrn: CLUSTER,
      instanceId: INSTANCE,
      iamEndpoint: ibm.server.url,
    });
  await use("first").up();
  const before = [...ibm.iam.profiles.keys()];
  await use("second", true).failingUp("--continue-on-error");
  await use("second").up();
  await stack.up("--replace=**::second-profile");
  expect([[...ibm.iam.profiles.keys()], ibm.iam.policies.size]).toEqual([before, 1]);
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--run-program");
  expect([ibm.iam.profiles.size, ibm.iam.policies.size]).toEqual([0, 0]);
  ibm.server.close();
});
