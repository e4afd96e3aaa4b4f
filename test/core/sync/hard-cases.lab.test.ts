// Secrets that are large, that admission meddles with, or whose keys hold values.
import { expect, it } from "vitest";
import { connectTo } from "../../../core/kube/api.js";
import { loadAccess } from "../../../core/kube/kubeconfig.js";
import { releaseSecret } from "../../../core/sync/secret/release.js";
import { startAdmission } from "../../lab/admission.js";
import { kube, kubeconfigOf, putKv } from "../../lab/clients.js";
import { startSlowLink } from "../../lab/slow-link.js";
import { esoSyncOn, manifest } from "../../support/cli.js";
import {
  encode,
  getSecret,
  leaksOf,
  newNamespace,
  putSecret,
  secretPath,
  textOf,
  unique,
} from "../../support/cluster.js";
import { fakeProvider, lookAt, OWNER, storeOf, sync, syncAll, vaultProvider } from "../../support/direct.js";

const holding = (k: string) => storeOf(fakeProvider({ k }));
const release = (namespace: string) =>
  releaseSecret(connectTo(loadAccess({})), { kind: "Secret", namespace, name: "app" }, () => true);

it("keeps an immutable Secret, whatever its name, while admission denies creates", async () => {
  const form = { namespace: await newNamespace(), name: "quota-db", data: { k: "k" }, immutable: true };
  await sync(holding("1"), form);
  const before = await getSecret(form.namespace, form.name);
  const admission = await startAdmission(form.namespace, () => ({
    allowed: false,
    status: { code: 403, message: "exceeded quota" },
  }));
  await expect(sync(holding("2"), form)).rejects.toThrow('the admission check "lab.example.com" refused to create');
  expect(await getSecret(form.namespace, form.name)).toEqual(before);
  admission.close();
});

it("keeps an immutable Secret when the quota is full, and names the quota", async () => {
  const form = { namespace: await newNamespace(), data: { k: "k" }, immutable: true };
  await sync(holding("1"), form);
  const [quotas, hard] = [`/api/v1/namespaces/${form.namespace}/resourcequotas`, { secrets: "1" }];
  await kube("POST", quotas, { metadata: { name: "one" }, spec: { hard } });
  await kube("PATCH", `${quotas}/one/status`, { status: { hard, used: hard } });
  await expect
    .poll(() =>
      kube("POST", `${secretPath(form.namespace)}?dryRun=All`, { metadata: { name: "x" } }).catch(
        ({ status }) => status,
      ),
    )
    .toBe(403);
  await expect(sync(holding("2"), form)).rejects.toThrow("quota is full. Raise the quota");
  expect(await textOf(form.namespace, "app")).toEqual({ k: "1" });
});

it.each([{}, { immutable: true }, { refreshPolicy: "OnChange" }])(
  "converges when a webhook adds a key, with %o",
  async (more) => {
    const form = { namespace: await newNamespace(), data: { k: "k" }, ...more };
    const patch = btoa(JSON.stringify([{ op: "add", path: "/data/added", value: btoa("x") }]));
    const admission = await startAdmission(form.namespace, ({ object }) =>
      object.data ? { patchType: "JSONPatch", patch } : {},
    );
    await sync(holding("1"), form);
    const before = await getSecret(form.namespace, "app");
    expect(before.data).toEqual(encode({ k: "1", added: "x" }));
    expect(await sync(holding("1"), form)).toMatchObject({ revision: 1, keys: ["k"] });
    expect(await getSecret(form.namespace, "app")).toEqual(before);
    admission.close();
  },
);

it.each(["adopt", "merge"])("extracts 5,000 long keys with %s, and takes just those out again", async (onExisting) => {
  const form = { namespace: await newNamespace(), dataFrom: [{ extract: "k" }], onExisting };
  const many = (from: number) =>
    Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`${"long-".repeat(12)}${from + index}`, "v"]));
  const theirs = onExisting === "merge" ? { theirs: "x" } : undefined;
  await putSecret(form.namespace, "app", { theirs: "x" });
  expect((await sync(holding(JSON.stringify(many(0))), form)).keys).toHaveLength(5000);
  const before = await getSecret(form.namespace, "app");
  await sync(holding(JSON.stringify(many(0))), form);
  expect(await getSecret(form.namespace, "app")).toEqual(before);
  await sync(holding(JSON.stringify(many(10))), form);
  expect(await textOf(form.namespace, "app")).toEqual({ ...many(10), ...theirs });
  await release(form.namespace);
  expect(await textOf(form.namespace, "app")).toEqual(theirs);
});

