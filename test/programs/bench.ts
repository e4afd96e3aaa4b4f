// The benchmark's programs.
import type * as core from "@pulumi/kubernetes/core/v1/index.js";
import * as pulumi from "@pulumi/pulumi";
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

/** A provider as text, as ours is: serialising a closure would take seconds. */
const IDLE = `exports.handler = () => ({ create: async () => ({ id: "id", outs: {} }), diff: async () => ({ changes: false }) });`;

class Empty extends pulumi.ComponentResource {
  constructor(name: string, hasChild: boolean) {
    super("bench:index:Empty", name);
    if (hasChild) new Idle("pulumi-nodejs:dynamic:Resource", `${name}-child`, { __provider: IDLE }, { parent: this });
    this.registerOutputs({});
  }
}
class Idle extends pulumi.CustomResource {}

/** As many components and dynamic resources as `separate` has, or with a count of 1 only one of each. */
export function empty({ count }: Size) {
  for (const name of count > 1 ? ["engine", "store"] : []) new Empty(name, false);
  for (let i = 0; i < count; i++) new Empty(`s${i}`, true);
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
