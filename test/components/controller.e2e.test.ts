// Habits of ESO's controller that the operator engine must allow for. Both releases run these.

import { expect, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { ESO_RELEASE } from "../lab/tools.js";
import { API_KEY, CLUSTER, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import {
  createAll,
  encode,
  esoPath,
  getSecret,
  listSecrets,
  newNamespace,
  putSecret,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { vaultProvider } from "../support/direct.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const operator = { install: false };

async function start() {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putKv(`${ns}/v`, { a: "1" });
  const dataFrom = [{ extract: `${ns}/v` }];
  const use = (forms: Record<string, object>) => {
    const secrets = Object.fromEntries(Object.entries(forms).map(([name, form]) => [name, { dataFrom, ...form }]));
    return stack.use("contracts.declared", { ns, operator, providers: [vaultProvider()], secrets });
  };
  return { ns, stack, use };
}

it.concurrent(
  "syncs a CreatedOnce Secret when forced, repairs an orphan, and knows a long name's merged keys",
  THOROUGH,
  async () => {
    const { ns, stack, use } = await start();
    const long = "a-name-that-is-too-long-for-a-field-manager";
    await putSecret(ns, long, { theirs: "x" });
    const all = (forceSync: string) =>
      use({
        once: { refreshPolicy: "CreatedOnce", forceSync },
        orphan: { creationPolicy: "Orphan" },
        [long]: { onExisting: "merge" },
      });
    await all("first").up();
    expect((await stack.outputs())[long]).toEqual(["a"]);
    await kube("PATCH", secretPath(ns, "orphan"), { data: encode({ a: "by hand" }) });
    await putKv(`${ns}/v`, { a: "2" });
    await all("second").up();
    expect([await textOf(ns, "once"), await textOf(ns, "orphan")]).toEqual([{ a: "2" }, { a: "2" }]);
    await stack.up("--expect-no-changes");
    await stack.destroy();
    expect(await textOf(ns, long)).toEqual({ theirs: "x" });
  },
);

it.concurrent("writes a ConfigMap and takes a template's finalizers off, where the release has these fields", async () => {
  const { ns, stack, use } = await start();
  const finalizers = ["example.com/hold"];
  use({
    map: { target: { manifest: { apiVersion: "v1", kind: "ConfigMap" } } },
    held: { template: { metadata: { finalizers } } },
  });
  if (ESO_RELEASE === "0.16.2") expect(await stack.failingUp()).toContain("unknown field");
  else {
    await stack.up();
    expect((await kube("GET", `/api/v1/namespaces/${ns}/configmaps/map`)).data).toEqual({ a: "1" });
    expect((await getSecret(ns, "held")).metadata.finalizers).toEqual(finalizers);
  }
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
});

it.concurrent("names the PushSecret for which ESO holds a store", THOROUGH, async () => {
  const { ns, stack, use } = await start();
  await use({}).up();
  const spec = { deletionPolicy: "Delete", secretStoreRefs: [{ name: "s0" }], selector: { secret: { name: "none" } } };
  await createAll([
    { apiVersion: "external-secrets.io/v1alpha1", kind: "PushSecret", metadata: { name: "push", namespace: ns }, spec },
  ]);
  // ESO 2.9 sets this once the PushSecret has pushed.
  await kube("PATCH", `/apis/external-secrets.io/v1alpha1/namespaces/${ns}/pushsecrets/push/status`, {
    status: { syncedPushSecrets: { "SecretStore/s0": {} } },
  });
  await kube("PATCH", esoPath("secretstores", ns, "s0"), {
    metadata: { finalizers: ["secretstore.externalsecrets.io/finalizer"] },
  });
  expect(await stack.failing("destroy", "--yes", "--skip-preview")).toContain(
    `ESO holds it for PushSecret "${ns}/push"`,
  );
  await kube("PATCH", `/apis/external-secrets.io/v1alpha1/namespaces/${ns}/pushsecrets/push`, {
    spec: { deletionPolicy: "None" },
  });
  await stack.destroy();
  await kube("DELETE", `/api/v1/namespaces/${ns}`);
});

it("leaves a live IBM key after a hand-over, and in a Secret that it keeps", async () => {
  const [ibm, ns, stack] = [await startIbm(), await newNamespace(), await Stack.create()];
  const providers = [await ibm.providerForController(ns)];
  const secret = ibm.add("robot", "iam_credentials", { reuse_api_key: false, ttl: "3600" }, "shop");
  const secrets = { robot: { data: { key: "shop/iam_credentials/robot" }, keepOnDestroy: true } };
  for (const engine of [operator, undefined, operator]) {
    await stack.use("contracts.declared", { ns, operator: engine, providers, secrets }).up();
    expect(await textOf(ns, "robot")).toEqual({ key: secret.api_key });
  }
  await stack.destroy();
  expect(await textOf(ns, "robot")).toEqual({ key: secret.api_key });
  ibm.server.close();
});

it("waits until a trusted profile of the same run lets the controller in", THOROUGH, async () => {
  const [ibm, ns, stack] = [await startIbm(), await newNamespace(), await Stack.create()];
  const provider = await ibm.providerForController(ns);
  ibm.add("db", "arbitrary", { payload: "p" });
  // Longer than the three seconds after which a refusal is otherwise final.
  let refusesUntil: number;
  ibm.server.spoil = ({ path }) => {
    if (!path.startsWith("/api/v2")) return undefined;
    refusesUntil ??= Date.now() + 8000;
    return Date.now() < refusesUntil ? { status: 403 } : undefined;
  };
  Object.assign(stack.env, { IBMCLOUD_API_KEY: API_KEY, IBMCLOUD_IAM_API_ENDPOINT: ibm.server.url });
  await stack.use("contracts.withNewProfile", { ns, provider, clusterCrn: CLUSTER, instanceId: INSTANCE }).up();
  expect(await textOf(ns, "db")).toEqual({ v: "p" });
  await stack.destroy();
  ibm.server.close();
});

it("`up` takes out what someone has added to our spec, and then rests", async () => {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putKv(`${ns}/v`, { a: "1" });
  await putKv(`${ns}/other`, { b: "2" });
  await stack.use("operator.single", { ns, form: {} }).up();
  const added = { spec: { dataFrom: [{ extract: { key: `${ns}/other` } }] } };
  await mustRun("kubectl", ["patch", "externalsecret", "app", "-n", ns, "--type=merge", "-p", JSON.stringify(added)]);
  await expect.poll(() => textOf(ns, "app"), { timeout: 30_000 }).toEqual({ a: "1", b: "2" });
  await stack.up();
  expect(await textOf(ns, "app")).toEqual({ a: "1" });
  await stack.pulumi("preview", "--expect-no-changes");
  await stack.destroy();
});
