// The real controller and the direct engine read the same stand-ins, and must give the same bytes.

import { expect, it, vi } from "vitest";
import { externalSecretManifest, storeManifest } from "../../core/sync/operator/manifests.js";
import { kube } from "../lab/clients.js";
import { ESO_RELEASE } from "../lab/tools.js";
import certificates from "../parity/certificates.json";
import { KEYS, ROLE, startAws } from "../stand-ins/aws.js";
import { startAzure } from "../stand-ins/azure.js";
import { startIbm } from "../stand-ins/ibm.js";
import { createAll, decode, getSecret, listEso, newNamespace, putSecret, readyOf } from "../support/cluster.js";
import { QUICK, secretOf, storeOf, sync } from "../support/direct.js";
import { removeNamespace } from "../support/namespaces.js";

/** Cases in which ESO 0.16.2 differs from the release that the direct engine follows. */
const sinceOldest = (forms: object) => (ESO_RELEASE === "0.16.2" ? {} : forms);

/** Gives each Secret's type and text, once both engines have agreed on it. */
async function onBothEngines(namespace: string, provider: object, forms: Record<string, object>, directly = provider) {
  const store = storeOf(provider, { namespace, ...QUICK });
  const { manifest, credentials } = storeManifest(store, { namespace });
  if (credentials) await putSecret(namespace, credentials.name, Object.fromEntries(credentials.values));
  await createAll([manifest]);
  await expect
    .poll(async () => (await listEso("secretstores", namespace)).map(readyOf), { timeout: 30_000 })
    .toEqual(["True"]);
  await createAll(Object.entries(forms).map(([name, form]) => externalSecretManifest(secretOf(store, form, name))));
  const unready = async () =>
    (await listEso("externalsecrets", namespace))
      .filter((one) => readyOf(one) !== "True")
      .map(({ metadata }) => metadata.name);
  await expect.poll(unready, { timeout: 30_000 }).toEqual([]);
  const agreed = {};
  for (const [name, form] of Object.entries(forms)) {
    await sync(storeOf(directly, { namespace, ...QUICK }), { ...form, name: `direct-${name}` });
    const [theirs, ours] = [await getSecret(namespace, name), await getSecret(namespace, `direct-${name}`)];
    expect({ type: ours.type, data: ours.data }, name).toEqual({ type: theirs.type, data: theirs.data });
    agreed[name] = { type: ours.type, ...decode(ours.data) };
  }
  await removeNamespace(namespace);
  return agreed;
}

it("IBM: the ten combinations, and every type by name and by id", async () => {
  const [ibm, namespace] = [await startIbm(), await newNamespace()];
  const password = 'p"a\\s {{ s }} <é>';
  const { leaf: certificate, mid: intermediate, leafKey: private_key } = certificates;
  const all = {
    arbitrary: { payload: password },
    iam_credentials: { api_key: "api-key", reuse_api_key: true, ttl: "60" },
    username_password: { username: "user", password },
    kv: { data: { port: 3306, "a.b": "dotted", a: { b: "<nested>" }, large: 1e21 } },
    service_credentials: { credentials: { apikey: "k", connection: { hosts: [{ port: 31000000 }] } } },
    imported_cert: { certificate, intermediate, private_key },
    public_cert: { certificate: certificate + intermediate, intermediate, private_key },
    private_cert: { certificate: certificate.trim(), issuing_ca: intermediate, private_key },
  };
  const ids = Object.entries(all).map(([type, fields]) => [type, ibm.add("one", type, fields, "shop").id]);
  ibm.add("lone", "imported_cert", { certificate, private_key }, "shop");
  ibm.add("one", "custom_credentials", { credentials_content: { token: "t", port: 1 } }, "shop");
  const key = (type: string) => `shop/${type}/one`;
  const dashed = (type: string) => type.replaceAll("_", "-");

  const agreed = await onBothEngines(namespace, await ibm.providerForController(namespace), {
    ...Object.fromEntries(
      ids.map(([type, id]) => [`extract-${dashed(type)}`, { dataFrom: [{ extract: `${type}/${id}` }] }]),
    ),
    ...Object.fromEntries(
      ["arbitrary", "iam_credentials", "username_password"].map((type) => [
        `pull-${dashed(type)}`,
        { ibm: { registry: { key: key(type) } } },
      ]),
    ),
    ...Object.fromEntries(
      ["imported_cert", "public_cert", "private_cert"].map((type) => [
        dashed(type),
        { ibm: { tls: { key: key(type) } } },
      ]),
    ),
    ...Object.fromEntries(
      ["arbitrary", "iam_credentials", "service_credentials", "kv"].map((type) => [
        dashed(type),
        { ibm: { opaque: { key: key(type), as: "v" } } },
      ]),
    ),
    pair: { ibm: { opaque: { key: key("username_password") } } },
    every: { ibm: { opaque: { key: key("kv") } } },
    path: { ibm: { opaque: { key: key("kv"), property: "a.b", as: "v" } } },
    fields: {
      ibm: {
        opaque: { key: key("service_credentials"), fields: { port: "connection.hosts.0.port", key: "apikey" } },
      },
    },
    lone: { ibm: { tls: { key: "shop/imported_cert/lone", intermediate: false } } },
    chain: {
      ibm: {
        registry: [
          { key: key("arbitrary"), server: "de.icr.io", email: "a@example.com" },
          { key: key("username_password"), server: "quay.example.com" },
        ],
      },
    },
    ...sinceOldest({
      custom: { ibm: { opaque: { key: "shop/custom_credentials/one" } } },
      "lone-whole": { dataFrom: [{ extract: "shop/imported_cert/lone" }] },
      "lone-chain": { ibm: { tls: { key: "shop/imported_cert/lone" } } },
    }),
    bare: { data: { v: ids[0][1] } },
  });

  const login = (username: string, secret: string) => ({
    username,
    password: secret,
    auth: Buffer.from(`${username}:${secret}`).toString("base64"),
  });
  const authsOf = (secret: string) => JSON.parse(agreed[secret][".dockerconfigjson"]).auths;
  expect(authsOf("pull-iam-credentials")).toEqual({ "us.icr.io": login("iamapikey", "api-key") });
  expect(authsOf("chain")).toEqual({
    "de.icr.io": { ...login("iamapikey", password), email: "a@example.com" },
    "quay.example.com": login("user", password),
  });
  const tls = { type: "kubernetes.io/tls", "tls.crt": certificate + intermediate, "tls.key": private_key };
  expect(agreed).toMatchObject({
    "imported-cert": tls,
    "public-cert": tls,
    "private-cert": tls,
    lone: { ...tls, "tls.crt": certificate },
    arbitrary: { type: "Opaque", v: password },
    pair: { username: "user", password },
    every: { port: "3306" },
    path: { v: "dotted" },
    fields: { port: "31000000", key: "k" },
  });
  ibm.server.close();
});

