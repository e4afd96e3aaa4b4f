// What the managers do beyond the contract. test/components/clouds.e2e.test.ts compares IBM, AWS and Azure with the real controller.
import { afterEach, describe, expect, it, vi } from "vitest";
import { KEYS, startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { startGcp } from "../../stand-ins/gcp.js";
import { API_KEY, startIbm } from "../../stand-ins/ibm.js";
import { esoSyncOn, manifest } from "../../support/cli.js";
import { encode, newNamespace, textOf } from "../../support/cluster.js";
import { evaluate, lookAt, QUICK, storeOf, sync } from "../../support/direct.js";

const dataOf = async (provider: object, form: object) => (await evaluate(storeOf(provider, QUICK), [form]))[0];

afterEach(() => vi.unstubAllEnvs());

describe("IBM credentials that each read mints anew", () => {
  it.each(["name", "id"])("are read only to be written, by %s", async (by) => {
    const [ibm, namespace] = [await startIbm(), await newNamespace()];
    const secret = ibm.add("robot", "iam_credentials", { reuse_api_key: false, ttl: "3600" }, "shop");
    const key = by === "id" ? `iam_credentials/${secret.id}` : "shop/iam_credentials/robot";
    const [store, form] = [storeOf(ibm.provider, QUICK), { namespace, data: { key } }];
    const mintsAfter = async (work: Promise<unknown>) => work.then(() => ibm.counts().reads);

    const { as } = await lookAt(store, [form]);
    expect((await as()).plan().steps[0].change).toContain("newly minted");
    const provider = {
      ibm: {
        serviceUrl: ibm.server.url,
        auth: { secretRef: { secretApiKeySecretRef: { name: "login", key: "k" }, iamEndpoint: ibm.server.url } },
      },
    };
    const files = [
      { apiVersion: "v1", kind: "Secret", metadata: { name: "login", namespace }, stringData: { k: API_KEY } },
      manifest("SecretStore", "ibm", namespace, { provider }),
      manifest("ExternalSecret", "app", namespace, {
        secretStoreRef: { name: "ibm" },
        data: [{ secretKey: "key", remoteRef: { key } }],
      }),
    ];
    expect(
      (await Promise.all(["diff", "eval", "doctor"].map((command) => esoSyncOn(files, command)))).map(
        ({ code }) => code,
      ),
    ).toEqual([1, 2, 0]);
    expect(ibm.counts().reads).toBe(0);

    expect(await mintsAfter((await as()).apply())).toBe(1);
    expect(await mintsAfter(sync(store, form))).toBe(1);
    expect(await textOf(namespace, "app")).toEqual({ key: secret.api_key });

    secret.api_key_id = "someone else has read it";
    expect(await mintsAfter(sync(store, form))).toBe(2);
    secret.expiration_date = new Date(Date.now() + 60_000).toISOString();
    expect(await mintsAfter(sync(store, form))).toBe(3);
    expect(await textOf(namespace, "app")).toEqual({ key: secret.api_key });

    const twice = await evaluate(store, [{ data: { key } }, { data: { key } }]);
    expect(twice.map(String)).toEqual(
      twice.map(() => expect.stringContaining("which each read voids, is declared twice")),
    );
    ibm.server.close();
  });
});

it("IBM reads custom credentials", async () => {
  const ibm = await startIbm();
  ibm.add("custom", "custom_credentials", { credentials_content: { token: "t", port: 1 } });
  expect(await dataOf(ibm.provider, { ibm: { opaque: { key: "default/custom_credentials/custom" } } })).toEqual(
    encode({ token: "t", port: "1" }),
  );
  ibm.server.close();
});

it("AWS takes the default chain and the SDK's own endpoint, and fails a find that cannot read all", async () => {
  const aws = await startAws("SecretsManager");
  for (const name of ["app/a", "app/b"]) await aws.put(name, name);
  const environment = {
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    AWS_SECRETSMANAGER_ENDPOINT: "",
    AWS_ENDPOINT_URL: aws.server.url,
  };
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  const find = { dataFrom: [{ find: { path: "app/", name: { regexp: "." } } }] };
  expect(await dataOf(aws.providerWith({}), find)).toEqual(encode({ app_a: "app/a", app_b: "app/b" }));
  aws.deny("app/b");
  expect(await dataOf(aws.providerWith({}), find)).toMatchObject({ kind: "denied" });
  aws.server.close();
});

it("Azure reads certificates, keys and tags with a managed identity, and the path before the literal key", async () => {
  const azure = await startAzure();
  for (const [name, value] of Object.entries(azure.identityEnvironment)) vi.stubEnv(name, value);
  const [cer, kid] = [Buffer.from([0x30, 0x82, 0xff]), `${azure.server.url}/keys/signing/1`];
  const key = { kid, kty: "RSA", key_ops: ["verify"], n: "_-8", e: "AQAB" };
  azure.objects.set("certificates/web", {
    id: `${azure.server.url}/certificates/web/1`,
    cer: cer.toString("base64"),
    attributes: {},
  });
  azure.objects.set("keys/signing", { key, attributes: {} });
  azure.put("doc", '{"a.b": "literal", "a": {"b": "path"}}');
  const data = {
    cer: "cert/web",
    key: "key/signing",
    path: { key: "secret/doc", property: "a.b" },
    tags: { key: "doc", metadataPolicy: "Fetch" },
  };
  expect(
    await dataOf(azure.providerWith({ managedIdentity: {} }), {
      data,
      dataFrom: [{ extract: { key: "doc", metadataPolicy: "Fetch" } }],
    }),
  ).toEqual(encode({ cer, key: JSON.stringify(key), path: "path", tags: '{"team":"shop"}', doc_team: "shop" }));
  azure.server.close();
});

it("GCP reads versions and labels", async () => {
  const gcp = await startGcp();
  gcp.put("db", '{"port":3306}');
  gcp.put("db-version-1", "old");
  const data = {
    old: { key: "db", version: "1" },
    team: { key: "db", metadataPolicy: "Fetch", property: "labels.team" },
  };
  expect(await dataOf(gcp.provider, { data, dataFrom: [{ extract: "db" }] })).toEqual(
    encode({ old: "old", team: "shop", port: "3306" }),
  );
  gcp.server.close();
});

it("AWS Secrets Manager finds only what matches both the name and the tags", async () => {
  const aws = await startAws("SecretsManager");
  for (const name of ["app/ours", "other"]) await aws.put(name, name, { team: "shop" });
  await aws.put("app/theirs", "x");
  for (const path of [undefined, "app/"]) {
    const find = { path, name: { regexp: "^app" }, tags: { team: "shop" } };
    expect(await dataOf(aws.provider, { dataFrom: [{ find }] })).toEqual(encode({ app_ours: "app/ours" }));
  }
  aws.server.close();
});

it("Azure gives a secret's dates as the controller's older SDK does, and a property of a key", async () => {
  const azure = await startAzure();
  azure.put("db", "p");
  azure.objects.set("keys/signing", { key: { kid: `${azure.server.url}/keys/signing/1`, kty: "RSA" }, attributes: {} });
  const data = {
    kty: { key: "key/signing", property: "kty" },
    end: { key: "db", metadataPolicy: "Fetch", property: "attribute.expires" },
  };
  expect(await dataOf({ azurekv: { ...azure.provider.azurekv, useAzureSDK: false } }, { data })).toEqual(
    encode({ kty: "RSA", end: "2030-01-01T00:00:00Z" }),
  );
  azure.server.close();
});

it("IBM gives an imported certificate's optional parts as empty, and a kv secret whole under one key", async () => {
  const ibm = await startIbm();
  ibm.add("lone", "imported_cert", { certificate: "c" });
  ibm.add("all", "kv", { data: { a: "1" } });
  expect(await dataOf(ibm.provider, { dataFrom: [{ extract: "default/imported_cert/lone" }] })).toEqual(
    encode({ certificate: "c", intermediate: "", private_key: "" }),
  );
  expect(await dataOf(ibm.provider, { ibm: { opaque: { key: "default/kv/all", as: "secret" } } })).toEqual(
    encode({ secret: '{"a":"1"}' }),
  );
  ibm.server.close();
});
