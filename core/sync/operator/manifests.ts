// Declarations as the `external-secrets.io/v1` objects that the operator engine applies or renders. Pure.

import { backendOf } from "../../backends/stores.js";
import { isGiven, notForEso } from "../../generators/given.js";
import { digestOf } from "../../schema/digest.js";
import { API_VERSION, type DeclaredSecret, merges, targetName } from "../../schema/external-secret.js";
import { verbatim } from "../../schema/formats.js";
import { type DeclaredGenerator, GENERATOR_API_VERSION } from "../../schema/generator.js";
import type { FanOut, Selection } from "../../schema/namespaces.js";
import { type DeclaredPush, PUSH_API_VERSION } from "../../schema/push-secret.js";
import { InlineCredential, mapReferences } from "../../schema/references.js";
import { defined, stemOf } from "../../schema/shapes.js";
import type { DeclaredStore } from "../../schema/store.js";
import { objectSpecOf } from "../sources/generators.js";
import type { EsoObject, ExternalSecretObject } from "./objects.js";
import { sharesClient, TENANT_MARK } from "./shared-client.js";

export const FORCE_SYNC = "force-sync";

/** Named after its Secret, so that renaming the Pulumi resource keeps it. Several may merge into one Secret. */
export function externalSecretName(secret: DeclaredSecret): string {
  const { name } = secret.metadata;
  return !secret.isNameFixed && merges(secret) && name === targetName(secret)
    ? `${stemOf(name, 240)}-${digestOf(secret.resource, 8)}`
    : name;
}

function asText(entries: Record<string, string> | undefined): Record<string, string> | undefined {
  return entries && Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, verbatim(value)]));
}

export function externalSecretManifest(secret: DeclaredSecret): ExternalSecretObject {
  const { spec, metadata, forceSync } = secret;
  const own = defined({ labels: asText(metadata.labels), annotations: asText(metadata.annotations) });
  // Without a template, ESO would copy the annotations that we and GitOps tools add onto the Secret.
  const bare = {
    engineVersion: "v2" as const,
    ...(Object.keys(own).length > 0 && { metadata: own }),
  };
  // With any template, an object of another kind gets only the templated keys.
  const template = spec.target?.template ?? (spec.target?.manifest ? undefined : bare);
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

/** A Secret that must hold what the program gave as values. */
export interface GivenValues {
  name: string;
  namespace: string;
  values: Map<string, string>;
}

export interface StoreManifest {
  manifest: EsoObject;
  credentials?: GivenValues;
}

/** Moves each credential that is given as a value into `givenSecret`, and refers to it there. */
function withReferences(config: unknown, givenSecret: GivenValues, namesNamespace: boolean): unknown {
  return mapReferences(config, (found, path) => {
    if (!(found instanceof InlineCredential)) return { ...found };
    const key = path.join(".");
    givenSecret.values.set(key, found.reveal());
    return defined({ name: givenSecret.name, key, namespace: namesNamespace ? givenSecret.namespace : undefined });
  });
}

const plain = (manifest: object): EsoObject => JSON.parse(JSON.stringify(manifest)) as EsoObject;

export function generatorManifest(declared: DeclaredGenerator): StoreManifest {
  if (isGiven(declared)) throw notForEso();
  const { kind, name, namespace } = declared.ref;
  const givenSecret = { name: `${name}-credentials`, namespace: namespace ?? "", values: new Map<string, string>() };
  const spec = objectSpecOf(declared, withReferences(declared.spec, givenSecret, false));
  return {
    manifest: plain({ apiVersion: GENERATOR_API_VERSION, kind, metadata: { name, namespace }, spec }),
    credentials: givenSecret.values.size > 0 ? givenSecret : undefined,
  };
}

/** Shows in each of its ExternalSecrets which declaration that has. */
export const DECLARATION = "pulumi-external-secrets/declaration";

export function fanOutManifest({ name, selection, each }: FanOut<DeclaredSecret>): EsoObject {
  const { metadata, spec } = externalSecretManifest(each);
  const { labels, annotations } = metadata;
  return plain({
    apiVersion: API_VERSION,
    kind: "ClusterExternalSecret",
    // ESO hands this one annotation down, and drops it from the children's own.
    metadata: { name: name ?? metadata.name, annotations: each.forceSync && { [FORCE_SYNC]: each.forceSync } },
    spec: {
      externalSecretName: metadata.name,
      externalSecretMetadata: { labels, annotations: { ...annotations, [DECLARATION]: digestOf([spec, metadata]) } },
      externalSecretSpec: spec,
      namespaceSelectors: selection.selectors.length > 0 ? selection.selectors : undefined,
      namespaces: selection.namespaces.length > 0 ? selection.namespaces : undefined,
    },
  });
}

/** With `selection`, a ClusterPushSecret. `annotations` are those of each PushSecret. */
export function pushManifest(
  { metadata, spec }: DeclaredPush,
  selection?: Selection,
  annotations?: Record<string, string>,
): EsoObject {
  const apiVersion = PUSH_API_VERSION;
  if (!selection) return plain({ apiVersion, kind: "PushSecret", metadata: { ...metadata, annotations }, spec });
  const { selectors, namespaces: values } = selection;
  const byName = { matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "In", values }] };
  return plain({
    apiVersion,
    kind: "ClusterPushSecret",
    metadata: { name: metadata.name },
    spec: {
      pushSecretName: metadata.name,
      pushSecretMetadata: annotations && { annotations },
      pushSecretSpec: spec,
      namespaceSelectors: values.length > 0 ? [...selectors, byName] : selectors,
    },
  });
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
  const { kind, name, namespace, provider, settings, labels } = store;
  const annotations =
    store.belongsToTenant && sharesClient(store) ? { ...store.annotations, [TENANT_MARK]: "true" } : store.annotations;
  const givenSecret = {
    name: `${namespace ? "" : "cluster-"}${stemOf(name, 220)}-store-credentials`,
    namespace: namespace ?? installation.namespace,
    values: new Map<string, string>(),
  };
  const config = withReferences(
    configForOperator(store, installation.clusterUrl),
    givenSecret,
    namespace === undefined,
  );
  const spec = {
    ...settings,
    controller: settings.controller ?? installation.controllerClass,
    provider: { [provider.name]: config },
  };
  return {
    manifest: plain({ apiVersion: API_VERSION, kind, metadata: { name, namespace, labels, annotations }, spec }),
    credentials: givenSecret.values.size > 0 ? givenSecret : undefined,
  };
}
