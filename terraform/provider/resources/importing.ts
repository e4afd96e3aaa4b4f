// `import`, and `moved` from another provider's resource. Neither writes: the next apply adopts what they name.

import { getIfServed } from "../../../core/engine/seam.js";
import {
  describe,
  idOf,
  isOfCluster,
  type Kind,
  type KubeObject,
  type Metadata,
  type ObjectRef,
  refOf,
} from "../../../core/kube/objects.js";
import { settingsIn } from "../../../core/manifests/annotations.js";
import { metadataArgs, unmarked } from "../../../core/manifests/imported.js";
import { Fault, invalid, listOf, quote } from "../../../core/schema/errors.js";
import type { ExternalSecretSpec, StoreRef } from "../../../core/schema/external-secret.js";
import { valueAt } from "../../../core/schema/parse.js";
import type { PushEntry, PushSecretSpec } from "../../../core/schema/push-secret.js";
import { KINDS, refText } from "../declaring.js";
import type { Attributes } from "../protocol/values.js";
import type { Run } from "../run.js";
import { RESOURCES, type ResourceType } from "../schema/blocks.js";
import { Dynamic } from "../schema/dynamic.js";
import { fromForm } from "../schema/forms.js";
import { innermost } from "../schema/shape.js";
import type { Call, Result } from "./call.js";

type Found = KubeObject & { spec?: Attributes };

function secretForm(spec: ExternalSecretSpec, metadata: Metadata, warnings: string[]): Attributes {
  const { name } = metadata;
  const {
    secretStoreRef,
    data,
    dataFrom,
    target: { name: secretName = name, manifest, ...target } = {},
    ...schedule
  } = spec;
  const settings = settingsIn(metadata, spec);
  const optional = (entry: string): true | undefined => settings.optional?.includes(entry) || undefined;
  return {
    name: secretName,
    externalSecretName: secretName === name ? undefined : name,
    store: secretStoreRef?.name ? secretStoreRef : undefined,
    data:
      data &&
      Object.fromEntries(
        data.map(({ secretKey, remoteRef, sourceRef }) => [
          secretKey,
          { ...remoteRef, store: sourceRef?.storeRef, optional: optional(`data.${secretKey}`) },
        ]),
      ),
    dataFrom: dataFrom?.map((entry, index) => ({ ...entry, optional: optional(`dataFrom[${index}]`) })),
    ...target,
    target: manifest && { manifest },
    ...schedule,
    ...metadataArgs({ resource: `ExternalSecret ${quote(idOf(metadata))}`, metadata, spec, ...settings }, warnings),
  };
}

function pushForm({
  secretStoreRefs: [store, ...otherStores],
  selector,
  data = [],
  ...policies
}: PushSecretSpec): Attributes {
  const targetOf = ({ match: { remoteRef }, metadata }: PushEntry): Attributes => ({
    key: remoteRef.remoteKey,
    property: remoteRef.property,
    metadata: metadata?.spec,
  });
  const whole = data.length === 1 && !data[0]?.match.secretKey ? targetOf(data[0] as PushEntry) : undefined;
  const entries =
    data.length > 0
      ? { data: Object.fromEntries(data.map((entry) => [entry.match.secretKey ?? "", targetOf(entry)])) }
      : {};
  return {
    store,
    otherStores: otherStores.length > 0 ? otherStores : undefined,
    selector,
    ...(whole ?? entries),
    ...policies,
  };
}

/** A plain Secret says nothing of where its values came from. */
function formOf({ kind, metadata, spec = {} }: Found, warnings: string[]): Attributes {
  const { name, namespace } = metadata;
  const { provider, namespaces, namespaceSelector, namespaceSelectors, ...rest } = spec;
  const selection = { namespaces, namespaceSelector, namespaceSelectors };
  if (kind === "ExternalSecret") return { namespace, ...secretForm(spec as ExternalSecretSpec, metadata, warnings) };
  if (kind === "PushSecret") return { name, namespace, ...pushForm(spec as PushSecretSpec) };
  if (kind === "ClusterPushSecret") return { name, ...selection, ...pushForm(spec.pushSecretSpec as PushSecretSpec) };
  if (kind === "ClusterExternalSecret") {
    const each = { ...(spec.externalSecretMetadata as object), name: String(spec.externalSecretName ?? name) };
    return {
      clusterExternalSecretName: name,
      ...selection,
      ...secretForm(spec.externalSecretSpec as ExternalSecretSpec, each, warnings),
    };
  }
  return { name, namespace, ...(provider ? { ...unmarked(metadata), ...rest, ...provider } : {}) };
}

function objectKindOf(type: ResourceType): Kind {
  const kind = KINDS[type];
  if (kind !== "Namespace" && kind !== "Credentials" && kind !== "VaultRole" && kind !== "TrustedProfile")
    return kind === "SecretSet" ? "ExternalSecret" : kind;
  throw invalid(
    `${type} cannot be imported or moved to`,
    "Declare it, and adopt what exists if the plan asks for that",
  );
}

