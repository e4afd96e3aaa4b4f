// Where the services are less kind than a map of keys to values: lag, quotas, trimming, and objects with no value.
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { putKv, vault } from "../../lab/clients.js";
import { startServer } from "../../lab/proxy.js";
import { startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { startEsc } from "../../stand-ins/esc.js";
import { startGcp } from "../../stand-ins/gcp.js";
import { startGitlab } from "../../stand-ins/gitlab.js";
import { startInfisical } from "../../stand-ins/infisical.js";
import { startOnePassword } from "../../stand-ins/onepassword.js";
import { DISABLED, json } from "../../stand-ins/stand-in.js";
import { startWebhook } from "../../stand-ins/webhook.js";
import { decode, encode, newNamespace, unique } from "../../support/cluster.js";
import { evaluate, lookAt, push, pushAll, QUICK, storeOf, unpush, vaultProvider } from "../../support/direct.js";
import { inVault } from "../../support/life.js";

async function started<T extends { server: { close(): unknown }; provider: object }>(starting: Promise<T>) {
  const manager = await starting;
  onTestFinished(() => void manager.server.close());
  return { ...manager, store: storeOf(manager.provider, QUICK) };
}

const one = (v: string, more = {}, key = "db") => ({ values: { v }, data: { v: { key } }, ...more });
const property = (name: string) => ({ values: { v: name }, data: { v: { key: "db", property: name } } });
const adopt = { onExisting: "adopt" };

describe("a push loses and alters nothing", () => {
  it.each([
    ["GCP", startGcp],
    ["AWS", () => startAws("SecretsManager")],
    ["1Password", startOnePassword],
  ])("%s: the properties of one key, while reads lag", async (_, start) => {
    const { store, books } = await started(start());
    books.lagMs = 500;
    await pushAll(store, [property("user"), property("password")]);
    expect(books.writes).toBe(1);
    await push(store, property("host"));
    const [data] = await evaluate(store, [{ dataFrom: [{ extract: "db" }] }]);
    expect(decode(data)).toEqual({ user: "user", password: "password", host: "host" });
  });

  it("Pulumi ESC: twenty pushes are one write of the environment", async () => {
    const { store, books, environment } = await started(startEsc());
    await pushAll(
      store,
      Array.from({ length: 20 }, (_, index) => one("x", {}, `key${index}`)),
    );
    expect([Object.keys(parse(environment.definition).values).length, books.writes]).toEqual([20, 1]);
  });

  it.each([
    ["Infisical", startInfisical, "canary ", "would trim the space"],
    ["Infisical", startInfisical, "canary\r\n", "would trim the space"],
    ["GCP", startGcp, "", "it is empty"],
    ["Azure", startAzure, "canary".repeat(5000), "over the limit of 25600 bytes"],
    ["Parameter Store", () => startAws("ParameterStore"), "{{canary}}", "a parameter may not hold"],
  ])("%s: what it cannot hold is refused before the write (%#)", async (_, start, value, cause) => {
    const { store, books } = await started(start());
    const { message } = await push(store, one(value)).catch((error) => error);
    expect([message, books.writes]).toEqual([
      expect.stringMatching(new RegExp(`^(?!.*canary).*"db".*${cause}`, "s")),
      0,
    ]);
  });

  it.each(["2040-01-01T00:00:00Z", "2030-06-01T00:00:00.250Z"])("Azure: the date %s, once", async (expirationDate) => {
    const { store, expiries, server } = await started(startAzure());
    const form = one("x", { metadata: { expirationDate } });
    await push(store, form, await push(store, form));
    const writes = server.requests.filter(({ method, headers }) => /PUT|PATCH/.test(method) && headers.authorization);
    expect([expiries.get("db"), writes.length]).toEqual([Math.floor(Date.parse(expirationDate) / 1000), 1]);
  });

  it("Parameter Store: a new type and key reach an unchanged value, and the key is kept from then on", async () => {
    const { store, call } = await started(startAws("ParameterStore"));
    const described = async () => (await call("DescribeParameters", {})).Parameters;
    await push(store, one("x", { metadata: { secretType: "String" } }));
    await push(store, one("x", { metadata: { secretType: "SecureString", kmsKeyID: "alias/own" } }));
    expect(await described()).toMatchObject([{ Type: "SecureString", KeyId: "alias/own", Version: 2 }]);
    await push(store, one("y"));
    expect(await described()).toMatchObject([{ Type: "SecureString", KeyId: "alias/own", Version: 3 }]);
  });

  it("Secrets Manager: a new format and key reach an unchanged value", async () => {
    const { store, call, held } = await started(startAws("SecretsManager"));
    await push(store, one("x"));
    expect(await held("db")).toMatchObject({ binary: "x" });
    await push(store, one("x", { metadata: { secretPushFormat: "string", kmsKeyId: "alias/own" } }));
    expect([(await held("db")).text, (await call("DescribeSecret", { SecretId: "db" })).KmsKeyId]).toEqual([
      "x",
      "alias/own",
    ]);
  });

  it("1Password: each field has an id, and a missing one is told with the labels that exist", async () => {
    const { store, server } = await started(startOnePassword());
    const sent = [];
    server.spoil = ({ body }) => void (body && sent.push(...JSON.parse(body).fields));
    await push(store, property("user"));
    expect(sent).toMatchObject([{ id: expect.any(String), label: "user" }]);
    expect(String(await evaluate(store, [{ data: { v: { key: "db", property: "usr" } } }]))).toContain('"user"');
  });
});

describe("an object is someone's even with no value", () => {
  it("AWS and GCP: another's secret with no version is refused until it is adopted", async () => {
    const [aws, gcp] = [await started(startAws("SecretsManager")), await started(startGcp())];
    await aws.call("CreateSecret", { Name: "db" });
    gcp.books.tags.set("db", { team: "other" });
    for (const { store, books } of [aws, gcp]) {
      await expect(push(store, one("x"))).rejects.toThrow("someone else");
      expect(books.writes).toBe(0);
      await push(store, one("x", adopt));
      expect(await evaluate(store, [{ data: { v: "db" } }])).toEqual([encode({ v: "x" })]);
    }
  });

  it("Vault: ours is written and released after its version was destroyed, and another's is not", async () => {
    const [store, key, theirs] = [storeOf(vaultProvider()), unique("leak"), unique("theirs")];
    const destroy = (name: string, version: number) => vault("POST", `secret/destroy/${name}`, { versions: [version] });
    await push(store, { key, values: { v: "leaked" } });
    await destroy(key, 1);
    const recorded = await push(store, { key, values: { v: "new" } });
    expect(await inVault(key)).toEqual({ v: "new", version: 2 });
    await destroy(key, 2);
    await unpush(store, recorded);
    expect(await vault("GET", `secret/metadata/${key}`)).toBeUndefined();
    await putKv(theirs, { v: "x" });
    await destroy(theirs, 1);
    await expect(push(store, { key: theirs, values: { v: "new" } })).rejects.toThrow("someone else");
  });

  it.each([
    ["GCP", startGcp],
    ["Azure", startAzure],
  ])("%s: ours is written and released while its latest version is disabled", async (_, start) => {
    const { store, books } = await started(start());
    await push(store, one("leaked"));
    books.values.set("db", DISABLED);
    const recorded = await push(store, one("new"));
    expect(String(books.values.get("db"))).toBe("new");
    books.values.set("db", DISABLED);
    await unpush(store, recorded);
    expect(books.values.has("db")).toBe(false);
  });

  it.each([
    ["AWS", () => startAws("SecretsManager")],
    ["Azure", startAzure],
  ])("%s: ours is brought back when it is pushed again after its delete", async (_, start) => {
    const { store } = await started(start());
    await unpush(store, await push(store, one("first")));
    await push(store, one("second"));
    expect(await evaluate(store, [{ data: { v: "db" } }])).toEqual([encode({ v: "second" })]);
  });

  it("Azure: another's deleted secret stays deleted", async () => {
    const { store, deleted } = await started(startAzure());
    deleted.set("db", { value: "theirs" });
    await expect(push(store, one("x", adopt))).rejects.toThrow("Recover or purge it");
    expect(deleted.has("db")).toBe(true);
  });

  it("AWS: a replicated secret is deleted", async () => {
    const { store, call } = await started(startAws("SecretsManager"));
    const recorded = await push(store, one("x"));
    await call("ReplicateSecretToRegions", { SecretId: "db", AddReplicaRegions: [{ Region: "us-east-1" }] });
    await unpush(store, recorded);
    expect(await call("DescribeSecret", { SecretId: "db" })).toHaveProperty("DeletedDate");
  });
});

describe("retries and redirects", () => {
  it("GCP: a stale etag is looked at again", async () => {
    const { store, server, touch, books } = await started(startGcp());
    await push(store, one("x"));
    server.spoil = ({ method }) => void (method === "PATCH" && server.count(/^PATCH/) === 1 && touch("db"));
    await push(store, one("x", { metadata: { labels: { team: "shop" } } }));
    expect([books.tags.get("db").team, server.count(/^PATCH/)]).toEqual(["shop", 2]);
  });

  it("GCP: 350 new pushes stay within the quota of writes", { tags: ["thorough"] }, async () => {
    const { provider, books } = await started(startGcp());
    await pushAll(
      storeOf(provider),
      Array.from({ length: 350 }, (_, index) => one("x", {}, `key${index}`)),
    );
    expect(books.values.size).toBe(350);
  });

  it("GitLab: a renamed project is followed", async () => {
    const { providerWith, put } = await started(startGitlab());
    const data = { v: put("DB", "x") };
    expect(await evaluate(storeOf(providerWith({ projectID: "acme/former" })), [{ data }])).toEqual([
      encode({ v: "x" }),
    ]);
  });

  it("a webhook: a redirect is followed within the origin, and to no other", async () => {
    const [{ store, server, put }, other] = [
      await started(startWebhook()),
      await startServer(() => json(200, { value: "x" })),
    ];
    put("new", "x");
    const readVia = (base: string) => {
      server.spoil = ({ path }) =>
        path.endsWith("old") ? { status: 302, headers: { location: `${base}/secrets?key=new` } } : undefined;
      return evaluate(store, [{ data: { v: "old" } }]);
    };
    expect(await readVia("")).toEqual([encode({ v: "x" })]);
    expect([String(await readVia(other.url)), other.requests]).toEqual([expect.stringContaining("redirect"), []]);
    other.close();
  });
});

it("a webhook gets the value of a push in its URL, whatever the key is called", async () => {
  const server = await startServer(({ method }) => json(method === "GET" ? 404 : 200, {}));
  onTestFinished(() => void server.close());
  const url = `${server.url}/?key={{ .remoteRef.remoteKey }}&value={{ index .remoteRef .remoteRef.remoteKey }}`;
  await push(storeOf({ webhook: { url, result: {} } }), one("a&b", adopt, "team/db-user"));
  expect(server.requests.find(({ method }) => method === "POST").path).toBe("/?key=team%2Fdb-user&value=a%26b");
});

it("Infisical finds the secret of the folder that is asked for, where another has one of its name", async () => {
  const { provider, put } = await started(startInfisical());
  for (const folder of ["api", "worker"]) put(`${folder}/KEY`, folder);
  const infisical = { ...provider.infisical, secretsScope: { ...provider.infisical.secretsScope, recursive: true } };
  expect(
    await evaluate(storeOf({ infisical }), [{ dataFrom: [{ find: { path: "/api", name: { regexp: "." } } }] }]),
  ).toEqual([encode({ KEY: "api" })]);
});

it.each(["vault", "openBao"])("%s: a list with no keys is an error", async (name) => {
  const server = await startServer(() => json(200, { data: {} }));
  onTestFinished(() => void server.close());
  const store = storeOf({ [name]: vaultProvider({ server: server.url }).vault });
  expect(String(await evaluate(store, [{ dataFrom: [{ find: { name: { regexp: "." } } }] }]))).toContain(
    "is no list of keys",
  );
});

it("ESO's surprises keep their bytes, and are told by key", async () => {
  const [infisical, gitlab, namespace] = [
    await started(startInfisical()),
    await started(startGitlab()),
    await newNamespace(),
  ];
  const warningsOf = async (provider: object, find: object) => {
    const { set, as } = await lookAt(storeOf(provider), [{ namespace, dataFrom: [{ find }] }]);
    (await as()).plan();
    return set.warnings.join();
  };
  infisical.put("api/KEY", "x");
  expect(await warningsOf(infisical.provider, { path: "/api", name: { regexp: "." } })).toContain(
    'nothing in "/api" is found',
  );
  gitlab.add("DB", "far", "*", "groups/1");
  gitlab.add("DB", "near", "*", "groups/2");
  const [inheriting, find] = [gitlab.providerWith({ inheritFromGroups: true }), { name: { regexp: "DB" } }];
  expect(await warningsOf(inheriting, find)).toContain('"DB" is in several groups');
  expect(await evaluate(storeOf(inheriting), [{ data: { v: "DB" }, dataFrom: [{ find }] }])).toEqual([
    encode({ DB: "far", v: "near" }),
  ]);
});
