// Secrets as they cross the wire between Pulumi and a plugin.
import * as pulumi from "@pulumi/pulumi";
import { isPlainObject } from "../../core/schema/shapes.js";

export type Properties = Record<string, unknown>;

export function withoutSecretMarks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecretMarks);
  if (!isPlainObject(value)) return value;
  if (pulumi.runtime.isRpcSecret(value)) return withoutSecretMarks(value.value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutSecretMarks(item)]));
}

export const opened = (properties: Properties): Properties => withoutSecretMarks(properties) as Properties;

/** Pulumi keeps a field secret for a dynamic provider. A plugin must do so itself. */
export function markedLike(given: Properties, state: Properties): Properties {
  const { specialSigKey, specialSecretSig } = pulumi.runtime;
  // Pulumi's encoder takes no `undefined`.
  const fields = Object.entries(JSON.parse(JSON.stringify({ ...state, __provider: given.__provider })) as Properties);
  const isSecret = (field: string): boolean => JSON.stringify(given[field] ?? "").includes(specialSecretSig);
  return Object.fromEntries(
    fields.map(([field, value]) => [field, isSecret(field) ? { [specialSigKey]: specialSecretSig, value } : value]),
  );
}
