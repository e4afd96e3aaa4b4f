// The programs of the saved stacks. They stay as they were when those were saved.
import { writeFileSync } from "node:fs";
import {
  ClusterExternalSecret,
  ClusterSecretStore,
  CsiSecrets,
  DirectSync,
  ExternalSecret,
  IbmTrustedProfile,
  Operator,
  Parameters,
  PushSecret,
  SecretSet,
  SecretStore,
  Tenant,
} from "pulumi-external-secrets";
import { type EngineName, engineOf, vault } from "./parts.js";

const data = { password: { key: "saved/db", property: "password" } };

export function direct({ name = "plain" }: { name?: string }) {
  const engine = new DirectSync("cluster");
  const store = new SecretStore("vault", { engine, namespace: "saved", provider: vault() });
  const wide = new ClusterSecretStore("wide", { engine, provider: vault() });
  new ExternalSecret(name, { store, name: "plain", data, labels: { team: "a" }, immutable: true });
  new ExternalSecret("salted", {
    store,
    data,
    template: { data: { auth: '{{ htpasswd "u" .password }} {{ uuidv4 }} {{ now }}' } },
  });
  new ExternalSecret("held", { store, data, refreshPolicy: "OnChange" });
  new SecretSet("set", {
    store: wide,
    namespace: "saved",
    secrets: { member: { data }, shared: { data, onExisting: "merge" } },
  });
  new Parameters("document", {
    engine,
    namespace: "saved",
    document: { password: Parameters.remote(store, data.password) },
  });
  process.on("exit", () => writeFileSync("loaded", Object.keys(require.cache).join("\n")));
}

export function unlisted() {
  const store = new SecretStore("vault", {
    engine: new DirectSync("cluster"),
    namespace: "unlisted",
    provider: vault(),
  });
  const form = {
    data: { name: { key: "saved/name", property: "name" } },
    template: { templateFrom: [{ literal: "{{ .name }}: x" }] },
  };
  new SecretSet("set", { store, secrets: { whole: form, shared: { ...form, onExisting: "merge" } } });
}

export function operator({ server, token }: { server: string; token: string }) {
  const engine = new Operator("eso", { install: false });
  const provider = vault({ server, auth: { token } });
  const { store } = new Tenant("team", { engine, namespace: "saved", createNamespace: false, provider, users: ["a"] });
  new ExternalSecret("plain", { store, data, labels: { team: "a" } });
  new SecretSet("set", { store, secrets: { member: { data }, shared: { data, onExisting: "merge" } } });
  new CsiSecrets("csi", {
    store,
    namespace: "saved",
    objects: data,
    secrets: { early: { data: { password: "password" } } },
    parameters: { roleName: "saved" },
  });
}

export function chartFilesAndProfile(args: { clusterCrn: string; instanceId: string; iamEndpoint: string }) {
  new Operator("eso", { namespace: "saved-chart", chart: { source: "./chart" } });
  const engine = new Operator("files", { render: { directory: "rendered", tool: "argocd" } });
  const provider = vault({
    server: "https://vault.example.com",
    auth: { tokenSecretRef: { name: "vault", key: "token" } },
  });
  const store = new SecretStore("vault", { engine, namespace: "saved", provider });
  new SecretSet("set", { store, secrets: { one: { data }, two: { data } } });
  new IbmTrustedProfile("shop", { ...args, namespace: "saved", serviceAccount: "app" });
}

export function tenants({ created = "created" }: { created?: string }) {
  const engine = new DirectSync("cluster");
  new Tenant(created, { engine, namespace: "saved-created", provider: vault(), secrets: { db: { data } } });
  new Tenant("found", { engine, namespace: "saved-found", provider: vault(), secrets: { db: { data } } });
}

/** All that the second release keeps in state: generated values, a push that deletes, a fan-out and a restart. */
export function wholeLife({ server, token, engine: kind }: { server: string; token: string; engine: EngineName }) {
  const [engine, namespace] = [engineOf(kind), `saved-${kind}`];
  const store = new SecretStore("vault", { engine, namespace, provider: vault({ server, auth: { token } }) });
  const db = new ExternalSecret("db", { engine, namespace, generate: { password: {}, version: 3 } });
  new PushSecret("db", { store, secret: db, key: `${namespace}/db`, deletionPolicy: "Delete" });
  new ExternalSecret("app", { store, data, restart: [{ kind: "Deployment", name: "app" }] });
  new SecretSet("set", { store, secrets: { id: { generate: { uuid: {} } }, member: { data } } });
  if (kind === "operator") return;
  const wide = new ClusterSecretStore("wide", { engine, provider: vault({ server, auth: { token } }) });
  new ClusterExternalSecret("spread", { store: wide, namespaces: [namespace], data });
}

/** Each kind of generated value that release 259d2dd kept only in its Secret. `edits` adds to a declaration, by name. */
export function generated(args: {
  server: string;
  token: string;
  engine: EngineName;
  version: number;
  edits?: Record<string, object>;
}) {
  const { server, token, engine: kind, version, edits = {} } = args;
  const [engine, namespace, password] = [engineOf(kind), `generated-${kind}`, { password: {} }];
  const store = new SecretStore("vault", { engine, namespace, provider: vault({ server, auth: { token } }) });
  const declare = (name: string, form: object) =>
    new ExternalSecret(name, { engine, namespace, ...form, ...edits[name] });
  const merged = (key: string) => ({
    name: "merged",
    onExisting: "merge",
    template: { data: { [key]: "{{ .password }}" } },
  });
  const plain = declare("plain", { generate: password, restart: [{ kind: "Deployment", name: "app" }] });
  new PushSecret("plain", {
    store,
    secret: plain,
    data: { password: { key: `${namespace}/db`, property: "password" } },
  });
  declare("templated", {
    generate: password,
    template: { data: { DB: "{{ .password }}", url: "pg://{{ .password }}" } },
  });
  declare("inside", { generate: password, template: { data: { url: "pg://app:{{ .password }}@db" } } });
  declare("merged-a", { generate: password, ...merged("a") });
  declare("merged-b", { generate: password, ...merged("b") });
  declare("previous", {
    generate: { ...password, version, keepPrevious: true },
    template: { mergePolicy: "Merge", data: { hash: '{{ htpasswd "app" .password }}' } },
  });
  declare("webhook", { generate: { webhook: { url: "http://127.0.0.1:18203/", result: { jsonPath: "$" } } } });
  new SecretSet("set", { store, secrets: { id: { generate: { uuid: {} } }, key: { generate: { sshKey: {} } } } });
  new ClusterExternalSecret("spread", {
    engine,
    clusterExternalSecretName: namespace,
    namespaces: [namespace],
    refreshPolicy: "CreatedOnce",
    dataFrom: [{ sourceRef: { generatorRef: { kind: "ClusterGenerator", name: "saved" } } }],
  });
}
