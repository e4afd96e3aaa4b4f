/** @module-tag thorough */
// The real controller and the direct engine read the same stand-ins. Each case gives the same bytes, or fails on both.

import { expect, it, onTestFinished } from "vitest";
import { externalSecretManifest, storeManifest } from "../../core/sync/operator/manifests.js";
import { putKv } from "../lab/clients.js";
import { ESO_RELEASE } from "../lab/tools.js";
import { startBitwardenSidecar } from "../stand-ins/bitwarden.js";
import { startDoppler } from "../stand-ins/doppler.js";
import { startEsc } from "../stand-ins/esc.js";
import { startGitlab } from "../stand-ins/gitlab.js";
import { startInfisical } from "../stand-ins/infisical.js";
import { startOnePassword } from "../stand-ins/onepassword.js";
import { startWebhook } from "../stand-ins/webhook.js";
import { createAll, decode, getSecret, listEso, newNamespace, putSecret, readyOf } from "../support/cluster.js";
import { evaluate, QUICK, secretOf, storeOf } from "../support/direct.js";
import { removeNamespace } from "../support/namespaces.js";

const IS_OLDEST = ESO_RELEASE === "0.16.2";
/** Cases in which ESO 0.16.2 differs from the release that the direct engine follows. */
const sinceOldest = (cases: object[]) => (IS_OLDEST ? [] : cases);

const TEXT = 'p"ä\\ <🔑>\r\n';
const DOCUMENT =
  '{"a.b": "dotted", "a": {"b": "path",  "c": "<d>"}, "port": 3306, "id": 12345678901234567890, "none": null}';

const read = (key: string, property?: string, more = {}) => ({ data: { v: { key, property, ...more } } });
const extract = (key: string, property?: string) => ({ dataFrom: [{ extract: { key, property } }] });
const find = (regexp?: string, more = {}) => ({
  dataFrom: [{ find: { ...(regexp && { name: { regexp } }), ...more } }],
});
/** Beside a key that exists, so that "missing" and "failed" give different results. */
const gone = (key: string, beside: object) => ({ data: { ...beside.data, w: key }, deletionPolicy: "Delete" });

async function expectAlike(provider: object, giving: object[], failing: object[] = [], secrets = []) {
  const namespace = await newNamespace();
  const store = storeOf(provider, { namespace, ...QUICK });
  const { manifest, credentials } = storeManifest(store, { namespace });
  if (credentials) await putSecret(namespace, credentials.name, Object.fromEntries(credentials.values));
  for (const secret of secrets) await putSecret(namespace, ...secret);
  await createAll([manifest]);
  const readiness = async (plural: string) => (await listEso(plural, namespace)).map(readyOf);
  await expect.poll(() => readiness("secretstores"), { timeout: 30_000 }).toEqual(["True"]);
  const forms = [...giving, ...failing];
  await createAll(forms.map((form, index) => externalSecretManifest(secretOf(store, form, `case${index}`))));
  await expect
    .poll(async () => (await readiness("externalsecrets")).filter(Boolean).length, { timeout: 60_000 })
    .toBe(forms.length);
  const ours = await evaluate(
    store,
    forms.map((form) => ({ ...form, namespace })),
  );
  for (const [index, form] of forms.entries()) {
    const [theirs, name] = [await getSecret(namespace, `case${index}`), JSON.stringify(form)];
    const outcome = ours[index] instanceof Error ? "fails" : (ours[index] ?? {});
    expect
      .soft(outcome, `${name} ${ours[index]?.message ?? ""} ${JSON.stringify(decode(theirs?.data ?? {}))}`)
      .toEqual(theirs ? (theirs.data ?? {}) : "fails");
    expect.soft(outcome === "fails", name).toBe(index >= giving.length);
  }
  await removeNamespace(namespace);
}

async function started<T extends { server }>(manager: Promise<T>) {
  const { server } = await manager;
  onTestFinished(() => void server.close());
  return manager;
}

