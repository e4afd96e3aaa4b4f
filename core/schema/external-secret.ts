// The spec of an `external-secrets.io/v1` ExternalSecret. It sets no defaults, so that the operator engine sends
// only what was declared and older releases of ESO accept it.
import * as z from "zod";
import {
  annotations,
  atMostOne,
  because,
  dictionary,
  duration,
  durationMs,
  exactlyOne,
  objectName,
  refuse,
  secretKey,
  stringMap,
  text,
} from "./shapes.js";

export const API_VERSION = "external-secrets.io/v1";

export const storeKind = z.enum(["SecretStore", "ClusterSecretStore"]);
export const storeRef = z.strictObject({ name: objectName, kind: storeKind.optional() });

const decodingStrategy = z.enum(["None", "Base64", "Base64URL", "Auto"]);

const strategies = {
  /** How characters that a Secret's key cannot hold are replaced. @default "Default" */
  conversionStrategy: z.enum(["Default", "Unicode"]).optional(),
  /** How the fetched value is decoded. @default "None" */
  decodingStrategy: decodingStrategy.optional(),
  /** "Fail" refuses a value that holds a NUL byte. @default "Ignore" */
  nullBytePolicy: z.enum(["Ignore", "Fail"]).optional(),
};

export const remoteRef = z.strictObject({
  /** The secret's name or path in the manager. */
  key: text,
  /** One field of a JSON value, as a gjson path. */
  property: z.string().optional(),
  /** @default the current version */
  version: z.string().optional(),
  /** "Fetch" reads the secret's metadata instead of its value. @default "None" */
  metadataPolicy: z.enum(["None", "Fetch"]).optional(),
  ...strategies,
});

const find = z.strictObject({
  /** Searches only below this path. */
  path: z.string().optional(),
  /** Matches names against an RE2 expression. */
  name: z.strictObject({ regexp: z.string().optional() }).optional(),
  /** Matches secrets that carry all of these tags. */
  tags: stringMap.optional(),
  ...strategies,
});

const rewrite = z
  .strictObject({
    /** Replaces each match in a key. `target` takes `${1}` and `${name}`. */
    regexp: z.strictObject({ source: z.string(), target: z.string() }).optional(),
    /** Renders a template over `.value`, the old key. */
    transform: z.strictObject({ template: z.string() }).optional(),
    /** Merges the JSON objects that the values hold. */
    merge: z
      .strictObject({
        into: z.string().optional(),
        priority: z.array(z.string()).optional(),
        priorityPolicy: z.enum(["Strict", "IgnoreNotFound"]).optional(),
        conflictPolicy: z.enum(["Error", "Ignore"]).optional(),
        strategy: z.enum(["Extract", "JSON"]).optional(),
      })
      .optional(),
  })
  .check(exactlyOne("regexp", "transform", "merge"));

const sourceRef = z
  .strictObject({
    storeRef: storeRef.optional(),
    /** Operator engine only. */
    generatorRef: z.strictObject({ apiVersion: text.optional(), kind: text, name: objectName }).optional(),
  })
  .check(exactlyOne("storeRef", "generatorRef"));

export const dataEntry = z.strictObject({ secretKey, remoteRef, sourceRef: sourceRef.optional() });

export const dataFromFields = {
  /** Takes every field of one JSON value. */
  extract: remoteRef.optional(),
  /** Takes every secret that matches. */
  find: find.optional(),
  /** Renames the keys, one step after the other. */
  rewrite: z.array(rewrite).optional(),
  sourceRef: sourceRef.optional(),
};

const dataFromEntry = z
  .strictObject(dataFromFields)
  .check(atMostOne("extract", "find"))
  .refine(
    (entry) => (entry.extract ?? entry.find) !== undefined || entry.sourceRef?.generatorRef !== undefined,
    because("it names no source", "Set extract or find"),
  );

