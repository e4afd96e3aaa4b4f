/** @module-tag thorough */
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import certificates from "../parity/certificates.json";
import { startAzure } from "../stand-ins/azure.js";
import { expectChildNames } from "../support/child-names.js";
import { esoSync } from "../support/cli.js";
import {
  createAll,
  encode,
  getSecret,
  leaksOf,
  newNamespace,
  putSecret,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const { VAULT_ADDR: vault, VAULT_TOKEN: token, LAB_KUBE_SERVER: clusterUrl } = process.env;
const AWKWARD = 'a "quoted"\nline {{ .x }} é <&> \\';

function filesIn(folder: string) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

it("renders files that give the same Secrets by kubectl, by eso-sync and by loading them", async () => {
  const namespace = await newNamespace();
  await putKv(`${namespace}/db`, { password: AWKWARD });
  await putSecret(namespace, "vault", { token });
  const stack = await Stack.example("gitops", { namespace, vault });
  stack.env.KUBECONFIG = join(stack.folder, "none");
  const folder = join(stack.folder, "rendered");
  await stack.pulumi("up", "--yes");
  await expectChildNames("gitops", stack);
  const rendered = filesIn(folder);
  expect(Object.keys(rendered).filter((name) => !name.endsWith("kustomization.yaml"))).toEqual([
    ...["eso-reloader", "eso"].map((name) => `1-operator/external-secrets_helmrelease_${name}.yaml`),
    ...["eso-reloader", "eso"].map((name) => `1-operator/external-secrets_helmrepository_${name}.yaml`),
    "1-operator/namespace_external-secrets.yaml",
    `3-stores/${namespace}_secretstore_vault.yaml`,
    ...["db", "pull"].map((name) => `4-secrets/${namespace}_externalsecret_${name}.yaml`),
    "flux.yaml",
  ]);
  expect((await mustRun("kubectl", ["kustomize", folder])).stdout.match(/^kind: .*/gm)).toEqual(
    Array(4).fill("kind: Kustomization"),
  );
  await stack.up("--expect-no-changes");
  expect(filesIn(folder)).toEqual(rendered);

  const secrets = () =>
    Promise.all(
      ["db", "pull"].map((name) =>
        getSecret(namespace, name).then(
          (one) => one && { type: one.type, data: one.data, label: one.metadata.labels?.public },
        ),
      ),
    );
  const clear = () => Promise.all(["db", "pull"].map((name) => kube("DELETE", secretPath(namespace, name))));
  expect((await esoSync(["apply", "-f", folder])).stdout).toContain("2 written");
  const expected = await secrets();
  expect(expected[0]).toEqual({ type: "Opaque", data: encode({ password: AWKWARD }), label: "no" });
  await clear();

  const loader = await Stack.create();
  const load = (operator?: object, onExisting?: string) =>
    loader.use("operator.loaded", { folder, operator, onExisting }).up();
  await load({ reloader: true, render: { directory: "rendered", tool: "flux" } });
  expect(filesIn(join(loader.folder, "rendered"))).toEqual(rendered);
  await load();
  await expectChildNames("manifests", loader);
  expect([await secrets(), existsSync(join(loader.folder, "rendered"))]).toEqual([expected, false]);
  await loader.destroy();
  await clear();

  for (const stage of ["3-stores", "4-secrets"])
    await mustRun("kubectl", ["apply", "--validate=strict", "-k", join(folder, stage)]);
  await expect.poll(secrets, { timeout: 45_000 }).toEqual(expected);
  expect((await esoSync(["doctor", "-n", namespace])).stdout.match(/ok {6}controller/g)).toHaveLength(2);
  await load({ install: false }, "adopt");
  expect(await secrets()).toEqual(expected);

  writeFileSync(join(folder, "1-operator", "mine.yaml"), "kind: Mine\n");
  await (await stack.configure({ tool: "argocd" })).up();
  const ofOperator = Object.entries(filesIn(join(folder, "1-operator"))).map(
    ([name, text]) => `${name}: ${parse(text).kind}`,
  );
  expect(ofOperator).toEqual([
    "argocd_application_eso-reloader.yaml: Application",
    "argocd_application_eso.yaml: Application",
    "kustomization.yaml: Kustomization",
    "mine.yaml: Mine",
    "namespace_external-secrets.yaml: Namespace",
  ]);
  expect(
    await loader.use("operator.clusterStore", { render: { directory: "x", tool: "flux" } }).failing("preview"),
  ).toContain(
    "provider.vault.auth.tokenSecretRef: a credential given as a value would be written to a file. Create a Secret outside Git",
  );
});

it.for(["direct", "operator"])("builds a document with references on the %s engine", THOROUGH, async (engine) => {
  const [namespace, canary] = [await newNamespace(), randomUUID()];
  await putKv(`${namespace}/db`, { password: canary + AWKWARD });
  await putSecret(namespace, "peer", { address: AWKWARD, limits: '{"cpu": [1.5, null]}' });
  await createAll([
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { namespace, name: "defaults" },
      data: { "plan.json": '{"members": 1, "plan": "small"}', note: AWKWARD },
    },
  ]);
  const stack = await Stack.example("parameters", { engine, namespace, vault, token, clusterUrl });
  const document = async () => (await textOf(namespace, "broker"))["parameters.json"];
  const expected = {
    admin: { name: "admin", password: canary + AWKWARD },
    limits: { cpu: [1.5, null] },
    members: 3,
    note: AWKWARD,
    peers: [AWKWARD],
    plan: "small",
  };

  await stack.pulumi("up", "--yes");
  await expectChildNames(`parameters-${engine}`, stack);
  expect(await document()).toBe(JSON.stringify(expected));
  await stack.up("--expect-no-changes");

  await putSecret(namespace, "overrides", { plan: "large" });
  await kube("PATCH", `/api/v1/namespaces/${namespace}/configmaps/defaults`, { data: { note: canary } });
  await stack.up();
  expect(await document()).toBe(JSON.stringify({ ...expected, note: canary, plan: "large" }));

  await kube("PATCH", secretPath(namespace, "peer"), { data: { address: null } });
  await kube("PATCH", `/api/v1/namespaces/${namespace}/configmaps/defaults`, { data: { note: "" } });
  expect(await stack.failingUp()).toContain("document.peers[0]: the key address of Secret peer is missing");
  await stack.exported("--show-secrets");
  expect(leaksOf(canary, stack.printed)).toEqual([]);
  await stack.destroy();
});

