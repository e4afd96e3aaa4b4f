import { describe, expect, it } from "vitest";
import { KubeApi } from "../../../core/kube/api.js";
import { loadAccess } from "../../../core/kube/kubeconfig.js";
import { releaseSecret } from "../../../core/sync/secret/release.js";
import { kube } from "../../lab/clients.js";
import { startClusterProxy } from "../../lab/proxy.js";
import { encode, getSecret, newNamespace, putSecret, secretPath, textOf, unique } from "../../support/cluster.js";
import { fakeProvider, lookAt, OWNER, storeOf, sync } from "../../support/direct.js";

const storeWith = (values: Record<string, string>, more = {}) => storeOf(fakeProvider(values), more);
const STRANGER = { owner: { id: "two", stack: "stack b", resource: "another test" } };
const release = (namespace: string, id: string) =>
  releaseSecret(new KubeApi(loadAccess({})), { kind: "Secret", namespace, name: "app" }, (claim) => claim.id === id);

describe("namespace conditions", () => {
  it.each([
    { when: "it is named", condition: (ns) => ({ namespaces: [ns] }), admitted: true },
    { when: "a pattern matches", condition: () => ({ namespaceRegexes: ["^ns-"] }), admitted: true },
    {
      when: "its labels match",
      condition: () => ({ namespaceSelector: { matchLabels: { team: "a" } } }),
      admitted: true,
    },
    {
      when: "its labels differ",
      condition: () => ({
        namespaceSelector: { matchExpressions: [{ key: "team", operator: "NotIn", values: ["a"] }] },
      }),
      admitted: false,
    },
    {
      when: "another is named",
      condition: () => ({ namespaces: ["other"], namespaceRegexes: ["^x"] }),
      admitted: false,
    },
  ])("admit a namespace when $when: $admitted", async ({ condition, admitted }) => {
    const namespace = await newNamespace({ team: "a" });
    const synced = sync(storeWith({ k: "v" }, { settings: { conditions: [condition(namespace)] } }), {
      namespace,
      data: { k: "k" },
    });
    await (admitted ? synced : expect(synced).rejects.toThrow(`do not admit namespace "${namespace}"`));
    expect(await textOf(namespace, "app")).toEqual(admitted ? { k: "v" } : undefined);
  });
});

describe("the revision", () => {
  it("moves with the content, and not with the metadata", async () => {
    const form = { namespace: await newNamespace(), data: { k: "k" } };
    expect((await sync(storeWith({ k: "1" }), { ...form, labels: { old: "x" } })).revision).toBe(1);
    await kube("PATCH", secretPath(form.namespace, "app"), { metadata: { labels: { theirs: "x" } } });
    expect((await sync(storeWith({ k: "1" }), { ...form, labels: { new: "x" } })).revision).toBe(1);
    expect((await getSecret(form.namespace, "app")).metadata.labels).toEqual({ new: "x", theirs: "x" });
    expect((await sync(storeWith({ k: "2" }), form)).revision).toBe(2);
  });

  it("stays for a random template until a value changes or someone edits the Secret", async () => {
    const form = {
      namespace: await newNamespace(),
      data: { k: "k" },
      template: {
        data: { k: "{{ .k }} {{ uuidv4 }}" },
        metadata: { annotations: { at: "{{ now }} {{ randAlpha 5 }}" } },
      },
    };
    const run = async (k: string) => [
      (await sync(storeWith({ k }), form)).revision,
      (await getSecret(form.namespace, "app")).metadata.resourceVersion,
    ];
    expect(await run("1")).toEqual(await run("1"));
    expect((await run("2"))[0]).toBe(2);
    await kube("PATCH", secretPath(form.namespace, "app"), { data: encode({ k: "2 by-hand" }) });
    expect((await run("2"))[0]).toBe(3);
  });
});

describe("refresh policies", () => {
  it.each([
    { refreshPolicy: "Periodic", afterRotation: "2", afterEdit: "2" },
    { refreshPolicy: "OnChange", afterRotation: "1", afterEdit: "2" },
    { refreshPolicy: "CreatedOnce", afterRotation: "1", afterEdit: "1" },
  ])("$refreshPolicy", async ({ refreshPolicy, afterRotation, afterEdit }) => {
    const namespace = await newNamespace();
    const valueAfter = async (k: string, more = {}) => {
      await sync(storeWith({ k }), { namespace, data: { k: "k" }, refreshPolicy, ...more });
      return (await textOf(namespace, "app")).k;
    };
    expect([await valueAfter("1"), await valueAfter("2"), await valueAfter("2", { labels: { a: "b" } })]).toEqual([
      "1",
      afterRotation,
      afterEdit,
    ]);
    expect(await valueAfter("3", { forceSync: "now" })).toBe("3");
    await kube("PATCH", secretPath(namespace, "app"), { data: encode({ k: "by hand" }) });
    expect(await valueAfter("3", { forceSync: "now" })).toBe("3");
  });
});