function stateOf({ type, stored, diagnostics }: Omit<Call, "config" | "prior">, objects: Found[]): Result {
  const { shape } = RESOURCES[type];
  const members =
    type === "externalsecrets_secret_set" ? innermost(shape.attributes.secrets?.shape ?? shape) : undefined;
  const [left, warnings]: [string[], string[]] = [[], []];
  const attributesOf = (object: Found): unknown => {
    const refOfStore = ({ name, kind = "SecretStore" }: StoreRef): string =>
      refText({ name, kind, namespace: kind === "SecretStore" ? object.metadata.namespace : undefined });
    const form = fromForm(members ?? shape, formOf(object, warnings), refOfStore, left) as Attributes;
    const wrapped = ([name, value]: [string, unknown]): unknown[] => [
      name,
      shape.attributes[name]?.shape.is === "dynamic" ? new Dynamic(value) : value,
    ];
    return members ? form : Object.fromEntries(Object.entries(form).map(wrapped));
  };
  const ids = objects.map(({ metadata }) => idOf(metadata));
  const state = members
    ? { secrets: new Dynamic(Object.fromEntries(objects.map((one, index) => [ids[index], attributesOf(one)]))) }
    : attributesOf(objects[0] as Found);
  if (left.length > 0)
    warnings.push(`No attribute stands for these fields of ${listOf(ids)}, so they are left out: ${listOf(left)}.`);
  diagnostics.warn(warnings);
  const targets = objects.map(({ metadata, spec }) =>
    idOf({ ...metadata, name: String(valueAt(spec, ["target", "name"]) ?? metadata.name) }),
  );
  return {
    state: { ...(state as Attributes), id: ids.join(",") },
    stored: { key: stored.key, imported: [...new Set([...ids, ...targets])] },
  };
}

/** The id is "namespace/name" of ESO's object or of a Secret, or the name of an object of the whole cluster. A set takes several, with commas. */
export async function importResource(call: Omit<Call, "config" | "prior">, id: string, run: Run): Promise<Result> {
  const kind = objectKindOf(call.type);
  const ids = call.type === "externalsecrets_secret_set" ? id.split(/\s*,\s*/) : [id];
  if (!run.settings) throw invalid("the provider's configuration is not known yet", "Apply what it depends on first");
  const find = async (one: string): Promise<Found> => {
    if (!(isOfCluster(kind) ? /^[^/]+$/ : /^[^/]+\/[^/]+$/).test(one))
      throw invalid(
        `${quote(one)} is not an id of ${call.type}`,
        isOfCluster(kind) ? "Give its name" : 'Give it as "namespace/name"',
      );
    const ref = refOf(kind, one);
    const object = await getIfServed(run.api(), ref);
    if (object) return object as Found;
    const secret = kind === "ExternalSecret" ? await run.api().get({ ...ref, kind: "Secret" }) : undefined;
    if (secret) return { kind: "Secret", metadata: secret.metadata };
    const fix =
      kind === "ExternalSecret"
        ? "Correct the id"
        : "Correct the id. On the direct engine it has no object, so declare it without an import";
    throw new Fault({
      kind: "missing",
      cause: `${describe(ref)} is not in the cluster${kind === "ExternalSecret" ? ", nor a Secret of that name" : ""}`,
      fix,
    });
  };
  return stateOf(call, await Promise.all(ids.map(find)));
}

/** Only the object's kind, its name and the names of its keys are taken from the old state, which holds its values too. */
export function moveResource(call: Omit<Call, "config" | "prior">, sourceType: string, old: Attributes): Result {
  const manifest = (valueAt(old, ["manifest", "value"]) ?? old.manifest) as Found | undefined;
  const sources: Record<string, () => unknown> = {
    kubernetes_secret: () => ({ kind: "Secret", ...(valueAt(old, ["metadata", 0]) as object) }),
    kubernetes_manifest: () => ({ kind: manifest?.kind, ...manifest?.metadata }),
    kubectl_manifest: () => old,
  };
  const { kind = "", name = "", namespace } = (sources[sourceType.replace(/_v1$/, "")]?.() ?? {}) as Partial<ObjectRef>;
  const wanted = objectKindOf(call.type);
  if (kind !== wanted && !(kind === "Secret" && wanted === "ExternalSecret")) {
    const cause = `${kind ? `a ${kind} in ` : ""}${sourceType} cannot be moved to ${call.type}`;
    throw invalid(cause, "Use a `removed` block with destroy = false, and an `import` block");
  }
  const moved = stateOf(call, [
    { kind: "Secret", metadata: { name, namespace: isOfCluster(wanted) ? undefined : namespace || "default" } },
  ]);
  // With these, the plan shows the keys that go.
  const keys =
    kind === "Secret"
      ? Object.keys({
          ...(old.data as object),
          ...(old.binary_data as object),
          ...(valueAt(manifest, ["data"]) as object),
        }).sort()
      : undefined;
  return { ...moved, state: { ...moved.state, keys } };
}
