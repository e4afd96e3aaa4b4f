// Programs of the direct engine's tests.
import * as pulumi from "@pulumi/pulumi";
import {
  ClusterSecretStore,
  DirectSync,
  type DirectSyncArgs,
  ExternalSecret,
  type ExternalSecretSettings,
  SecretSet,
  SecretStore,
  type VaultAuthAppRole,
  VaultRole,
} from "pulumi-external-secrets";
import { reading, type VaultSettings, vault } from "./parts.js";

const storeIn = (namespace: string) =>
  new SecretStore("vault", { engine: new DirectSync("cluster"), namespace, provider: vault() });

export function leastRights({
  ns,
  kubeconfig,
  appRole,
  inFake,
  server,
}: {
  ns: string;
  kubeconfig: string;
  appRole: VaultAuthAppRole;
  inFake: string;
  server: string;
}) {
  const engine = new DirectSync("cluster", { kubeconfig });
  const store = new SecretStore("vault", { engine, namespace: ns, provider: vault({ server, auth: { appRole } }) });
  const fake = new ClusterSecretStore("fake", {
    engine,
    conditions: [{ namespaces: [ns] }],
    provider: { fake: { data: [{ key: "k", value: inFake }] } },
  });
  const still = {
    binary: { key: `${ns}/still`, property: "binary", decodingStrategy: "Base64" },
    fake: { key: "k", store: fake },
  } as const;
  const all: Record<string, ExternalSecretSettings> = {
    rotated: { dataFrom: [{ extract: `${ns}/db` }], labels: { team: "a" }, annotations: { note: "{{ text }}" } },
    frozen: { dataFrom: [{ extract: `${ns}/db` }], immutable: true, type: "example.com/kind" },
    edited: { data: still },
    deleted: { data: still },
    salted: { data: still, template: { data: { hash: '{{ htpasswd "u" .fake }} {{ now }} {{ randAlphaNum 20 }}' } } },
  };
  return Object.fromEntries(
    Object.entries(all).map(([name, form]) => {
      const { secretName, keys, revision } = new ExternalSecret(name, { store, ...form });
      return [name, { secretName, keys, revision }];
    }),
  );
}

export function lateInputs({ ns, gone, text }: { ns: string; gone: string; text: string }) {
  // Stands for any resource that makes a cluster, a namespace or a remote key: its outputs are unknown at preview.
  const fake = new ClusterSecretStore("fake", {
    engine: new DirectSync("ambient"),
    provider: { fake: { data: [{ key: "k", value: "v" }] } },
  });
  const maker = new ExternalSecret("maker", { store: fake, namespace: gone, data: { k: "k" } });
  const later = (value: pulumi.Input<string>) => maker.revision.apply(() => pulumi.output(value));
  const kubeconfig = new pulumi.Config().requireSecret("token").apply((token) => text.replace("TOKEN", token));
  const storeOn = (name: string, args: DirectSyncArgs) =>
    new ClusterSecretStore(name, { engine: new DirectSync(name, args), provider: vault() });
  const [known, unknown] = [storeOn("known", { kubeconfig }), storeOn("unknown", { kubeconfig: later(kubeconfig) })];
  const data = (key: pulumi.Input<string>) => ({ password: { key, property: "password" } });
  new ExternalSecret("cluster", { store: unknown, namespace: ns, data: data(`${ns}/db`) });
  new ExternalSecret("namespace", { store: known, namespace: later(ns), data: data(`${ns}/db`) });
  new SecretSet("key", { store: known, namespace: ns, secrets: { key: { data: data(later(`${ns}/db`)) } } });
  if (pulumi.runtime.isDryRun())
    new ExternalSecret("missing", { store: known, namespace: ns, data: data(`${ns}/to-come`) }, { dependsOn: maker });
}

interface Case {
  config?: VaultSettings;
  timeout?: string;
  form?: ExternalSecretSettings;
}

export function storeForEach({ ns, all }: { ns: string; all: Record<string, Case> }) {
  const engine = new DirectSync("cluster");
  for (const [name, { config, timeout, form }] of Object.entries(all)) {
    const store = new SecretStore(name, { engine, namespace: ns, provider: vault(config), limits: { timeout } });
    new ExternalSecret(name, { store, data: { a: `${ns}/good` }, ...form });
  }
}

