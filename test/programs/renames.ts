// Every component with children of its own, under a name that a test can change.
import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import {
  CsiSecrets,
  ExternalSecret,
  IbmTrustedProfile,
  Manifests,
  Operator,
  Parameters,
  SecretSet,
  SecretStore,
  Tenant,
} from "pulumi-external-secrets";
import { type EngineName, engineOf, Foreign, reading, vault } from "./parts.js";

interface Renamed {
  ns: string;
  name: string;
  engine?: EngineName;
  /** Makes the components wait for a resource that fails. */
  fails?: boolean;
}

const namespaceOf = ({ ns, fails }: Renamed): pulumi.Output<string> =>
  new Foreign("foreign", { fails }).value.apply(() => ns);

export function tenant(args: Renamed & { createNamespace?: boolean; waits?: "dependsOn" }) {
  const { ns, name, engine, createNamespace, waits, fails } = args;
  const opts = waits && { dependsOn: new Foreign("foreign", { fails }) };
  new Tenant(
    name,
    {
      engine: engineOf(engine),
      namespace: waits ? ns : namespaceOf(args),
      createNamespace,
      provider: vault(),
      users: ["a"],
      secrets: { db: reading(ns, "a") },
    },
    opts,
  );
}

export function withoutTenant({ ns, keeps }: { ns: string; keeps: "secret" | "namespace" }) {
  if (keeps === "namespace") {
    const provider = new k8s.Provider("theirs", { enableServerSideApply: true, upsertExistingObjects: true });
    return void new k8s.core.v1.Namespace("theirs", { metadata: { name: ns } }, { provider });
  }
  const store = new SecretStore("vault", { engine: engineOf(), namespace: ns, provider: vault() });
  new ExternalSecret("db", { store, ...reading(ns, "a") });
}

export function others(args: Renamed & { file: string; clusterUrl: string }) {
  const { ns, name, file, clusterUrl } = args;
  const namespace = namespaceOf(args);
  const engine = args.engine === "direct" ? engineOf() : new Operator("eso", { install: false, clusterUrl });
  const store = new SecretStore("vault", { engine, namespace: ns, provider: vault() });
  const { data } = reading(ns, "a");
  new CsiSecrets(`${name}-csi`, {
    store,
    namespace,
    name: "class",
    objects: data,
    secrets: { csi: { data: { a: "a" } } },
    parameters: { roleName: "r" },
  });
  new Parameters(`${name}-document`, {
    engine,
    namespace,
    name: "document",
    key: "a",
    document: { a: Parameters.remote(store, data.a ?? { key: "" }) },
  });
  new Manifests(
    `${name}-files`,
    { engine, files: [file], namespace: ns, stores: [store] },
    { dependsOn: new Foreign("gate", { value: namespace }) },
  );
}

export function rendered({ members, alone, fails }: { members: string[]; alone?: string; fails?: boolean }) {
  const engine = new Operator("eso", { render: { directory: "rendered", tool: "flux" } });
  const provider = vault({
    server: "https://vault.example.com",
    auth: { tokenSecretRef: { name: "vault", key: "token" } },
  });
  const store = new SecretStore("vault", { engine, namespace: "shop", provider });
  new SecretSet("set", { store, secrets: Object.fromEntries(members.map((name) => [name, reading("shop", "a")])) });
  if (alone)
    new ExternalSecret(alone, {
      store,
      namespace: namespaceOf({ ns: "shop", name: alone, fails }),
      ...reading("shop", "a"),
    });
}

export function profile(args: Renamed & { clusterCrn: string; instanceId: string; iamEndpoint: string }) {
  const { name, clusterCrn, instanceId, iamEndpoint } = args;
  const { profileId } = new IbmTrustedProfile(name, {
    name: "shop",
    clusterCrn,
    instanceId,
    iamEndpoint,
    namespace: namespaceOf(args),
    serviceAccount: "app",
  });
  return { profileId };
}