it("gives a SecretProviderClass that the API server accepts, and its Secrets with no pod", THOROUGH, async () => {
  const [azure, namespace] = [await startAzure(), await newNamespace()];
  for (const [name, value] of Object.entries({
    "admin-username": "admin",
    "admin-password": AWKWARD,
    transport: certificates.modernPfx,
  }))
    azure.put(name, value);
  const stack = await Stack.example("opensearch-key-vault", {
    namespace,
    clientId: "client",
    provider: JSON.stringify(azure.provider),
  });
  await stack.pulumi("up", "--yes");

  const { spec } = await kube(
    "GET",
    `/apis/secrets-store.csi.x-k8s.io/v1/namespaces/${namespace}/secretproviderclasses/opensearch`,
  );
  expect(spec).toMatchObject({
    provider: "azure",
    parameters: { tenantID: "tenant", clientID: "client" },
    secretObjects: [{ secretName: "dashboards" }],
  });
  expect(parse(spec.parameters.objects).array.map((text) => parse(text))).toEqual(
    expect.arrayContaining([
      { objectName: "admin-password", objectType: "secret", objectAlias: "password" },
      { objectName: "admin-username", objectType: "secret", objectAlias: "username" },
      {
        objectName: "transport",
        objectType: "secret",
        objectAlias: "transport.pfx",
        objectEncoding: "base64",
        objectFormat: "pfx",
      },
    ]),
  );
  expect((await kube("GET", `/api/v1/namespaces/${namespace}/pods`)).items).toEqual([]);
  expect(await textOf(namespace, "admin-credentials")).toEqual({ username: "admin", password: AWKWARD });
  expect(await textOf(namespace, "transport-tls")).toEqual({
    "tls.crt": certificates.leaf + certificates.mid + certificates.root,
    "tls.key": certificates.leafKey,
  });
  expect(await getSecret(namespace, "dashboards")).toBeUndefined();

  const { volume, volumeMount } = await stack.outputs();
  const pod = {
    metadata: { name: "p" },
    spec: { volumes: [volume], containers: [{ name: "c", image: "example.invalid/c", volumeMounts: [volumeMount] }] },
  };
  const accepted = await kube("POST", `/api/v1/namespaces/${namespace}/pods?dryRun=All&fieldValidation=Strict`, pod);
  expect(accepted.spec.volumes[0].csi.volumeAttributes).toEqual({ secretProviderClass: "opensearch" });
  azure.server.close();
});
