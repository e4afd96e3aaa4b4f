import * as z from "zod";
import { invalid } from "./errors.js";
import type { StoreKind, StoreRef } from "./external-secret.js";
import { fieldName, type Path } from "./parse.js";
import { findReferences, Reference } from "./references.js";
import { duration, labelSelector, namespaceName, text } from "./shapes.js";

/** The fields of ESO's store spec, other than its provider. */
export const storeSettings = {
  retrySettings: z
    .strictObject({
      maxRetries: z.int().min(0).max(100).optional().meta({
        description: "How often a request is tried again.",
        default: "4, or more where the manager asks for that",
      }),
      retryInterval: duration
        .optional()
        .meta({ description: 'The wait before the first retry, such as "1s". It doubles on the direct engine.' }),
    })
    .meta({ title: "RetrySettings" })
    .optional()
    .meta({ description: "How a failed request to the manager is tried again." }),
  controller: text.optional().meta({
    description: "The class of the controller that serves this store.",
    default: "the engine's `controllerClass`",
  }),
  refreshInterval: z
    .union([z.int().min(0), duration])
    .optional()
    .meta({ description: "How often the operator checks the store's login, in seconds." }),
};

export const conditions = z.array(
  z
    .strictObject({
      namespaces: z.array(namespaceName).optional().meta({ description: "Namespaces by name." }),
      namespaceRegexes: z
        .array(z.string())
        .optional()
        .meta({ description: "RE2 expressions, matched anywhere in the name." }),
      namespaceSelector: labelSelector.optional().meta({ description: "Namespaces by their labels." }),
    })
    .meta({ title: "StoreCondition" }),
);

export const limits = z
  .strictObject({
    concurrency: z
      .int()
      .min(1)
      .optional()
      .meta({ description: "Requests in flight at once.", default: "64, or less where the manager asks for that" }),
    requestsPerSecond: z.number().positive().optional().meta({
      description: "The most requests that start in a second.",
      default: "the manager's published limit, or 2000",
    }),
    timeout: duration.optional().meta({ description: "How long one request may take.", default: '"10s"' }),
  })
  .meta({ title: "StoreLimits" });

const settings = z.strictObject({ ...storeSettings, conditions: conditions.optional() });

export type Limits = z.output<typeof limits>;
export type StoreSettings = z.output<typeof settings>;

/** A store as both engines and the command line take it. */
export interface DeclaredStore {
  /** How messages name it. */
  resource: string;
  kind: StoreKind;
  name: string;
  /** Set for a SecretStore only. */
  namespace?: string;
  /** The provider's name, and its configuration under ESO's field names. */
  provider: { name: string; config: unknown };
  settings: StoreSettings;
  limits?: Limits;
  /** Of the store object itself. */
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  onExisting?: "fail" | "adopt";
  adoptFrom?: string;
  /** It logs in with an identity that the same program makes, such as an `AwsRole`. */
  usesDeclaredIdentity?: boolean;
  /** It is a tenant's own, so no other store may read with its login, nor it with another's. */
  belongsToTenant?: boolean;
}

/** A cloud can refuse a new identity for minutes, even after it has once let it in. So long is it tried again. */
export const NEW_IDENTITY_MS = 180_000;
export const NEW_IDENTITY_RETRY_MS = 5000;

export function isNamedBy(store: DeclaredStore, ref: StoreRef): boolean {
  return store.name === ref.name && store.kind === (ref.kind ?? "SecretStore");
}

/** A namespaced store reads credentials from its own namespace and no other. */
export function checkReferences({ provider, namespace }: DeclaredStore): void {
  if (namespace === undefined) return;
  for (const { found, path } of findReferences(provider.config)) {
    if (found instanceof Reference && found.namespace !== undefined && found.namespace !== namespace) {
      throw invalid(
        `a SecretStore in "${namespace}" cannot read from namespace "${found.namespace}"`,
        `Move "${found.name}" into "${namespace}", or use a ClusterSecretStore`,
        fieldName(["provider", provider.name, ...path, "namespace"]),
      );
    }
  }
}

/** ESO resolves most of a cluster store's references beside each Secret, but not the ones in `part`. */
export function requireNamespaces(store: DeclaredStore, part: unknown, at: Path): void {
  const bare = findReferences(part).find(({ found }) => found instanceof Reference && found.namespace === undefined);
  if (!bare || store.kind !== "ClusterSecretStore") return;
  const field = fieldName(["provider", store.provider.name, ...at, ...bare.path, "namespace"]);
  throw invalid("ESO requires it in a ClusterSecretStore", "Set it", field);
}

export function matchesSelector(selector: z.output<typeof labelSelector>, labels: Record<string, string>): boolean {
  const actual = new Map(Object.entries(labels));
  const equal = Object.entries(selector.matchLabels ?? {}).every(([key, value]) => actual.get(key) === value);
  return (
    equal &&
    (selector.matchExpressions ?? []).every(({ key, operator, values = [] }) => {
      const value = actual.get(key);
      const among = value !== undefined && values.includes(value);
      return { In: among, NotIn: !among, Exists: actual.has(key), DoesNotExist: !actual.has(key) }[operator];
    })
  );
}