const templateRef = z.strictObject({
  name: objectName,
  items: z.array(z.strictObject({ key: secretKey, templateAs: z.enum(["Values", "KeysAndValues"]).optional() })),
});

const templateFrom = z.strictObject({
  configMap: templateRef.optional(),
  secret: templateRef.optional(),
  /** A template that gives YAML: a mapping of keys to values. */
  literal: z.string().optional(),
  /** "Data", "Labels" or "Annotations". @default "Data" */
  target: z.string().optional(),
  valuesDecodingStrategy: decodingStrategy.optional(),
});

const CREDENTIAL_TYPES = ["kubernetes.io/service-account-token", "bootstrap.kubernetes.io/token"];

export const secretType = z
  .string()
  .refine(
    (type) => !CREDENTIAL_TYPES.includes(type),
    because("a Secret of this type would mint a credential for the cluster", "Use another type"),
  );

export const template = z.strictObject({
  type: secretType.optional(),
  engineVersion: z.enum(["v2"]).optional(),
  metadata: z
    .strictObject({
      labels: annotations.optional(),
      annotations: annotations.optional(),
      /** Operator engine only. */
      finalizers: z.array(text).optional(),
    })
    .optional(),
  /** "Merge" keeps the fetched keys beside the templated ones. @default "Replace" */
  mergePolicy: z.enum(["Replace", "Merge"]).optional(),
  /** Each key of the Secret, and the Go template that fills it. */
  data: dictionary(secretKey, z.string()).optional(),
  templateFrom: z.array(templateFrom).optional(),
});

export const target = z.strictObject({
  name: objectName.optional(),
  /** @default "Owner" */
  creationPolicy: z.enum(["Owner", "Orphan", "Merge", "CreateOrMerge", "None"]).optional(),
  /**
   * What a missing remote key means. "Retain" fails and keeps the Secret as it is, "Merge" drops that key, and
   * "Delete" drops it too and deletes the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy: z.enum(["Retain", "Merge", "Delete"]).optional(),
  template: template.optional(),
  immutable: z.boolean().optional(),
  /** Operator engine only. */
  manifest: z.strictObject({ apiVersion: text, kind: text }).optional(),
});

export const schedule = {
  /** How often the operator reads the manager. The direct engine reads it on every run. @default "1h" */
  refreshInterval: duration.optional(),
  /** "CreatedOnce" and "OnChange" keep a Secret from following the manager. @default "Periodic" */
  refreshPolicy: z.enum(["Periodic", "OnChange", "CreatedOnce"]).optional(),
  /** Operator engine only. */
  syncWindows: z
    .strictObject({ kind: z.enum(["allow", "deny"]), windows: z.array(z.strictObject({ schedule: text, duration })) })
    .optional(),
};

/** What the CRD accepts, and the controller would run. */
export const externalSecretSpec = z
  .strictObject({
    secretStoreRef: storeRef.optional(),
    target: target.optional(),
    data: z.array(dataEntry).optional(),
    dataFrom: z.array(dataFromEntry).optional(),
    ...schedule,
  })
  .refine(
    ({ secretStoreRef, data = [], dataFrom = [] }) =>
      secretStoreRef ?? [...data, ...dataFrom].every((entry) => entry.sourceRef),
    {
      path: ["secretStoreRef"],
      ...because("it is required", "Name the store to read from"),
    },
  );

