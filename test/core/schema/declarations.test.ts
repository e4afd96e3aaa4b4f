import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { directBackend } from "../../../core/backends/stores.js";
import { Chance } from "../../../core/content/chance.js";
import { execute } from "../../../core/content/template/execute.js";
import { csiProviderOf } from "../../../core/forms/csi.js";
import { compileDocument, REFERENCE } from "../../../core/schema/parameters.js";
import { storeManifest } from "../../../core/sync/operator/manifests.js";
import { secretOf, storeOf } from "../../support/direct.js";

const instanceId = "11111111-2222-3333-4444-555555555555";
const ibm = (more: object) => ({ ibm: { region: "us-south", instanceId, auth: { apiKey: "key" }, ...more } });

it.each([
  [ibm({ region: "us-west" }), 'ibm.region: "us-west" is not one of the choices. Write "us-east"'],
  [ibm({ region: "atlantis" }), "ibm.region: it is not one of the choices. Use one of: au-syd, br-sao"],
  [ibm({ instanceId: "crn:v1:bluemix" }), "ibm.instanceId: it is not an instance's id. Give the GUID"],
  [
    ibm({ auth: { apiKey: "key", trustedProfile: { name: "p" } } }),
    "ibm.auth: apiKey and trustedProfile are set at once. Keep one of: apiKey",
  ],
  [ibm({ auth: { trustedProfile: { name: "p" } } }), "must be told which service account"],
  [{ aws: { region: "Frankfurt" } }, "aws.region: it is not an AWS region"],
  [{ oracle: { region: "r" } }, 'has no backend "oracle", only aws, azurekv, bitwardensecretsmanager, doppler'],
  [
    { vault: { server: "https://v", auth: { iam: { vaultRole: "r" } } } },
    "provider.vault.auth.iam: the direct engine cannot honour this field",
  ],
])("the direct engine refuses %j", (provider, error) => {
  expect(() => directBackend(storeOf(provider))).toThrow(error);
});

it.each([
  [
    { tls: { key: "shop/kv/a" } },
    "ibm.tls.key: a secret of type kv does not fit ibm.tls. Use one of these types: imported_cert, public_cert, private_cert",
  ],
  [
    { registry: { key: "shop/public_cert/a" } },
    "Use one of these types: arbitrary, iam_credentials, username_password",
  ],
  [{ opaque: { key: "arbitrary/name" } }, 'Write "group/type/name"'],
  [{ opaque: { key: "shop/arbitrary/a" } }, "ibm.opaque.as: it is required"],
])("IBM's short form refuses %j", (form, error) => {
  expect(() => secretOf(storeOf(ibm({})), { namespace: "a", ibm: form })).toThrow(error);
});

it("a private endpoint takes IAM's private one, and a credential becomes a Secret", () => {
  const { manifest, credentials } = storeManifest(storeOf(ibm({ endpoint: "private" })), { namespace: "eso" });
  const secretApiKeySecretRef = {
    name: "cluster-store-store-credentials",
    namespace: "eso",
    key: "auth.secretRef.secretApiKeySecretRef",
  };
  expect(manifest.spec.provider.ibm).toEqual({
    serviceUrl: `https://${instanceId}.private.us-south.secrets-manager.appdomain.cloud`,
    auth: { secretRef: { iamEndpoint: "https://private.iam.cloud.ibm.com", secretApiKeySecretRef } },
  });
  expect([...credentials.values]).toEqual([[secretApiKeySecretRef.key, "key"]]);
});

it("any other provider passes through to the operator", () => {
  const provider = { doppler: { auth: { secretRef: { dopplerToken: { name: "t", key: "t" } } } } };
  expect(storeManifest(storeOf(provider), { namespace: "eso" }).manifest.spec).toEqual({ provider });
});

it.each([
  {
    provider: { aws: { region: "eu-west-1" } },
    objects: [
      {
        objectName: "a: b",
        objectType: "secretsmanager",
        objectAlias: "file.whole",
        jmesPath: [{ path: '"on"', objectAlias: "file" }],
      },
    ],
  },
  {
    provider: { gcpsm: { projectID: "shop" } },
    objects: [{ resourceName: "projects/shop/secrets/a: b/versions/latest", path: "file", extractJSONKey: "on" }],
  },
  {
    provider: { vault: { server: "https://v", path: "kv", auth: { kubernetes: { role: "r" } } } },
    objects: [{ objectName: "file", secretPath: "kv/data/a%3A%20b", secretKey: "on" }],
  },
])("the CSI parameters for $provider parse back", ({ provider, objects }) => {
  const { parameters } = csiProviderOf(storeOf(provider), [["file", { key: "a: b", property: "on" }]]);
  expect(parseYaml(parameters.objects ?? parameters.secrets, { version: "1.1" })).toEqual(objects);
});

const build = (sources: object, data = {}) =>
  execute(compileDocument(sources, new Map([["map", { a: "1" }]])).template, new Map(Object.entries(data)), {
    chance: new Chance(),
  });

it("a document's own keys are never references", () => {
  const document = JSON.parse(
    '{"__proto__": 1, "list": [null, {"key": "k", "secret": "s"}], "reference": {"configMap": "map"}, "text": "{{ .x }}"}',
  );
  expect(build({ document })).toBe(JSON.stringify(document));
});

it.each([
  [
    { from: [{ configMap: "map" }], document: { a: 2 }, onConflict: "error" },
    "document.a: it sets a field that an earlier source has set",
  ],
  [
    { document: { a: [{ b: { [REFERENCE]: { secret: "s", key: "k", as: "json" } } }] } },
    "document.a[0].b: the value is not JSON",
  ],
  [{ from: [{ secret: "absent" }] }, "from[0]: Secret absent is missing or empty"],
])("a document's error gives its place: %#", (sources, error) => {
  expect(() => build(sources, sources.document ? { "s0.k": "text" } : {})).toThrow(error);
});
