// Declarations as the `external-secrets.io/v1` objects that the operator engine applies or renders. Pure.

import { API_VERSION, type DeclaredSecret, merges, targetName } from "../../schema/external-secret.js";
import { verbatim } from "../../schema/formats.js";
import { InlineCredential, mapReferences } from "../../schema/references.js";
import { defined } from "../../schema/shapes.js";
import type { DeclaredStore } from "../../schema/store.js";
import { digestOf } from "../claims.js";
import { backendOf } from "../stores.js";
import type { EsoObject, ExternalSecretObject } from "./objects.js";

export const FORCE_SYNC = "force-sync";

/** Named after its Secret, so that renaming the Pulumi resource keeps it. Several may merge into one Secret. */
export function externalSecretName(secret: DeclaredSecret): string {
  const { name } = secret.metadata;
  return merges(secret) && name === targetName(secret)
    ? `${name.slice(0, 240).replace(/[.-]+$/, "")}-${digestOf(secret.resource, 8)}`
    : name;
}

function asText(entries: Record<string, string> | undefined): Record<string, string> | undefined {
  return entries && Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, verbatim(value)]));
}

export function externalSecretManifest(secret: DeclaredSecret): ExternalSecretObject {
  const { spec, metadata, forceSync } = secret;
  const own = defined({ labels: asText(metadata.labels), annotations: asText(metadata.annotations) });
  // Without a template, ESO would copy the annotations that we and GitOps tools add onto the Secret.
  const plain = {
    engineVersion: "v2" as const,
    ...(Object.keys(own).length > 0 && { metadata: own }),
  };
  // With any template, an object of another kind gets only the templated keys.
  const template = spec.target?.template ?? (spec.target?.manifest ? undefined : plain);
  const creationPolicy =
    secret.onExisting === "merge" ? (spec.target?.creationPolicy ?? "Merge") : spec.target?.creationPolicy;
  const annotations =
    forceSync === undefined ? metadata.annotations : { ...metadata.annotations, [FORCE_SYNC]: forceSync };
  return {
    apiVersion: API_VERSION,
    kind: "ExternalSecret",
    metadata: defined({ ...metadata, name: externalSecretName(secret), annotations }),
    spec: { ...spec, target: defined({ ...spec.target, name: targetName(secret), creationPolicy, template }) },
  };
}

export interface StoreManifest {
  manifest: EsoObject;
  /** The Secret that must hold the credentials which were given as values. */
  credentials?: { name: string; namespace: string; values: Map<string, string> };
}

export interface Installation {
  /** Where a cluster store's credentials go. */
  namespace: string;
  controllerClass?: string;
  clusterUrl?: string;
}

export const configForOperator = (store: DeclaredStore, clusterUrl?: string): unknown =>
  backendOf(store)?.forOperator?.(store.provider.config, store, clusterUrl) ?? store.provider.config;

export function storeManifest(store: DeclaredStore, installation: Installation): StoreManifest {
  const { kind, name, namespace, provider, settings, labels, annotations } = store;
  const holder = {
    name: `${namespace ? "" : "cluster-"}${name.slice(0, 220).replace(/[.-]+$/, "")}-store-credentials`,
    namespace: namespace ?? installation.namespace,
    values: new Map<string, string>(),
  };
  const config = mapReferences(configForOperator(store, installation.clusterUrl), (found, path) => {
    if (!(found instanceof InlineCredential)) return { ...found };
    const key = path.join(".");
    holder.values.set(key, found.reveal());
    return defined({ name: holder.name, key, namespace: namespace ? undefined : holder.namespace });
  });
  const spec = {
    ...settings,
    controller: settings.controller ?? installation.controllerClass,
    provider: { [provider.name]: config },
  };
  return {
    manifest: JSON.parse(
      JSON.stringify({ apiVersion: API_VERSION, kind, metadata: { name, namespace, labels, annotations }, spec }),
    ) as EsoObject,
    credentials: holder.values.size > 0 ? holder : undefined,
  };
}