it("1Password Connect", async () => {
  const { add, provider } = await started(startOnePassword());
  const id = add(
    "db",
    [
      ["password", TEXT],
      ["username", "app"],
      ["a b", "spaced"],
      ["empty", ""],
    ],
    { tags: ["prod", "db"], files: { "ca.pem": "pem" } },
  );
  add(
    "db",
    [
      ["password", "shadowed"],
      ["only", "later"],
    ],
    { vault: "shared", tags: ["prod"] },
  );
  add("api", [["token", "t"]], { vault: "shared" });
  add("hidden", [["password", "h"]], { vault: "unlisted" });
  add("keys", [["note", "n"]], { category: "DOCUMENT", files: { "a.bin": Buffer.from([0xfe, 0]), "b.txt": "b" } });
  for (const value of ["1", "2"]) add("twin", [["password", value]], { vault: "shared" });
  add(
    "labels",
    [
      ["x", "1"],
      ["x", "2"],
      ["y", "3"],
    ],
    { vault: "shared" },
  );
  const any = { rewrite: [{ regexp: { source: " ", target: "-" } }] };
  await expectAlike(
    provider,
    [
      read("db"),
      read("db", "username"),
      read("db", "a b"),
      read("db", "empty"),
      read("db", "file/ca.pem"),
      read("api", "token"),
      read("keys"),
      read("keys", "b.txt"),
      read("keys", "field/note"),
      read("labels", "y"),
      { dataFrom: [{ extract: { key: "db" }, ...any }] },
      extract("db", "username"),
      extract("db", "file/"),
      extract("keys"),
      extract("keys", "field/"),
      find(undefined, { path: "db" }),
      find("^[pu]", { path: "db" }),
      find("o", { tags: { prod: "" } }),
      find(undefined, { path: "keys" }),
      ...sinceOldest([read(id)]),
    ],
    [
      read("absent"),
      read("hidden"),
      read("db", "only"),
      read("twin"),
      read("labels", "x"),
      extract("labels"),
      read("keys", "c"),
      find("."),
      gone("absent", read("db")),
    ],
  );
});

it("Bitwarden", async () => {
  const { add, provider } = await started(startBitwardenSidecar());
  const values = {
    text: TEXT,
    empty: "",
    json: DOCUMENT,
    flat: "user: app\nport: 5432\nratio: 1.50\nlarge: 1.0e+25\nswitch: on\nreal: true\nnone:\noctal: 0o17\n",
    lists: "hosts: [a, 1, {b: c}]\n",
    nested: `db:\n  z: "yes"\n  hosts: [{name: a, more: {deep: [1]}}, b]\n  text: "one\\ntwo"\n  long: ${"word ".repeat(30)}end\n`,
    merged: "base: &b {x: 1}\nuse: {<<: *b, w: 2}\n",
  };
  const ids = Object.entries(values).map(([key, value]) => add(key, value).id);
  const other = add("text", "of another project", crypto.randomUUID());
  add("foreign", "f", other.projectId);
  for (const value of ["1", "2"]) add("twin", value);
  await expectAlike(
    provider,
    [
      read("text"),
      read("empty"),
      read("json"),
      read("json", "port"),
      read("text", undefined, { version: "3" }),
      read(ids[0]),
      read(other.id),
      ...["json", "flat", "lists", "nested", "merged", ids[2]].map((key) => extract(key)),
      find("nothing"),
    ],
    [
      read("absent"),
      read("foreign"),
      read("twin"),
      read(crypto.randomUUID()),
      extract("foreign"),
      extract(other.id),
      gone("absent", read("text")),
    ],
  );
});