it.each(["SecretsManager", "ParameterStore"] as const)("AWS %s", async (service) => {
  const [aws, namespace] = [
    await startAws(service, Number(new URL(process.env.AWS_STS_ENDPOINT).port)),
    await newNamespace(),
  ];
  await aws.put("/app/doc", "old", { team: "shop" });
  await aws.put(
    "/app/doc",
    '{"a.b": "dotted", "a": {"b": 1,  "c": "<d>"}, "port": 3306, "id": 12345678901234567890, "none": null}',
  );
  await aws.put("/app/raw", service === "SecretsManager" ? Buffer.from([0xfe, 0xed, 0, 0x80]) : "é\n");
  for (let index = 0; index < 25; index++) await aws.put(`/many/${index}`, `v${index}`);
  const version = service === "SecretsManager" ? "AWSPREVIOUS" : "1";
  await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts`, {
    metadata: { name: "reader", annotations: aws.keyless.annotations },
  });
  aws.keyless.trust(`${namespace}/reader`);
  const provider =
    service === "SecretsManager"
      ? aws.keyless.provider({ name: "reader" })
      : aws.providerWith({ auth: { keys: KEYS }, role: ROLE, externalID: "shop" });

  const key = "/app/doc";
  const agreed = await onBothEngines(namespace, provider, {
    data: {
      data: {
        raw: "/app/raw",
        dotted: { key, property: "a.b" },
        path: { key, property: "a.c" },
        id: { key, property: "id" },
        old: { key, version },
        tags: { key, metadataPolicy: "Fetch" },
      },
    },
    extract: { dataFrom: [{ extract: key }] },
    name: { dataFrom: [{ find: { name: { regexp: "^/many" } } }] },
    path: { dataFrom: [{ find: { path: "/many", name: { regexp: "1" } } }] },
    tags: { dataFrom: [{ find: { tags: { team: "shop" } } }] },
    ...sinceOldest({ both: { dataFrom: [{ find: { name: { regexp: "^/app" }, tags: { team: "shop" } } }] } }),
  });
  expect(agreed).toMatchObject({
    data: { dotted: "dotted", id: "12345678901234567890", old: "old" },
    extract: { port: "3306", a: '{"b": 1,  "c": "<d>"}' },
    name: { _many_24: "v24" },
  });
  aws.server.close();
});

it("Azure Key Vault", async () => {
  const [azure, namespace] = [await startAzure(), await newNamespace()];
  const identity = await azure.startIdentity();
  for (const [name, value] of Object.entries(azure.identityEnvironment)) vi.stubEnv(name, value);
  azure.put(
    "doc",
    '{"a.b": "literal", "a": {"b": "path",  "c": "<d>"}, "x.y": 1, "id": 12345678901234567890, "none": null}',
  );
  for (let index = 0; index < 8; index++) azure.put(`many-${index}`, `é${index}\n`);
  const { url } = azure.server;
  azure.objects.set("certificates/web", { id: `${url}/certificates/web/1`, cer: "MIL/", attributes: {} });
  azure.objects.set("keys/signing", {
    key: { kid: `${url}/keys/signing/1`, kty: "RSA", key_ops: ["verify"], n: "_-8", e: "AQAB" },
    attributes: {},
  });
  const [key, metadataPolicy] = ["doc", "Fetch"];
  const properties = Object.fromEntries(["a.b", "a.c", "x.y", "id"].map((property) => [property, { key, property }]));
  const agreed = await onBothEngines(
    namespace,
    { azurekv: { vaultUrl: url, auth: { managedIdentity: {} } } },
    {
      data: {
        data: {
          ...properties,
          cer: "cert/web",
          key: "key/signing",
          old: { key, version: "1" },
          team: { key, metadataPolicy, property: "team" },
        },
      },
      extract: { dataFrom: [{ extract: key }] },
      find: { dataFrom: [{ find: { name: { regexp: "^many" }, tags: { team: "shop" } } }] },
      ...sinceOldest({
        dates: {
          data: { all: { key, metadataPolicy }, kty: { key: "key/signing", property: "kty" } },
          dataFrom: [{ extract: { key, metadataPolicy } }],
        },
      }),
    },
    // Azure's SDK for JavaScript takes a vault on loopback only in a custom cloud.
    { azurekv: { ...azure.providerWith({ managedIdentity: {} }).azurekv, useAzureSDK: false } },
  );
  expect(agreed).toMatchObject({ data: { "a.b": "path", "x.y": "1", team: "shop" }, find: { "many-7": "é7\n" } });
  vi.unstubAllEnvs();
  for (const server of [azure.server, identity]) server.close();
});
