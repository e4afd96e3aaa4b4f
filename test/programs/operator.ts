// Programs of the tests that need the operator engine or the Kubernetes provider.
import {
  ClusterSecretStore,
  DirectSync,
  ExternalSecret,
  type ExternalSecretSettings,
  Manifests,
  Operator,
  type OperatorSettings,
  SecretSet,
  SecretStore,
  type StoreProvider,
  Tenant,
  VaultRole,
} from "pulumi-external-secrets";
import { engineOf, reading, vault } from "./parts.js";

function storeIn(namespace: string) {
  const { TIMEOUT: timeout, SERVER: server } = process.env;
  const engine = new Operator("eso", { install: false, timeout });
  return new SecretStore("vault", { engine, namespace, provider: vault(server ? { server } : {}) });
}

export function existing({
  ns,
  onExisting = "adopt",
  stage,
}: {
  ns: string;
  onExisting?: "fail" | "adopt";
  stage?: "before" | "after";
}) {
  const [store, a] = [storeIn(ns), reading(ns, "a")];
  new ExternalSecret("taken", { store, onExisting, ...a });
  new ExternalSecret("shared", { store, onExisting: "merge", ...a });
  new ExternalSecret("made", { store, onExisting: "merge", ...a });
  new ExternalSecret("kept", { store, keepOnDestroy: true, deletionPolicy: "Delete", ...a });
  if (stage === "before") {
    new ExternalSecret("old", { store, name: "renamed", refreshPolicy: "OnChange", ...a });
    new SecretSet("set", { store, secrets: { stays: a, leaves: a, dropped: a } });
  } else if (stage === "after") {
    new ExternalSecret("new", { store, name: "renamed", refreshPolicy: "OnChange", forceSync: "now", ...a });
    new SecretSet("set", { store, secrets: { stays: a } });
    new ExternalSecret("leaves", { store, ...a });
  }
}

export function single({ ns, form }: { ns: string; form: ExternalSecretSettings }) {
  return { keys: new ExternalSecret("app", { store: storeIn(ns), ...reading(ns, "a"), ...form }).keys };
}

export function badSettings() {
  new Operator("taints", { placement: { tolerations: [{ key: "a", operator: "Exists", value: "b" }] } });
  new Operator("image", { webhook: { image: { digest: "sha256:abc" } } });
  const engine = new Operator("eso", { install: false, scopedNamespace: "a" });
  new ExternalSecret("far", {
    store: new SecretStore("near", { engine, namespace: "a", provider: vault() }),
    namespace: "b",
    data: { a: "a" },
  });
  new ClusterSecretStore("wide", { engine, provider: vault() });
}

export function clusterStore(settings: OperatorSettings) {
  new ClusterSecretStore("s", { engine: new Operator("eso", settings), provider: vault() });
}

export function loaded({
  folder,
  operator,
  onExisting,
}: {
  folder: string;
  operator?: OperatorSettings;
  onExisting?: "adopt";
}) {
  new Manifests("files", {
    engine: operator ? new Operator("eso", operator) : new DirectSync("cluster"),
    files: [folder],
    onExisting,
  });
}

export function guest({ team, name }: { team: string; name: string }) {
  const engine = engineOf("direct");
  const sharedStore = new ClusterSecretStore("shared", {
    engine,
    provider: vault(),
    conditions: [{ namespaceSelector: { matchLabels: { store: "shared" } } }],
  });
  new Tenant(name, { engine, sharedStore, secrets: { db: { dataFrom: [{ extract: `${team}/db` }] } } });
}

export function sharedLogins() {
  const engine = engineOf("operator");
  new Tenant("ambient", { engine, provider: vault({ auth: { kubernetes: { role: "eso" } } }) });
  new Tenant("profile", {
    engine,
    provider: (serviceAccountRef) => ({
      ibm: { serviceUrl: "http://127.0.0.1:1", auth: { trustedProfile: { name: "p", serviceAccountRef } } },
    }),
  });
}

export function withRoles({ teams, mountPath, prefix }: { teams: string[]; mountPath: string; prefix: string }) {
  const engine = new Operator("eso", { install: false, namespace: mountPath });
  const server = process.env.VAULT_ADDR ?? "";
  const sharedStore = new ClusterSecretStore("shared", {
    engine,
    name: mountPath,
    provider: vault(),
    conditions: [{ namespaceSelector: { matchLabels: { store: mountPath } } }],
  });
  for (const team of teams) {
    const account = { namespace: team, serviceAccount: "secrets" };
    const role = new VaultRole(`${prefix}${team}`, { server, mountPath, name: team, prefixes: [team], ...account });
    const { namespace } = new Tenant(team, {
      engine,
      users: [team],
      provider: { vault: { server, path: "secret", auth: role.auth } },
      sharedStore,
      secrets: { db: { dataFrom: [{ extract: `${team}/db` }] } },
    });
    new ExternalSecret(`${team}-common`, {
      store: sharedStore,
      namespace,
      name: "common",
      dataFrom: [{ extract: `${mountPath}/common` }],
    });
  }
}

/** Each team is a Tenant on IBM, or with `isPlain` a mere store. */
export function onIbm({
  teams,
  provider,
}: {
  teams: { name: string; controllerClass?: string; isPlain?: boolean }[];
  provider: StoreProvider;
}) {
  for (const { name, controllerClass, isPlain } of teams) {
    const engine = new Operator(name, { install: false, controllerClass, timeout: "20s" });
    if (isPlain) new SecretStore(name, { engine, namespace: "default", provider });
    else new Tenant(name, { engine, provider });
  }
}

export function installing({ operators }: { operators: Record<string, OperatorSettings> }) {
  for (const [name, settings] of Object.entries(operators)) new Operator(name, settings);
}

/** Without `settings`, ESO is removed and the direct engine takes over. */
export function installed({
  ns,
  settings,
  withFurther,
}: {
  ns: string;
  settings?: OperatorSettings;
  withFurther?: boolean;
}) {
  const sync = (name: string, engine: Operator | DirectSync) =>
    new ExternalSecret(name, {
      store: new SecretStore(name, { engine, namespace: ns, provider: vault() }),
      dataFrom: [{ extract: ns }],
    });
  const engine = settings ? new Operator("eso", settings) : new DirectSync("cluster");
  sync("db", engine);
  if (!withFurther) return;
  const further = { ...settings, controllerOnly: true, controllerClass: "shop", createNamespace: false };
  sync("shop", new Operator("shop", further, { dependsOn: engine }));
}