/** What ESO's webhook lets through, too. */
export const admittedSpec = externalSecretSpec.superRefine((spec, context) => {
  const { creationPolicy = "Owner", deletionPolicy = "Retain" } = spec.target ?? {};
  if (!spec.data?.length && !spec.dataFrom?.length) {
    refuse(context, ["data"], "the Secret has no source", "Set data or dataFrom");
  }
  const policyField = ["target", "deletionPolicy"];
  if (deletionPolicy === "Delete" && creationPolicy !== "Owner" && creationPolicy !== "Orphan") {
    refuse(context, policyField, "only the owner of a Secret may delete it", 'Use "Retain" or "Merge"');
  }
  if (deletionPolicy === "Merge" && creationPolicy === "None") {
    refuse(context, policyField, 'with creationPolicy "None" there is no Secret to merge with', 'Use "Retain"');
  }
  const seen = new Set<string>();
  for (const [index, entry] of (spec.data ?? []).entries()) {
    if (deletionPolicy === "Retain" && seen.has(entry.secretKey)) {
      refuse(context, ["data", index, "secretKey"], `"${entry.secretKey}" is declared twice`, "Remove one of the two");
    }
    seen.add(entry.secretKey);
  }
});

export const onExisting = z.enum(["fail", "adopt", "merge"]);

export type StoreKind = z.output<typeof storeKind>;
export type StoreRef = z.output<typeof storeRef>;
export type RemoteRef = z.output<typeof remoteRef>;
export type Find = z.output<typeof find>;
export type Rewrite = z.output<typeof rewrite>;
export type DataFromEntry = z.output<typeof dataFromEntry>;
export type Template = z.output<typeof template>;
export type TemplateFrom = z.output<typeof templateFrom>;
export type ExternalSecretSpec = z.output<typeof externalSecretSpec>;
export type OnExisting = z.output<typeof onExisting>;

/** One Secret to sync: what both engines and the command line take. */
export interface DeclaredSecret {
  /** How messages name it. */
  resource: string;
  metadata: { name: string; namespace: string; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec: ExternalSecretSpec;
  onExisting: OnExisting;
  keepOnDestroy: boolean;
  forceSync?: string;
}

export function targetName({ spec, metadata }: DeclaredSecret): string {
  return spec.target?.name ?? metadata.name;
}

/** Whether it writes single keys, and leaves the rest of the Secret to others. */
export function merges({ spec, onExisting }: Pick<DeclaredSecret, "spec" | "onExisting">): boolean {
  const policy = spec.target?.creationPolicy;
  return onExisting === "merge" || policy === "Merge" || policy === "CreateOrMerge";
}

export function outlivesDeclaration({ spec, keepOnDestroy }: DeclaredSecret): boolean {
  return keepOnDestroy || spec.target?.creationPolicy === "Orphan";
}

/** Every store that the spec reads, with the field that names it. */
export function storeRefsOf(spec: ExternalSecretSpec): { ref: StoreRef; field: string }[] {
  const own = (list: "data" | "dataFrom"): { ref?: StoreRef; field: string }[] =>
    (spec[list] ?? []).map(({ sourceRef }, index) =>
      sourceRef
        ? { ref: sourceRef.storeRef, field: `${list}[${index}].sourceRef.storeRef` }
        : { ref: spec.secretStoreRef, field: "secretStoreRef" },
    );
  return [...own("dataFrom"), ...own("data")].flatMap(({ ref, field }) => (ref ? [{ ref, field }] : []));
}

/** The keys that the spec gives, as far as they show without reading anything. */
export function declaredKeys(spec: ExternalSecretSpec): { keys: string[]; complete: boolean } {
  const { data = {}, templateFrom = [], mergePolicy } = spec.target?.template ?? {};
  const templated = Object.keys(data);
  const keepsFetched = mergePolicy === "Merge" || templated.length + templateFrom.length === 0;
  const fetched = keepsFetched ? (spec.data ?? []).map((entry) => entry.secretKey) : [];
  const complete = templateFrom.length === 0 && !(keepsFetched && spec.dataFrom?.length);
  return { keys: [...new Set([...templated, ...fetched])].sort(), complete };
}

/** Whether the Secret stays as it was first written, even when its declaration changes. */
export function syncsOnce({ refreshPolicy, refreshInterval = "1h" }: ExternalSecretSpec): boolean {
  return refreshPolicy === "CreatedOnce" || (refreshPolicy !== "OnChange" && durationMs(refreshInterval) === 0);
}
