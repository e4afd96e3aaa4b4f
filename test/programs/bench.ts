// The benchmark's programs.
import type * as core from "@pulumi/kubernetes/core/v1/index.js";
import type * as library from "pulumi-external-secrets";

interface Size {
  namespace: string;
  count: number;
  server: string;
}

const providerOf = (server: string) => ({
  vault: { server, path: "secret", auth: { token: process.env.VAULT_TOKEN } },
});

/** Each program loads only what it uses. */
function ours({ namespace, count, server }: Size) {
  const loaded = require("pulumi-external-secrets") as typeof library;
  const provider = providerOf(server);
  const store = new loaded.SecretStore("vault", { engine: new loaded.DirectSync("cluster"), namespace, provider });
  const forms = Array.from(
    { length: count },
    (_, i) => [`s${i}`, { data: { password: { key: `bench/${i}`, property: "password" } } }] as const,
  );
  return { ...loaded, store, forms };
}

export function set(size: Size) {
  const { SecretSet, store, forms } = ours(size);
  new SecretSet("all", { store, secrets: Object.fromEntries(forms) });
}

/** `namespace` is the value of the label "bench" on `count` namespaces. */
export function fanOut({ namespace, server }: Size) {
  const { ClusterExternalSecret, ClusterSecretStore, DirectSync } =
    require("pulumi-external-secrets") as typeof library;
  const store = new ClusterSecretStore("vault", { engine: new DirectSync("cluster"), provider: providerOf(server) });
  const data = { password: { key: "bench/0", property: "password" } };
  new ClusterExternalSecret(namespace, { store, namespaceSelector: { matchLabels: { bench: namespace } }, data });
}

export function separate(size: Size) {
  const { ExternalSecret, store, forms } = ours(size);
  for (const [name, form] of forms) new ExternalSecret(name, { store, ...form });
}

export function plain({ namespace, count, server }: Size) {
  const { Secret } = require("@pulumi/kubernetes/core/v1") as typeof core;
  for (let i = 0; i < count; i++) {
    const read = fetch(`${server}/v1/secret/data/bench/${i}`, {
      headers: { "x-vault-token": process.env.VAULT_TOKEN ?? "" },
    });
    const stringData = read.then(
      async (reply) => ((await reply.json()) as { data: { data: Record<string, string> } }).data.data,
    );
    new Secret(`s${i}`, { metadata: { name: `s${i}`, namespace }, stringData });
  }
}
