// The IBM examples through the real Pulumi engine and API server. IBM Cloud itself is a stand-in.
import { expect, it } from "vitest";
import { API_KEY, CLUSTER, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import { expectChildNames } from "../support/child-names.js";
import { leaksOf, newAccount, newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const pair = { username: "user", password: "p" };

it("mints a key for the update that writes it, and for no preview and no idle update", async () => {
  const [ibm, namespace] = [await startIbm(), await newNamespace()];
  ibm.add("db", "username_password", pair, "shop");
  const registry = ibm.add("registry", "iam_credentials", { reuse_api_key: false }, "shop");
  const stack = await Stack.example("ibm-apikey", {
    namespace,
    serviceUrl: ibm.server.url,
    iamEndpoint: ibm.server.url,
    apiKey: API_KEY,
  });
  for (const _ of ["first", "idle"]) {
    await stack.pulumi("up", "--yes");
    expect(ibm.server.count(/secrets\/registry$/)).toBe(1);
  }
  expect(JSON.parse((await textOf(namespace, "pull"))[".dockerconfigjson"]).auths["de.icr.io"].password).toBe(
    registry.api_key,
  );
  expect(leaksOf(API_KEY, await stack.exported())).toEqual([]);
  ibm.server.close();
});

it("makes a trusted profile, logs in with it, repairs it, and orphans nothing", THOROUGH, async () => {
  const [ibm, namespace] = [await startIbm(), await newNamespace()];
  ibm.add("db", "username_password", pair, "shop");
  const [ours, other] = [await newAccount(namespace, []), await newAccount(namespace, [])];
  const { url } = ibm.server;
  const group = ibm.groups[0].id;
  const stack = await Stack.example("ibm-trusted-profile", {
    namespace,
    serviceAccount: ours.name,
    serviceUrl: url,
    iamEndpoint: url,
    clusterCrn: CLUSTER,
    instanceId: INSTANCE,
    secretGroups: `${group} default`,
  });
  stack.env.IBMCLOUD_API_KEY = API_KEY;
  expect([await stack.failingUp(), ibm.server.requests]).toEqual([
    expect.stringContaining("IBMCLOUD_IAM_API_ENDPOINT"),
    [],
  ]);
  stack.env.IBMCLOUD_IAM_API_ENDPOINT = url;
  const held = () => [
    ibm.iam.profiles.size,
    [...ibm.iam.profiles.values()].flatMap(({ rules }) => rules).length,
    ibm.iam.policies.size,
  ];

  ibm.server.spoil = ({ method, path }) => (method === "POST" && path.endsWith("/rules") ? { status: 403 } : undefined);
  expect(await stack.failingUp()).toContain("answered 403. Give the API key the Administrator role");
  expect(held()).toEqual([1, 0, 2]);
  await stack.destroy();
  expect(held()).toEqual([0, 0, 0]);

  // The first answer to each kind of create is lost after it took effect.
  const cut = new Set();
  ibm.server.spoil = ({ method, path }) =>
    method === "POST" && path.startsWith("/v1") && !cut.has(path) && cut.add(path) ? "cut after" : undefined;
  await stack.pulumi("up", "--yes");
  expect([held(), await textOf(namespace, "db")]).toEqual([[1, 1, 2], pair]);
  await expectChildNames("ibm-trusted-profile", stack);
  await stack.up("--refresh", "--expect-no-changes");

  ibm.iam.policies.clear();
  await (await stack.configure({ secretGroups: group })).up("--refresh");
  expect(held()).toEqual([1, 1, 1]);

  const intruder = (await Stack.create()).use("direct.ibmIntruder", { namespace, url, name: other.name });
  expect(await intruder.failingUp()).toContain(
    `the login to trusted profile "shop" as service account "${namespace}/${other.name}" was refused`,
  );

  await stack.destroy();
  expect(held()).toEqual([0, 0, 0]);
  ibm.server.close();
});
