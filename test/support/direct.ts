// The direct engine without Pulumi around it, for the many cases that need no CLI.

import { provider } from "../../core/backends/stores.js";
import { secretSettings, toSecret } from "../../core/engine/forms.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { MemoryCluster } from "../../core/kube/memory-cluster.js";
import { refOf } from "../../core/kube/objects.js";
import { parse } from "../../core/schema/parse.js";
import { pushDeclaration, toDeclaredPush } from "../../core/schema/push-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { applyAll, readAll } from "../../core/sync/batch.js";
import { viewOf } from "../../core/sync/cluster.js";
import { Declarations } from "../../core/sync/declarations.js";
import { Logins } from "../../core/sync/direct/logins.js";
import { SecretReconciler } from "../../core/sync/direct/secret-reconciler.js";
import { EVERYTHING_GOES } from "../../core/sync/proof.js";
import { PushReconciler } from "../../core/sync/push/reconciler.js";
import { releasePushed } from "../../core/sync/push/release.js";
import { layoutFor } from "../../core/sync/push/rules.js";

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
  const around = {
    resource: `ExternalSecret "${defaultName}"`,
    defaultName,
    store: { name: store.name, kind: store.kind },
    storeNamespace: store.namespace,
  };
  return toSecret(parse(secretSettings, form), around);
}

export async function lookAt(store: DeclaredStore, forms: object[], api = new KubeApi(loadAccess({}))) {
  const cluster = viewOf(() => api);
  const around = { api, cluster, logins: new Logins(cluster), declarations: new Declarations() };
  const reconcilers = forms.map(
    (form) => new SecretReconciler({ secret: secretOf(store, form), stores: [store] }, around),
  );
  await readAll(reconcilers);
  return { reconcilers, logins: around.logins };
}

export async function syncAll(
  store: DeclaredStore,
  forms: object[],
  { owner = OWNER, api = undefined as KubeApi | undefined } = {},
) {
  const { reconcilers, logins } = await lookAt(store, forms, api);
  return applyAll(reconcilers, owner, {}).finally(() => logins.close());
}

/** Throws the fault, if there is one. */
export async function sync(store: DeclaredStore, form: object, options?: Parameters<typeof syncAll>[2]) {
  const [result] = await syncAll(store, [form], options);
  if (!result?.value) throw result?.fault;
  return result.value;
}

export const QUICK = {
  limits: { requestsPerSecond: 5000, timeout: "20s" },
  settings: { retrySettings: { maxRetries: 3, retryInterval: "1ms" } },
};

/** Renders Secrets in memory, and gives each one's data as bytes, or its fault. */
export async function evaluate(store: DeclaredStore, forms: object[], patienceMs = 0) {
  const [api, live] = [new MemoryCluster(new Map()), new KubeApi(loadAccess({}))];
  const cluster = viewOf(() => live);
  const around = { api, cluster, logins: new Logins(cluster, { patienceMs }), declarations: new Declarations() };
  const reconcilers = forms.map(
    (form, index) =>
      new SecretReconciler(
        { secret: secretOf(store, { namespace: "memory", ...form }, `s${index}`), stores: [store] },
        around,
      ),
  );
  await readAll(reconcilers);
  const results = await applyAll(reconcilers, OWNER, {}).finally(() => around.logins.close());
  return Promise.all(
    results.map(async ({ reconciler, fault }) => fault ?? (await api.get(refOf("Secret", reconciler.id)))?.data),
  );
}

export function pushOf(store: DeclaredStore, form: object, defaultName = "push") {
  const stores = [{ name: store.name, kind: store.kind }];
  const around = {
    resource: `PushSecret "${defaultName}"`,
    defaultName,
    stores,
    namespace: store.namespace ?? "default",
  };
  return toDeclaredPush(parse(pushDeclaration, form), { ...around, ...layoutFor(store) });
}

/** Pushes, and gives the status. Throws the fault, if there is one. */
export async function push(store: DeclaredStore, form: object, recorded?: object) {
  const api = new KubeApi(loadAccess({}));
  const cluster = viewOf(() => api);
  const around = { api, cluster, logins: new Logins(cluster), declarations: new Declarations() };
  const reconciler = new PushReconciler({ push: pushOf(store, form), stores: [store] }, around);
  await reconciler.read();
  return reconciler.apply(OWNER, recorded).finally(() => around.logins.close());
}

/** What a delete does under deletionPolicy "Delete". */
export function unpush(store: DeclaredStore, { pushed }) {
  const logins = new Logins(viewOf(() => new KubeApi(loadAccess({}))));
  return releasePushed(logins, store, store.namespace ?? "default", pushed, EVERYTHING_GOES).finally(() =>
    logins.close(),
  );
}
