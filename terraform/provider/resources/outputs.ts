// The computed attributes of each resource.

import { type Declaration, secretsIn } from "../../../core/engine/declaration.js";
import type { Sync } from "../../../core/engine/sync.js";
import { idOf, targetOf } from "../../../core/kube/objects.js";
import { targetName } from "../../../core/schema/external-secret.js";
import { UNKNOWN } from "../../../core/schema/parse.js";
import { type Declaring, KINDS, refOfStore } from "../declaring.js";
import type { Attributes } from "../protocol/values.js";
import type { ResourceType } from "../schema/blocks.js";

/** Those that follow from the attributes alone. */
export function declaredOutputs(type: ResourceType, config: Attributes, { value, isKnown }: Declaring): Attributes {
  const { name } = config;
  if (KINDS[type].endsWith("SecretStore"))
    return { id: idOfBlock(name, config.namespace), ref: refOfStore(type, config) };
  if (KINDS[type] === "Namespace") return {};
  if (KINDS[type] === "Credentials") return { secret_name: name };
  if (type === "externalsecrets_secret_set") return { id: "set" };
  if (type === "externalsecrets_cluster_secret")
    return { id: config.cluster_external_secret_name ?? name, secret_name: name };
  if (type === "externalsecrets_cluster_push") return { id: name };
  const declared = isKnown && value && (value.kind === "PushSecret" ? value.value.push : secretsIn(value)[0]?.secret);
  const namespace = config.namespace ?? (declared ? declared.metadata.namespace : UNKNOWN);
  return { id: idOfBlock(name, namespace), ...(type === "externalsecrets_secret" && { namespace, secret_name: name }) };
}

const idOfBlock = (name: unknown, namespace: unknown): unknown =>
  name === UNKNOWN || namespace === UNKNOWN
    ? UNKNOWN
    : idOf({ name, namespace } as { name: string; namespace?: string });

/** Those that depend on content. A secret can rotate between a plan and its apply, so a plan has them as unknown. */
export const unknownOutputs = (type: ResourceType): Attributes =>
  Object.fromEntries(Object.keys(syncedOutputs(type, {})).map((name) => [name, UNKNOWN]));

export function syncedOutputs(
  type: ResourceType,
  { value, sync }: { value?: Declaration; sync?: Sync },
  prior?: Attributes,
): Attributes {
  const secrets = value ? secretsIn(value) : [];
  const statusAt = (index: number): Attributes => {
    const { keys = [], revision = 0 } = sync?.statuses.get(sync.ids[index] ?? "") ?? {};
    return { keys, revision: String(revision) };
  };
  const outputs: Partial<Record<ResourceType, () => Attributes>> = {
    externalsecrets_secret: () => statusAt(0),
    externalsecrets_secret_set: () => ({
      synced: Object.fromEntries(
        secrets.map(({ secret }, index) => [
          idOf(targetOf(secret)),
          { secret_name: targetName(secret), ...statusAt(index) },
        ]),
      ),
    }),
    externalsecrets_cluster_secret: () => ({
      chosen_namespaces: (sync?.declares ?? []).flatMap(({ kind, namespace }) =>
        kind === "Secret" && namespace ? namespace : [],
      ),
    }),
  };
  return outputs[type]?.() ?? { revision: String(Number(prior?.revision ?? 0) + 1) };
}
