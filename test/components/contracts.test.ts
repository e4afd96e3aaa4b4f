// What we send to ESO, the CSI driver and the clouds, and what we say where they have a rule of their own.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { run } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";

async function onMocks(name: string, values: object) {
  const program = ["support/on-mocks.cjs", "programs/contracts.ts"].map((path) => join(ROOT, "test", path));
  const { stdout, stderr } = await run(process.execPath, [...program, name, JSON.stringify(values)]);
  const { resources } = JSON.parse(stdout.slice(stdout.indexOf('{"resources"')));
  const rendered = resources.flatMap(({ inputs }) => Object.entries(inputs.files ?? {}));
  return {
    said: stderr,
    inputsOf: (type: string) => resources.find((one) => one.type.endsWith(`:${type}`)).inputs,
    specOf: (kind: string) => parse(rendered.find(([path]) => new RegExp(`[/_]${kind}_`).test(path))[1]).spec,
  };
}

const render = { directory: "out", tool: "flux" };
const operator = { install: false, render };
const [bare, url] = [{ name: "login", key: "k" }, "https://example.com"];
const ibm = { ibm: { serviceUrl: url, auth: { apiKey: bare } } };
const caProvider = { type: "ConfigMap", ...bare };
const vault = { server: url, path: "secret", auth: { kubernetes: { role: "r" } } };
const azure = { vaultUrl: url, tenantId: "t", auth: { workloadIdentity: { serviceAccountRef: { name: "a" } } } };
const customCloudConfig = { activeDirectoryEndpoint: url };
const minting = "shop/iam_credentials/robot";
const toConfigMap = { data: { a: minting }, target: { manifest: { apiVersion: "v1", kind: "ConfigMap" } } };

it.concurrent.each(
  Object.entries({
    "provider.ibm.auth.secretRef.secretApiKeySecretRef.namespace: ESO requires it": {
      operator,
      isClusterWide: true,
      providers: [ibm],
    },
    "provider.vault.caProvider.namespace: ESO requires it": {
      operator,
      isClusterWide: true,
      providers: [{ vault: { ...vault, caProvider } }],
    },
    "provider.kubernetes.auth.token.bearerToken.namespace: ESO requires it": {
      operator,
      isClusterWide: true,
      providers: [{ kubernetes: { auth: { token: { bearerToken: bare } } } }],
    },
    "useAzureSDK: ESO takes customCloudConfig only with it": {
      operator,
      providers: [{ azurekv: { ...azure, customCloudConfig, useAzureSDK: false } }],
    },
    "name a tenant or client id that the store names too": { operator, providers: [{ azurekv: azure }] },
    "ESO shares one client among all IBM stores": { operator, providers: [ibm, ibm] },
    "each read voids the last": { operator, providers: [ibm], secrets: { app: { data: { a: minting, b: minting } } } },
    "Set genericTargets on the Operator": { operator: { render }, providers: [ibm], secrets: { app: toConfigMap } },
    "their finalizers need the controller": { operator: { render, keepCrds: false } },
    "Argo CD does not wait for the chart's Application": { operator: { render: { ...render, tool: "argocd" } } },
    "the driver is not given the store's caProvider": {
      operator,
      providers: [{ vault: { ...vault, caProvider } }],
      csi: { objects: { a: { key: "a", property: "a" } } },
    },
    "the driver is not given the store's role": {
      operator,
      providers: [{ aws: { region: "eu-west-1", role: "arn:aws:iam::123456789012:role/r" } }],
      csi: { objects: { a: "a" } },
    },
    "the driver mounts objects.web as PEM": {
      operator,
      providers: [{ azurekv: azure }],
      csi: { objects: { web: "cert/web" } },
    },
  }),
)("says: %s", { timeout: 60_000 }, async (message, values) => {
  expect((await onMocks("declared", values)).said).toContain(message);
});

it.concurrent("reads a key that mints once for two registries, and has nothing to say of one IBM store", async () => {
  const registry = ["de.icr.io", "us.icr.io"].map((server) => ({ key: minting, server }));
  const { said, specOf } = await onMocks("declared", {
    operator,
    providers: [ibm],
    secrets: { pull: { ibm: { registry } } },
  });
  expect([specOf("externalsecret").data.length, said]).toEqual([1, ""]);
});

it.concurrent("gives a ConfigMap no template, and the chart the right to write it", async () => {
  const { specOf } = await onMocks("declared", {
    operator: { render, genericTargets: true },
    providers: [ibm],
    secrets: { app: toConfigMap },
  });
  expect([specOf("externalsecret").target.template, specOf("helmrelease").values.genericTargets]).toEqual([
    undefined,
    { enabled: true },
  ]);
});