export function existing({ ns, onExisting, keys }: { ns: string; onExisting: "fail" | "adopt"; keys: string[] }) {
  const store = storeIn(ns);
  new ExternalSecret("taken", { store, onExisting, ...reading(ns, "a") });
  new ExternalSecret("one", { store, name: "shared", onExisting: "merge", ...reading(ns, ...keys) });
  new ExternalSecret("two", { store, name: "shared", onExisting: "merge", ...reading(ns, "b") });
  new ExternalSecret("kept", { store, keepOnDestroy: true, ...reading(ns, "a") });
}

export function beforeMoves({ ns }: { ns: string }) {
  const [store, a] = [storeIn(ns), reading(ns, "a")];
  new ExternalSecret("old", { store, name: "renamed", ...a });
  new ExternalSecret("joins", { store, ...a });
  new ExternalSecret("target", { store, name: "before", ...a });
  new SecretSet("set", { store, secrets: { stays: a, leaves: a, dropped: a } });
}

export function afterMoves({ ns, twice }: { ns: string; twice?: boolean }) {
  const [store, a] = [storeIn(ns), reading(ns, "a")];
  const { revision } = new ExternalSecret("new", { store, name: "renamed", ...a });
  new ExternalSecret("target", { store, name: "after", ...a });
  const set = new SecretSet("set", { store, secrets: { stays: a, joins: a } });
  // The member that leaves is declared only after the set is done: the worst order.
  new ExternalSecret("alone", { store, name: set.secret("stays").secretName.apply(() => "leaves"), ...a });
  if (twice) new ExternalSecret("again", { store, name: "joins", ...a });
  return { revision };
}

export function rival({ ns }: { ns: string }) {
  new ExternalSecret("renamed", { store: storeIn(ns), onExisting: "adopt", ...reading(ns, "a") });
}

export function many({ ns, names }: { ns: string; names: string[] }) {
  const secrets = Object.fromEntries(names.map((name) => [name, { dataFrom: [{ extract: `${ns}/${name}` }] }]));
  return { all: new SecretSet("many", { store: storeIn(ns), secrets }).secrets };
}

interface UnderFaults {
  namespace: string;
  kubeconfig: string;
  server: string;
  timeout: string;
  secrets: Record<string, ExternalSecretSettings>;
}

export function underFaults({ namespace, kubeconfig, server, timeout, secrets }: UnderFaults) {
  const engine = new DirectSync("cluster", { kubeconfig, requestTimeout: timeout });
  const store = new SecretStore("vault", {
    engine,
    namespace,
    provider: vault({ server }),
    limits: { timeout },
    retrySettings: { maxRetries: 1 },
  });
  const { s0, ...rest } = secrets;
  new ExternalSecret("s0", { store, ...s0 });
  new SecretSet("rest", { store, secrets: rest });
}

export function ibmIntruder({ namespace, url, name }: { namespace: string; url: string; name: string }) {
  const auth = { trustedProfile: { name: "shop", serviceAccountRef: { name } } };
  const store = new SecretStore("ibm", {
    engine: new DirectSync("c"),
    namespace,
    provider: { ibm: { serviceUrl: url, iamEndpoint: url, auth } },
  });
  new ExternalSecret("stolen", { store, dataFrom: [{ extract: "shop/username_password/db" }] });
}

export function storeless(form: ExternalSecretSettings) {
  new ExternalSecret("app", { engine: new DirectSync("cluster"), ...form });
}

/** One role's name in each of these Vaults. With `isLate`, its prefixes are not known at preview. */
export function roles({
  name,
  servers,
  isLate,
  token = process.env.VAULT_TOKEN,
}: {
  token?: string;
  name: string;
  servers: string[];
  isLate?: boolean;
}) {
  const late =
    isLate &&
    new ExternalSecret("late", { engine: new DirectSync("cluster"), namespace: name, generate: { uuid: {} } });
  for (const server of servers) {
    const prefixes = late ? late.revision.apply(() => ["late"]) : ["shop"];
    new VaultRole(new URL(server).port, {
      name,
      server,
      token,
      mountPath: name,
      namespace: name,
      serviceAccount: "eso",
      prefixes,
    });
  }
}