it("Doppler", async () => {
  const { put, provider } = await started(startDoppler(Number(new URL(process.env.DOPPLER_BASE_URL).port)));
  for (const [name, value] of Object.entries({ DB_URL: TEXT, DB_JSON: DOCUMENT, API_KEY: "k", EMPTY: "" }))
    put(name, value);
  await expectAlike(
    provider,
    [
      read("DB_URL"),
      read("EMPTY"),
      read("DB_JSON"),
      read("DB_JSON", "port"),
      read("API_KEY", undefined, { version: "2" }),
      extract("DB_JSON"),
      extract("DB_JSON", "a"),
      find("."),
      find("KEY$"),
      find(undefined, { path: "DB_" }),
      find("URL", { path: "DB_" }),
      find(".", { tags: { a: "b" } }),
    ],
    [read("ABSENT"), read("db_url"), extract("API_KEY"), gone("ABSENT", read("API_KEY"))],
  );
  const varied = (more: object) => ({ doppler: { ...provider.doppler, ...more } });
  await expectAlike(varied({ nameTransformer: "lower-kebab" }), [find("^db-"), read("DB_URL")], [read("db-url")]);
  await expectAlike(varied({ format: "env" }), [find("."), read("API_KEY")]);
});

it("Infisical", async () => {
  const { put, imported, provider, providerWith } = await started(startInfisical());
  const values = { TEXT, JSON: DOCUMENT, USER: "app", URL: "db://$\u007bUSER}", "web/KEY": "k", "web/deep/KEY2": "d" };
  for (const [name, value] of Object.entries(values)) put(name, value);
  imported.set("SHARED", "s").set("USER", "shadowed");
  await expectAlike(
    provider,
    [
      read("TEXT"),
      read("URL"),
      read("USER"),
      read("SHARED"),
      read("JSON"),
      read("JSON", "a.b"),
      read("JSON", "a\\.b"),
      read("JSON", "port"),
      read("JSON", "a"),
      extract("JSON"),
      find("."),
      find("^U"),
      ...sinceOldest([read("web/KEY"), read("/web/deep/KEY2"), read("/USER"), gone("ABSENT", read("USER"))]),
    ],
    [read("ABSENT"), read("JSON", "absent"), extract("USER"), find(".", { tags: { a: "b" } })],
  );
  const within = (scope: object) => providerWith(provider.infisical.auth, scope);
  await expectAlike(
    within({ secretsPath: "/web", recursive: true }),
    [read("KEY"), find("KEY"), ...sinceOldest([read("deep/KEY2"), find(".", { path: "/web/deep" })])],
    [read("TEXT")],
  );
  if (!IS_OLDEST) await expectAlike(within({ expandSecretReferences: false }), [read("URL")]);
});

it("OpenBao, which ESO 0.16.2 reads as Vault", async () => {
  const key = await newNamespace();
  await putKv(key, {
    text: TEXT,
    "a.b": "dotted",
    a: { b: "<", list: [1] },
    port: 3306,
    flag: true,
    none: null,
    json: '{"x": 1.50}',
  });
  await putKv(`${key}-old`, { v: "1" });
  await putKv(`${key}-old`, { v: "2" });
  const config = { server: process.env.VAULT_ADDR, path: "secret", auth: { token: process.env.VAULT_TOKEN } };
  await expectAlike(
    IS_OLDEST ? { vault: config } : { openBao: config },
    [
      read(key),
      ...["text", "a.b", "a", "port", "flag", "none"].map((property) => read(key, property)),
      read(`${key}-old`, "v", { version: "1" }),
      extract(key),
      extract(key, "a"),
      extract(key, "json"),
      find(`^${key}`),
    ],
    [
      read(`${key}-absent`),
      read(key, "absent"),
      extract(key, "text"),
      ...sinceOldest([read(key, "a.list"), find(".", { tags: { a: "b" } }), gone(`${key}-absent`, read(key, "text"))]),
    ],
  );
});

it("Pulumi ESC", async () => {
  const { put, provider } = await started(startEsc());
  const values = {
    text: TEXT,
    port: 3306,
    ratio: 0.5,
    flag: true,
    sealed: { "fn::secret": "s" },
    "a.b": "dotted",
    hosts: ["x", { name: "y" }],
    db: { user: "app", port: 1, password: { "fn::secret": "p" }, more: { deep: "<d>" } },
  };
  for (const [name, value] of Object.entries(values)) put(name, value);
  await expectAlike(
    provider,
    [
      ...[
        "text",
        "port",
        "ratio",
        "flag",
        "sealed",
        '["a.b"]',
        "hosts",
        "hosts[0]",
        "hosts[1].name",
        "db",
        "db.password",
        "db.more.deep",
      ].map((key) => read(key)),
      read("db.user", "ignored"),
      extract("db"),
      extract("db.more"),
    ],
    [read("absent"), read("a.b"), read("hosts[2]"), extract("absent"), find("."), gone("absent", read("text"))],
  );
});