const fromLiteral = (namespace: string, literal: string, target?: string) => ({
  namespace,
  data: { k: "k" },
  template: { templateFrom: [{ literal, target }] },
});

it.each(["Data", "Labels", "Annotations"])(
  "names no key of %s that a template made from a value, when it is refused",
  async (target) => {
    const canary = unique("canary");
    const error = await sync(holding(`${canary} !`), fromLiteral("default", "{{ .k }}: x", target)).catch(String);
    expect(error).toContain("(a key made from a value) is not a");
    expect(leaksOf(canary, error)).toEqual([]);
  },
);

it.each(["adopt", "merge"])(
  "keeps a key that was made from a value out of outputs, plans and claims, with %s",
  async (onExisting) => {
    const [namespace, first, second] = [await newNamespace(), unique("canary"), unique("canary")];
    const form = { ...fromLiteral(namespace, "{{ .k }}: x\nplain: z"), onExisting };
    await putSecret(namespace, "app", { theirs: "x" });
    const told: unknown[] = [
      await sync(holding(first), form),
      (await getSecret(namespace, "app")).metadata.annotations,
    ];
    const { as } = await lookAt(holding(second), [form]);
    told.push((await as()).plan().steps[0], await sync(holding(second), form, { owner: { ...OWNER, id: "renamed" } }));
    expect(told.at(-1)).toMatchObject({ keys: ["plain"], revision: 2 });
    const theirs = onExisting === "merge" ? { theirs: "x" } : undefined;
    expect(await textOf(namespace, "app")).toEqual({ [second]: "x", plain: "z", ...theirs });
    expect([first, second].flatMap((canary) => leaksOf(canary, JSON.stringify(told)))).toEqual([]);
    await release(namespace);
    expect(await textOf(namespace, "app")).toEqual(theirs);
  },
);

it("takes the field names of a JSON value for public, as extract does", async () => {
  const literal = "{{ range $name, $v := fromJson .k }}DB_{{ snakecase $name | upper }}: {{ $v }}\n{{ end }}";
  const { keys } = await sync(
    holding('{"userName": "u", "password": "p"}'),
    fromLiteral(await newNamespace(), literal),
  );
  expect(keys).toEqual(["DB_PASSWORD", "DB_USER_NAME"]);
});

it("masks such a key in eso-sync eval", async () => {
  const canary = unique("canary");
  const { template } = fromLiteral("a", "{{ .k }}: x");
  const spec = {
    secretStoreRef: { name: "s" },
    data: [{ secretKey: "k", remoteRef: { key: "k" } }],
    target: { template },
  };
  const { output } = await esoSyncOn(
    [
      manifest("SecretStore", "s", "a", { provider: fakeProvider({ k: canary }) }),
      manifest("ExternalSecret", "e", "a", spec),
    ],
    "eval",
  );
  expect([output.includes("(a key made from a value) 1: ********"), leaksOf(canary, output)]).toEqual([true, []]);
});

it.each([
  { template: '{{ repeat 8000000 "x" }}', limit: "8 MiB" },
  { template: '{{ repeat 8000000 "x" | len }}', limit: "2000000 steps" },
])("gives 400 keys of $template one budget", async ({ template, limit }) => {
  const data = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`k${100 + index}`, template]));
  const error = await sync(holding("v"), { namespace: "default", data: { k: "k" }, template: { data } }).catch(String);
  expect(error).toMatch(new RegExp(`template.data.k10\\d: .*${limit}`));
});

it("moves 64 values of 900 KiB over slow links, each taking longer than its timeout", async () => {
  const namespace = await newNamespace();
  const names = Array.from({ length: 64 }, (_, index) => `s${index}`);
  for (const name of names) await putKv(`${namespace}/${name}`, { v: "x".repeat(900 * 1024) });
  const server = await startSlowLink(process.env.VAULT_ADDR, 12_000);
  const kubeconfig = kubeconfigOf(
    { token: process.env.LAB_KUBE_TOKEN },
    await startSlowLink(process.env.LAB_KUBE_SERVER, 30_000),
  );
  const store = storeOf(vaultProvider({ server }), {
    limits: { timeout: "2s" },
    settings: { retrySettings: { maxRetries: 0 } },
  });
  const forms = names.map((name) => ({ namespace, name, dataFrom: [{ extract: `${namespace}/${name}` }] }));
  const results = await syncAll(store, forms, { api: connectTo(loadAccess({ kubeconfig }), "2s") });
  expect(results.flatMap(({ fault }) => fault?.message ?? [])).toEqual([]);
  await kube("DELETE", secretPath(namespace));
});