it.concurrent("chooses the SDK that knows a custom Azure cloud, and mounts a certificate's archive as it is", async () => {
  const csi = { objects: { pfx: { key: "web", decodingStrategy: "Base64" } } };
  const { specOf } = await onMocks("declared", {
    operator,
    providers: [{ azurekv: { ...azure, customCloudConfig } }],
    csi,
  });
  expect(specOf("secretstore").provider.azurekv.useAzureSDK).toBe(true);
  expect(parse(parse(specOf("secretproviderclass").parameters.objects).array[0])).toMatchObject({
    objectFormat: "pfx",
    objectEncoding: "base64",
  });
});

it.concurrent("leaves the tenant to an AzureIdentity's annotation", { timeout: 60_000 }, async () => {
  const vaultId = "/subscriptions/s/resourceGroups/g/providers/Microsoft.KeyVault/vaults/shop";
  const { said, specOf } = await onMocks("azureIdentityWithTenant", { vaultId });
  expect([specOf("secretstore").provider.azurekv.tenantId, said]).toEqual([undefined, ""]);
});

it.concurrent("AwsRole may list the folder of a prefix, and of no single name", { timeout: 60_000 }, async () => {
  const oidcProviderArn = "arn:aws:iam::123456789012:oidc-provider/oidc.example.com";
  const { inputsOf } = await onMocks("role", {
    oidcProviderArn,
    namespace: "a",
    serviceAccount: "a",
    region: "eu-west-1",
    parameters: ["/app/*", "/one"],
  });
  expect(JSON.parse(inputsOf("RolePolicy").policy).Statement[1]).toMatchObject({
    Action: ["ssm:GetParametersByPath"],
    Resource: ["app", "app/", "app/*"].map((path) => `arn:aws:ssm:eu-west-1:123456789012:parameter/${path}`),
  });
});

it.concurrent("passes a provider that is newer than this package on under its own name", async () => {
  const { specOf } = await onMocks("declared", { operator, providers: [{ other: { newManager: { url } } }] });
  expect(specOf("secretstore").provider).toEqual({ newManager: { url } });
});

it("every library that users install, or that we bundle, runs on the oldest Node.js that we promise", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const notices = readFileSync(join(ROOT, "dist", "THIRD-PARTY-LICENSES"), "utf8");
  const ranges = Object.entries(packages).flatMap(([path, { version, dev, peer, engines }]) => {
    const isBundled = notices.includes(`${path.split("node_modules/").at(-1)} ${version} (`);
    return engines?.node && (isBundled || !(dev || peer)) ? [[path, engines.node]] : [];
  });
  expect(ranges.filter(([, range]) => !require("semver").satisfies("20.19.0", range))).toEqual([]);
  expect(ranges.length).toBeGreaterThan(50);
});

it.concurrent("AwsPodIdentity trusts one service account of one cluster", { timeout: 60_000 }, async () => {
  const clusterArn = "arn:aws-cn:eks:cn-north-1:123456789012:cluster/main";
  const account = { namespace: "eso", serviceAccount: "controller" };
  const { inputsOf } = await onMocks("podIdentity", { clusterArn, ...account, region: "cn-north-1", secrets: ["db"] });
  expect(JSON.parse(inputsOf("Role").assumeRolePolicy).Statement).toEqual([
    {
      Effect: "Allow",
      Principal: { Service: "pods.eks.amazonaws.com" },
      Action: ["sts:AssumeRole", "sts:TagSession"],
      Condition: {
        StringEquals: {
          "aws:RequestTag/eks-cluster-arn": clusterArn,
          "aws:RequestTag/kubernetes-namespace": "eso",
          "aws:RequestTag/kubernetes-service-account": "controller",
        },
      },
    },
  ]);
  expect(JSON.parse(inputsOf("RolePolicy").policy).Statement).toMatchObject([
    { Resource: ["arn:aws-cn:secretsmanager:cn-north-1:123456789012:secret:db-??????"] },
  ]);
  expect(inputsOf("PodIdentityAssociation")).toEqual({
    clusterName: "main",
    ...account,
    roleArn: "arn:aws:iam::123456789012:role/made",
  });
});

it.concurrent("GcpIdentity grants the named secrets to the account that its store logs in as", {
  timeout: 60_000,
}, async () => {
  const { inputsOf, specOf } = await onMocks("gcpIdentity", { secrets: ["db"] });
  expect(inputsOf("SecretIamMember")).toEqual({
    project: "shop",
    secretId: "db",
    role: "roles/secretmanager.secretAccessor",
    member: "serviceAccount:hosts.svc.id.goog[shop/reader]",
  });
  expect(specOf("secretstore").provider.gcpsm.auth.workloadIdentity).toMatchObject({
    serviceAccountRef: { name: "reader" },
    clusterProjectID: "hosts",
  });
});