describe("deletion policies", () => {
  it.each([
    { deletionPolicy: "Merge", lastGone: {} },
    { deletionPolicy: "Delete", lastGone: undefined },
  ])("$deletionPolicy follows the manager", async ({ deletionPolicy, lastGone }) => {
    const form = { namespace: await newNamespace(), data: { a: "a", b: "b" }, deletionPolicy };
    const after = (values) => sync(storeWith(values), form).then(() => textOf(form.namespace, "app"));
    expect([await after({ a: "1", b: "2" }), await after({ a: "1" }), await after({})]).toEqual([
      { a: "1", b: "2" },
      { a: "1" },
      lastGone,
    ]);
  });
});

describe("claims", () => {
  const store = storeWith({ a: "1", b: "2" });

  it("let two stacks merge different keys, and not the same one", async () => {
    const merge = { namespace: await newNamespace(), onExisting: "merge" };
    await sync(store, { ...merge, data: { a: "a" } });
    await sync(store, { ...merge, data: { b: "b" } }, STRANGER);
    await expect(sync(store, { ...merge, data: { a: "b" } }, STRANGER)).rejects.toThrow(
      "a test of stack a has claimed a",
    );
    await release(merge.namespace, "one");
    expect(await textOf(merge.namespace, "app")).toEqual({ b: "2" });
    await release(merge.namespace, "two");
    expect(await textOf(merge.namespace, "app")).toBeUndefined();
  });

  it("refuse a Secret that an ExternalSecret owns, whatever onExisting says", async () => {
    const namespace = await newNamespace();
    const ownerReferences = [
      { apiVersion: "external-secrets.io/v1", kind: "ExternalSecret", name: "theirs", uid: "1", controller: true },
    ];
    await putSecret(namespace, "app", { x: "x" }, { metadata: { ownerReferences } });
    for (const onExisting of ["adopt", "merge"]) {
      await expect(sync(store, { namespace, onExisting, data: { a: "a" } })).rejects.toThrow(
        'is owned by ExternalSecret "theirs"',
      );
    }
  });

  it("mean nothing on a copy of the Secret", async () => {
    const [from, to] = [await newNamespace(), await newNamespace()];
    await sync(store, { namespace: from, data: { a: "a" } });
    await putSecret(
      to,
      "app",
      { a: "1" },
      { metadata: { annotations: (await getSecret(from, "app")).metadata.annotations } },
    );
    await release(to, "one");
    await expect(sync(store, { namespace: to, data: { a: "a" } })).rejects.toThrow('Set onExisting to "adopt"');
  });

  it("move to a renamed declaration even when its read fails", async () => {
    const namespace = await newNamespace();
    await sync(store, { namespace, data: { a: "a" } });
    await expect(
      sync(store, { namespace, data: { a: "none" } }, { owner: { ...OWNER, id: "renamed" } }),
    ).rejects.toThrow("no key");
    await release(namespace, "one");
    expect(await textOf(namespace, "app")).toEqual({ a: "1" });
  });

  it("drop the old values that kubectl left in an annotation", async () => {
    const namespace = await newNamespace();
    await putSecret(
      namespace,
      "app",
      {},
      { metadata: { annotations: { "kubectl.kubernetes.io/last-applied-configuration": "old", mine: "x" } } },
    );
    await sync(store, { namespace, onExisting: "adopt", data: { a: "a" } });
    expect(Object.keys((await getSecret(namespace, "app")).metadata.annotations)).toEqual([
      "mine",
      "pulumi-external-secrets/claims",
    ]);
  });

  it("are checked again when someone writes between the look and the write", async () => {
    const namespace = await newNamespace();
    const { as } = await lookAt(store, [{ namespace, data: { a: "a" } }]);
    await putSecret(namespace, "app", { theirs: "x" });
    expect((await (await as()).apply()).steps[0].fault?.message).toContain("its keys are theirs");
    expect(await textOf(namespace, "app")).toEqual({ theirs: "x" });
  });
});

describe("an immutable Secret", () => {
  it("is not deleted when the cluster would refuse the new one", async () => {
    const form = { namespace: await newNamespace(), data: { k: "k" }, immutable: true };
    await sync(storeWith({ k: "1" }), form);
    const proxy = await startClusterProxy();
    const canary = unique("canary");
    const body = JSON.stringify({ message: `admission webhook "policy.example.com" denied the request: ${canary}` });
    proxy.spoil = ({ method }) => (method === "POST" ? { status: 400, body } : undefined);
    const api = new KubeApi(loadAccess({ kubeconfig: proxy.kubeconfig }));
    const error = await sync(storeWith({ k: canary }), form, { api }).catch(String);
    expect(error).toContain('the admission check "policy.example.com" refused');
    expect(error).not.toContain(canary);
    expect([proxy.count(/^DELETE/), await textOf(form.namespace, "app")]).toEqual([0, { k: "1" }]);
    proxy.close();
  });
});

it("refuses the types of Secret that mint credentials", async () => {
  const form = { namespace: "default", data: { k: "k" }, type: "kubernetes.io/service-account-token" };
  await expect(sync(storeWith({ k: "v" }), form)).rejects.toThrow(
    "type: a Secret of this type would mint a credential",
  );
});
