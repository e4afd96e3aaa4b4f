// Stacks of the first release with a chart, rendered files, a trusted profile and tenants.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { API_KEY, CLUSTER, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import { listSecrets, namespaceNamed, newNamespace, secretPath } from "../support/cluster.js";
import { openSaved } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: external-secrets\nversion: 2.9.0\n",
  "chart/templates/values.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: values }\ndata: { values: {{ toJson .Values | quote }} }\n",
};

function writeAll(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

it.concurrent("opens a chart, rendered files and a trusted profile, and changes none of them", async () => {
  const [ibm, stack] = [await startIbm(), await Stack.create("saved-components")];
  const rendered = join(stack.folder, "rendered");
  const files = () =>
    Object.fromEntries(
      (readdirSync(rendered, { recursive: true }) as string[])
        .filter((path) => path.endsWith(".yaml"))
        .map((path) => [path, readFileSync(join(rendered, path), "utf8")]),
    );
  const { profiles, policies } = ibm.iam;
  writeAll(stack.folder, CHART);
  Object.assign(stack.env, { IBMCLOUD_API_KEY: API_KEY, IBMCLOUD_IAM_API_ENDPOINT: ibm.server.url });
  stack.use("saved.chartFilesAndProfile", { clusterCrn: CLUSTER, instanceId: INSTANCE, iamEndpoint: ibm.server.url });
  const saved = await openSaved(
    stack,
    "format-1-components.json",
    {
      namespaces: namespaceNamed("saved-chart"),
      configMaps: "/api/v1/namespaces/saved-chart/configmaps?fieldSelector=metadata.name=values",
    },
    {
      places: { IAM_ADDRESS: ibm.server.url },
      more: () => ({ files: files(), profiles: [...profiles], policies: [...policies] }),
    },
  );
  writeAll(rendered, saved.files);
  for (const [id, profile] of saved.profiles) profiles.set(id, profile);
  for (const [id, policy] of saved.policies) policies.set(id, policy);

  // The profile's state takes today's format.
  expect((await stack.up()).split("Resources:")[1]).toMatch(/^\s*~ 1 updated\s+\d+ unchanged/);
  await stack.up("--expect-no-changes");
  expect([files(), [...profiles], [...policies]]).toEqual([saved.files, saved.profiles, saved.policies]);
  await stack.destroy();
  expect([existsSync(rendered), profiles.size, policies.size]).toEqual([false, 0, 0]);
  expect(await kube("GET", "/api/v1/namespaces/saved-chart/configmaps/values")).toBeUndefined();
  ibm.server.close();
});

it.concurrent("opens tenants with their Secrets as they were, and claims only the namespace that one created", async () => {
  await putKv("saved/db", { password: "not a real one" });
  if (process.env.RECORD) await newNamespace({}, "saved-found");
  const stack = (await Stack.create("saved-tenants")).use("saved.tenants");
  await openSaved(stack, "format-1-tenants.json", {
    created: namespaceNamed("saved-created"),
    found: namespaceNamed("saved-found"),
    createdSecrets: secretPath("saved-created"),
    foundSecrets: secretPath("saved-found"),
  });
  const secrets = async () => [await listSecrets("saved-created"), await listSecrets("saved-found")];
  const before = await secrets();
  expect(before.flat()).toHaveLength(2);

  const output = await stack.up();
  expect([output.match(/\d+ (created|updated|replaced|deleted)/g), await secrets()]).toEqual([["2 created"], before]);
  await stack.up("--expect-no-changes");
  await stack.destroy();
  const isThere = async (name: string) => (await kube("GET", namespaceNamed(name))).items.length > 0;
  expect([await isThere("saved-created"), await isThere("saved-found")]).toEqual([false, true]);
});
