// The direct engine without Pulumi around it, for the many cases that need no CLI.

import { provider } from "../../core/backends/stores.js";
import { Engine } from "../../core/engine/engine.js";
import { secretSettings, toSecret } from "../../core/forms/secrets.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { MemoryCluster } from "../../core/kube/memory-cluster.js";
import { refOf } from "../../core/kube/objects.js";
import { parse } from "../../core/schema/parse.js";
import { pushDeclaration, toDeclaredPush } from "../../core/schema/push-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { ALLOW_ALL_DELETES } from "../../core/sync/claims/proof.js";
import { releasePushed } from "../../core/sync/push/release.js";
import { layoutFor } from "../../core/sync/push/rules.js";
import { Graph } from "../../core/sync/run/graph.js";
import type { Recorded } from "../../core/sync/run/reconciler.js";
import { viewOf } from "../../core/sync/sources/cluster.js";
import { Logins } from "../../core/sync/sources/logins.js";

export const OWNER = { id: "one", stack: "stack a", resource: "a test" };

export const vaultProvider = (more = {}) => ({
  vault: { server: process.env.VAULT_ADDR, path: "secret", auth: { token: process.env.VAULT_TOKEN }, ...more },
});

export const fakeProvider = (values: Record<string, string>) => ({
  fake: { data: Object.entries(values).map(([key, value]) => ({ key, value })) },
});

export function storeOf(config: object, more: Partial<DeclaredStore> = {}): DeclaredStore {
  const kind = more.namespace ? "SecretStore" : "ClusterSecretStore";
  return { resource: `${kind} "store"`, kind, name: "store", provider: parse(provider, config), settings: {}, ...more };
}

export function secretOf(store: DeclaredStore, form: object, defaultName = "app") {
  const context = {
    resource: `ExternalSecret "${defaultName}"`,
    defaultName,
    store: { name: store.name, kind: store.kind },
    storeNamespace: store.namespace,
  };
  return toSecret(parse(secretSettings, form), context);
}

export const engineOn = (api = new KubeApi(loadAccess({})), settings = {}) =>
  new Engine({ api: () => api, ...settings }, { graph: new Graph() });

/** The Secrets as one set, once they are read. */
export async function lookAt(store: DeclaredStore, forms: object[], api?: KubeApi) {
  const engine = engineOn(api);
  const set = await engine.declare({
    kind: "SecretSet",
    value: forms.map((form) => ({ secret: secretOf(store, form), stores: [store] })),
  });
  await set.read();
  return { set, engine, as: (owner = OWNER, state?) => set.prepare({ owner, state }) };
}

export async function syncAll(
  store: DeclaredStore,
  forms: object[],
  { owner = OWNER, api = undefined as KubeApi | undefined } = {},
) {
  const { as, engine } = await lookAt(store, forms, api);
  return (await (await as(owner)).apply().finally(() => engine.close())).steps;
}

/** Throws the fault, if there is one. */
export async function sync(store: DeclaredStore, form: object, options?: Parameters<typeof syncAll>[2]) {
  const [result] = await syncAll(store, [form], options);
  if (!result?.status) throw result?.fault;
  return result.status;
}

export const QUICK = {
  limits: { requestsPerSecond: 5000, timeout: "20s" },
  settings: { retrySettings: { maxRetries: 3, retryInterval: "1ms" } },
};

/** Renders Secrets in memory, and gives each one's data as bytes, or its fault. */
export async function evaluate(store: DeclaredStore, forms: object[], patienceMs = 0) {
  const api = new MemoryCluster(new Map());
  // Unlike a rehearsal, this may mint a key.
  const engine = engineOn(api as never, { patienceMs, cluster: engineOn().cluster });
  const secrets = forms.map((form, index) => secretOf(store, { namespace: "memory", ...form }, `s${index}`));
  const set = await engine.declare({
    kind: "SecretSet",
    value: secrets.map((secret) => ({ secret, stores: [store] })),
  });
  const { steps } = await (await set.prepare({ owner: OWNER })).apply().finally(() => engine.close());
  return Promise.all(steps.map(async ({ id, fault }) => fault ?? (await api.get(refOf("Secret", id)))?.data));
}

export function pushOf(store: DeclaredStore, form: object, defaultName = "push") {
  const stores = [{ name: store.name, kind: store.kind }];
  const context = {
    resource: `PushSecret "${defaultName}"`,
    defaultName,
    stores,
    namespace: store.namespace ?? "default",
  };
  return toDeclaredPush(parse(pushDeclaration, form), { ...context, ...layoutFor(store) });
}

/** Pushes all in one run, and gives each one's status. Throws the first fault, if there is one. */
export async function pushAll(store: DeclaredStore, forms: object[], recorded?: object) {
  const engine = engineOn();
  const all = await Promise.all(
    forms.map((form, index) =>
      engine.declare({
        kind: "PushSecret",
        value: { push: pushOf(store, form, `push${index || ""}`), stores: [store] },
      }),
    ),
  );
  const pushing = all.map(async (declared) => {
    const state = recorded && { server: declared.server, objects: { [declared.ids[0]]: recorded } };
    const [{ status, fault }] = (await (await declared.prepare({ owner: OWNER, state })).apply()).steps;
    if (fault) throw fault;
    return status;
  });
  return Promise.all(pushing).finally(() => engine.close());
}

export const push = async (store: DeclaredStore, form: object, recorded?: object) =>
  (await pushAll(store, [form], recorded))[0];

/** What a delete does under deletionPolicy "Delete". */
export function unpush(store: DeclaredStore, recorded: Recorded) {
  const logins = new Logins(viewOf(() => new KubeApi(loadAccess({}))));
  return releasePushed(logins, store, store.namespace ?? "default", recorded, ALLOW_ALL_DELETES).finally(() =>
    logins.close(),
  );
}