it("a webhook", async () => {
  const { put, provider, providerWith, server, token } = await started(startWebhook());
  put("a key&/é", TEXT);
  put("json", DOCUMENT);
  put(
    "document",
    JSON.stringify({
      n: {
        half: 2.5,
        up: 2.6,
        big: 1e21,
        flag: true,
        none: null,
        list: ["x", "y"],
        empty: [],
        "a-b": { z: "<", a: 1 },
      },
    }),
  );
  await expectAlike(
    provider,
    [read("a key&/é"), read("json", "port"), extract("json"), gone("absent", read("json"))],
    [read("absent"), find("."), extract("a key&/é")],
  );
  const echo = providerWith({
    url: `${server.url}/echo/{{ .remoteRef.key }}?v={{ .remoteRef.version }}${IS_OLDEST ? "" : "&in={{ .remoteRef.namespace }}"}`,
    method: "POST",
    body: '{"for": {{ .remoteRef.key | toJson }}}',
    headers: { authorization: "Bearer {{ .auth.token }}", "x-key": "{{ .remoteRef.key | upper }}" },
    secrets: [{ name: "auth", secretRef: { name: "hook" } }],
    result: { jsonPath: "$.{{ .remoteRef.property }}" },
  });
  await expectAlike(
    echo,
    [
      ...[
        "key",
        "body",
        "header",
        "method",
        "n.half",
        "n.up",
        "n.big",
        "n.flag",
        "n.none",
        "n.list",
        "n.list[1]",
        "n.list[*]",
        "n",
      ].map((path) => read("a/b", path)),
      ...sinceOldest([read("k", "query", { version: "7 8" }), extract("k", "query")]),
    ],
    [read("k", "absent"), read("k", "n.empty")],
    [["hook", { token }, { metadata: { labels: { "external-secrets.io/type": "webhook" } } }]],
  );
});

it("GitLab", async () => {
  const { add, provider, providerWith } = await started(startGitlab());
  for (const [name, value] of Object.entries({
    DB_URL: TEXT,
    JSON: DOCUMENT,
    FLAT: '{"a": "1", "b": null}',
    EMPTY: "",
    HIDDEN: null,
  }))
    add(name, value);
  for (let index = 0; index < 12; index++) add(`MANY_${index}`, `v${index}`);
  for (const scope of ["prod", "*", "test"]) add("SCOPED", `for ${scope}`, scope);
  for (const group of ["groups/1", "groups/2"]) for (const name of ["NEAR", "DB_URL"]) add(name, group, "*", group);
  add("FAR", "far", "*", "groups/1");
  add("FAR", "far, for prod", "prod", "groups/1");
  await expectAlike(
    provider,
    [
      read("DB_URL"),
      read("DB-URL"),
      read("MANY_11"),
      read("JSON", "a.b"),
      read("JSON", "id"),
      read("JSON", "a"),
      extract("FLAT"),
      find("^MANY"),
      find("EMPTY|HIDDEN"),
      find("SCOPED", { tags: { environment_scope: "prod" } }),
      ...sinceOldest([find("SCOPED")]),
    ],
    [
      ...sinceOldest([read("ABSENT"), read("NEAR")]),
      read("EMPTY"),
      read("HIDDEN"),
      read("SCOPED"),
      read("JSON", "absent"),
      extract("JSON"),
      find(".", { path: "a" }),
      find(".", { tags: { a: "b" } }),
    ],
  );
  await expectAlike(
    providerWith({ environment: "prod", inheritFromGroups: true }),
    [read("SCOPED"), read("DB_URL"), ...sinceOldest([read("NEAR"), read("FAR"), find("AR$|SCOPED|DB")])],
    [...sinceOldest([read("ABSENT")]), find(".", { tags: { environment_scope: "test" } })],
  );
});
