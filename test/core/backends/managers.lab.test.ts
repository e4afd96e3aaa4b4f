// What is particular to one manager, and that no comparison with the controller shows.
import { afterEach, expect, it } from "vitest";
import { startAzure } from "../../stand-ins/azure.js";
import { startBitwardenSidecar } from "../../stand-ins/bitwarden.js";
import { startDoppler } from "../../stand-ins/doppler.js";
import { startEsc } from "../../stand-ins/esc.js";
import { startInfisical } from "../../stand-ins/infisical.js";
import { startOnePassword } from "../../stand-ins/onepassword.js";
import { json, type StandIn } from "../../stand-ins/stand-in.js";
import { startWebhook } from "../../stand-ins/webhook.js";
import { encode } from "../../support/cluster.js";
import { evaluate, push, QUICK, storeOf, unpush } from "../../support/direct.js";

let manager: StandIn;
const store = (provider = manager.provider) => storeOf(provider, QUICK);
const one = (v: string, key = "db", more = {}) => ({ values: { v }, data: { v: key }, ...more });
afterEach(() => manager.server.close());

it("1Password: three requests serve every field of an item, and a push keeps all else of it", async () => {
  manager = await startOnePassword();
  const id = manager.add(
    "db",
    [
      ["username", "app"],
      ["password", ""],
      ["x", "1"],
      ["x", "2"],
    ],
    { urls: [{ href: "https://db" }] },
  );
  await evaluate(
    store(),
    ["username", "password"].map((property) => ({ data: { v: { key: "db", property } } })),
  );
  expect(manager.server.requests).toHaveLength(3);
  await push(store(), one("p", "db", { metadata: { tags: ["pushed"] } }));
  expect(manager.items.get(id)).toMatchObject({
    urls: [{ href: "https://db" }],
    tags: ["pushed"],
    fields: ["app", "p", "1", "2"].map((value) => ({ value })),
  });
  await expect(push(store(), { key: "db", values: { x: "3" }, onExisting: "adopt" })).rejects.toThrow(
    '2 fields with the label "x"',
  );
});

it("Doppler: one request serves a config", async () => {
  manager = await startDoppler();
  manager.put("A", "1");
  manager.put("B", "2");
  const results = await evaluate(store(), [{ data: { a: "A", b: "B" } }, { dataFrom: [{ find: { path: "B" } }] }]);
  expect([results, manager.server.requests.length]).toEqual([[encode({ a: "1", b: "2" }), encode({ B: "2" })], 1]);
});

it.each([startDoppler, startInfisical, startEsc])("%o: pushes nothing that would be expanded", async (start) => {
  manager = await start();
  await expect(push(store(), one("a$\u007bOTHER}"))).rejects.toThrow("for a reference");
  expect(manager.counts().writes).toBe(0);
});

it("Bitwarden: sets a note, and refuses a date that ESO would rewrite", async () => {
  manager = await startBitwardenSidecar();
  await push(store(), one("until: 2027-01-01", "db", { metadata: { note: "by Pulumi" } }));
  expect([...manager.secrets.values()]).toMatchObject([{ key: "db", note: "by Pulumi" }]);
  expect((await evaluate(store(), [{ dataFrom: [{ extract: "db" }] }]))[0].message).toContain("Put it in quotes");
});

it("Infisical: takes each login, refuses the others by name, and no wrong environment for a deletion", async () => {
  manager = await startInfisical();
  manager.put("A", "1");
  const read = async (auth: object, scope = {}) =>
    (await evaluate(store(manager.providerWith(auth, scope)), [{ data: { v: "A" }, deletionPolicy: "Delete" }]))[0];
  const [identityId, token] = ["identity", manager.books.issue()];
  for (const auth of [
    { token },
    { jwtAuthCredentials: { identityId, jwt: "a.b.c" } },
    { ldapAuthCredentials: { identityId, ldapUsername: "user", ldapPassword: "right" } },
  ])
    expect(await read(auth)).toEqual(encode({ v: "1" }));
  expect((await read({ awsAuthCredentials: {} })).message).toContain("cannot honour");
  expect((await read({ kubernetesAuthCredentials: { identityId, serviceAccountTokenPath: "/a" } })).message).toContain(
    "cannot honour",
  );
  expect((await read({ token }, { environmentSlug: "prd" })).message).toContain("answered 404");
});

it("ESC: a push adds one secret to the definition, beside a writer who races it", async () => {
  manager = await startEsc();
  const written = "# ours\nvalues:\n  db:\n    user: app # the owner\n    key:\n      fn::secret: k\n";
  let hasRaced = false;
  manager.server.spoil = ({ method }) => {
    if (method === "PATCH" && !hasRaced) manager.environment.definition = written;
    hasRaced ||= method === "PATCH";
  };
  const recorded = await push(store(), one("true", "db.password"));
  expect(manager.environment.definition).toBe(`${written}    password:\n      fn::secret: "true"\n`);
  await unpush(store(), recorded);
  expect(manager.environment.definition).toBe(written);
});

it("a webhook that is told the namespace is asked for each", async () => {
  manager = await startWebhook();
  const provider = manager.providerWith({
    url: `${manager.server.url}/echo/{{ .remoteRef.namespace }}`,
    result: { jsonPath: "$.key" },
  });
  const results = await evaluate(
    store(provider),
    ["a", "b"].map((namespace) => ({ namespace, data: { v: "k" } })),
  );
  expect(results).toEqual([encode({ v: "a" }), encode({ v: "b" })]);
});

it("Azure: tells a certificate that is gone from one that is disabled", async () => {
  manager = await startAzure();
  manager.objects.set("certificates/web", { cer: "MIL/", attributes: { exp: 1893456000 } });
  const read = async (v: unknown) => (await evaluate(store(), [{ data: { v } }]))[0];
  expect(await read("cert/web")).toEqual({ v: "MIL/" });
  const refusals = [
    [404, { code: "CertificateNotFound" }, 'no key "cert/web"'],
    [403, { code: "Forbidden", innererror: { code: "CertificateDisabled" } }, "is disabled"],
  ];
  for (const [status, error, meaning] of refusals) {
    manager.server.spoil = ({ path }) => (path.startsWith("/certificates") ? json(status, { error }) : undefined);
    expect((await read("cert/web")).message).toContain(meaning);
  }
});
