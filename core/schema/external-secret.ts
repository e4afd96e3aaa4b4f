// The spec of an `external-secrets.io/v1` ExternalSecret. It sets no defaults, so that the operator engine sends
// only what was declared and older releases of ESO accept it.

import * as z from "zod";
import type { GeneratedSettings } from "./generated.js";
import type { DeclaredGenerator } from "./generator.js";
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
import type { Workload } from "./workloads.js";

export const API_VERSION = "external-secrets.io/v1";

export const storeKind = z.enum(["SecretStore", "ClusterSecretStore"]);
export const storeRef = z
  .strictObject({
    name: objectName.meta({ description: "The store's name in the cluster." }),
    kind: storeKind.optional().meta({ description: "The kind of store.", default: '"SecretStore"' }),
  })
  .meta({ title: "StoreRef" });

const decodingStrategy = z.enum(["None", "Base64", "Base64URL", "Auto"]);

const strategies = {
  conversionStrategy: z
    .enum(["Default", "Unicode"])
    .optional()
    .meta({ description: "How characters that a Secret's key cannot hold are replaced.", default: '"Default"' }),
  decodingStrategy: decodingStrategy
    .optional()
    .meta({ description: "How the fetched value is decoded.", default: '"None"' }),
  nullBytePolicy: z
    .enum(["Ignore", "Fail"])
    .optional()
    .meta({ description: '"Fail" refuses a value that holds a NUL byte.', default: '"Ignore"' }),
};

export const remoteRef = z
  .strictObject({
    key: text.meta({ description: "The secret's name or path in the manager." }),
    property: z.string().optional().meta({ description: "One field of a JSON value, as a gjson path." }),
    version: z.string().optional().meta({ description: "The version to read.", default: "the current version" }),
    metadataPolicy: z
      .enum(["None", "Fetch"])
      .optional()
      .meta({ description: '"Fetch" reads the secret\'s metadata instead of its value.', default: '"None"' }),
    ...strategies,
  })
  .meta({ title: "RemoteRef" });

const find = z
  .strictObject({
    path: z.string().optional().meta({ description: "Searches only below this path." }),
    name: z
      .strictObject({
        regexp: z.string().optional().meta({ description: "The expression. It may match anywhere in the name." }),
      })
      .optional()
      .meta({ description: "Matches names against an RE2 expression." }),
    tags: stringMap.optional().meta({ description: "Matches secrets that carry all of these tags." }),
    ...strategies,
  })
  .meta({ title: "Find" });

const rewrite = z
  .strictObject({
    regexp: z
      .strictObject({
        source: z.string().meta({ description: "An RE2 expression." }),
        target: z.string().meta({ description: "What replaces each match." }),
      })
      .optional()
      .meta({ description: "Replaces each match in a key. `target` takes `${1}` and `${name}`." }),
    transform: z
      .strictObject({ template: z.string().meta({ description: "A Go template that gives the new key." }) })
      .optional()
      .meta({ description: "Renders a template over `.value`, the old key." }),
    merge: z
      .strictObject({
        into: z.string().optional().meta({ description: 'The key that holds the result, with strategy "JSON".' }),
        priority: z
          .array(z.string())
          .optional()
          .meta({ description: "The keys to merge last, in this order, so that they win." }),
        priorityPolicy: z
          .enum(["Strict", "IgnoreNotFound"])
          .optional()
          .meta({ description: "Whether a key of `priority` that is missing is an error.", default: '"Strict"' }),
        conflictPolicy: z
          .enum(["Error", "Ignore"])
          .optional()
          .meta({ description: "Whether a field that two values have is an error.", default: '"Error"' }),
        strategy: z.enum(["Extract", "JSON"]).optional().meta({
          description: '"Extract" gives a key for each field, and "JSON" one key with the whole object.',
          default: '"Extract"',
        }),
      })
      .optional()
      .meta({ description: "Merges the JSON objects that the values hold." }),
  })
  .check(exactlyOne("regexp", "transform", "merge"))
  .meta({ title: "Rewrite" });

export const generatorRef = z
  .strictObject({
    apiVersion: text
      .optional()
      .meta({ description: "The generator's API version.", default: '"generators.external-secrets.io/v1alpha1"' }),
    kind: text.meta({ description: 'The kind of generator, such as "Password" or "ClusterGenerator".' }),
    name: objectName.meta({ description: "The generator's name." }),
  })
  .meta({ title: "GeneratorRef" });

const sourceRef = z
  .strictObject({
    storeRef: storeRef.optional().meta({ description: "The store to read from." }),
    generatorRef: generatorRef.optional().meta({ description: "A generator in the cluster, which makes the values." }),
  })
  .check(exactlyOne("storeRef", "generatorRef"))
  .meta({ title: "SourceRef" });

/** Not ESO's: it is taken out of the spec. */
export const optionalField = {
  optional: z.boolean().optional().meta({
    description:
      "Leaves this entry's keys out while the manager says that the remote key does not exist. For `data` and `dataFrom`, on the direct engine.",
    default: "false",
  }),
};

export const dataEntry = z.strictObject({
  secretKey: secretKey.meta({ description: "The key of the Secret." }),
  remoteRef: remoteRef.meta({ description: "Where its value is read." }),
  sourceRef: sourceRef.optional().meta({ description: "Takes this entry from another store, or from a generator." }),
});

export const dataFromFields = {
  extract: remoteRef.optional().meta({ description: "Takes every field of one JSON value." }),
  find: find.optional().meta({ description: "Takes every secret that matches." }),
  rewrite: z.array(rewrite).optional().meta({ description: "Renames the keys, one step after the other." }),
  sourceRef: sourceRef.optional().meta({ description: "Takes this entry from another store, or from a generator." }),
};

const dataFromEntry = z
  .strictObject(dataFromFields)
  .check(atMostOne("extract", "find"))
  .refine(
    (entry) => (entry.extract ?? entry.find) !== undefined || entry.sourceRef?.generatorRef !== undefined,
    because("it names no source", "Set extract or find"),
  );

const templateRef = z
  .strictObject({
    name: objectName.meta({ description: "The object's name, in the Secret's namespace." }),
    items: z
      .array(
        z
          .strictObject({
            key: secretKey.meta({ description: "The key that holds the template." }),
            templateAs: z.enum(["Values", "KeysAndValues"]).optional().meta({
              description:
                '"Values" fills the key of the same name. "KeysAndValues" gives YAML: a mapping of keys to values.',
              default: '"Values"',
            }),
          })
          .meta({ title: "TemplateRefItem" }),
      )
      .meta({ description: "The templates to take." }),
  })
  .meta({ title: "TemplateRef" });

const templateFrom = z
  .strictObject({
    configMap: templateRef.optional().meta({ description: "A ConfigMap that holds templates." }),
    secret: templateRef.optional().meta({ description: "A Secret that holds templates." }),
    literal: z.string().optional().meta({ description: "A template that gives YAML: a mapping of keys to values." }),
    target: z
      .string()
      .optional()
      .meta({ description: 'What the templates fill: "Data", "Labels" or "Annotations".', default: '"Data"' }),
    valuesDecodingStrategy: decodingStrategy
      .optional()
      .meta({ description: "How each value that the templates give is decoded.", default: '"None"' }),
  })
  .meta({ title: "TemplateFrom" });

const CREDENTIAL_TYPES = ["kubernetes.io/service-account-token", "bootstrap.kubernetes.io/token"];

export const secretType = z
  .string()
  .refine(
    (type) => !CREDENTIAL_TYPES.includes(type),
    because("a Secret of this type would mint a credential for the cluster", "Use another type"),
  );

export const template = z
  .strictObject({
    type: secretType.optional().meta({ description: "The Secret's type.", default: '"Opaque"' }),
    engineVersion: z.enum(["v2"]).optional().meta({ description: "ESO's template engine, of which there is one." }),
    metadata: z
      .strictObject({
        labels: annotations
          .optional()
          .meta({ description: "Each label of the Secret, and the Go template that fills it." }),
        annotations: annotations
          .optional()
          .meta({ description: "Each annotation of the Secret, and the Go template that fills it." }),
        finalizers: z.array(text).optional().meta({ description: "Finalizers of the Secret. Operator engine only." }),
      })
      .optional()
      .meta({ description: "The Secret's labels and annotations, as templates." }),
    mergePolicy: z
      .enum(["Replace", "Merge"])
      .optional()
      .meta({ description: '"Merge" keeps the fetched keys beside the templated ones.', default: '"Replace"' }),
    data: dictionary(secretKey, z.string())
      .optional()
      .meta({ description: "Each key of the Secret, and the Go template that fills it." }),
    templateFrom: z
      .array(templateFrom)
      .optional()
      .meta({ description: "Templates that are kept elsewhere, or that choose their keys. `data` wins over them." }),
  })
  .meta({ title: "Template" });

export const target = z
  .strictObject({
    name: objectName.optional().meta({ description: "The Secret's name.", default: "the resource's name" }),
    creationPolicy: z.enum(["Owner", "Orphan", "Merge", "CreateOrMerge", "None"]).optional().meta({
      description:
        '"Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, and "None" nothing.',
      default: '"Owner"',
    }),
    deletionPolicy: z.enum(["Retain", "Merge", "Delete"]).optional().meta({
      description:
        'What a missing remote key means. "Retain" fails and keeps the Secret as it is, "Merge" drops that key, and "Delete" drops it too and deletes the Secret with its last key.',
      default: '"Retain"',
    }),
    template: template.optional().meta({ description: "Builds the Secret from the fetched values with Go templates." }),
    immutable: z
      .boolean()
      .optional()
      .meta({ description: "Makes a Secret that Kubernetes lets no one edit.", default: "false" }),
    manifest: z
      .strictObject({
        apiVersion: text.meta({ description: "The API version of the object to write in place of a Secret." }),
        kind: text.meta({ description: "Its kind." }),
      })
      .optional()
      .meta({ description: "Writes another kind of object in place of a Secret. Operator engine only." }),
  })
  .meta({ title: "Target" });

export const schedule = {
  refreshInterval: duration.optional().meta({
    description: "How often the operator reads the manager. The direct engine reads it on every run.",
    default: '"1h"',
  }),
  refreshPolicy: z.enum(["Periodic", "OnChange", "CreatedOnce"]).optional().meta({
    description: '"CreatedOnce" and "OnChange" keep a Secret from following the manager.',
    default: '"Periodic"',
  }),
  syncWindows: z
    .strictObject({
      kind: z
        .enum(["allow", "deny"])
        .meta({ description: "Whether the controller syncs only within the windows, or only outside them." }),
      windows: z
        .array(
          z
            .strictObject({
              schedule: text.meta({ description: "When the window opens, as a cron expression." }),
              duration: duration.meta({ description: 'How long it stays open, such as "2h".' }),
            })
            .meta({ title: "SyncWindow" }),
        )
        .meta({ description: "The windows of time." }),
    })
    .meta({ title: "SyncWindows" })
    .optional()
    .meta({ description: "The times at which the controller may sync. Operator engine only." }),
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

/** What ESO's webhook refuses of a spec that its CRD accepts. */
export function checkAsWebhook(spec: ExternalSecretSpec, context: z.core.$RefinementCtx): void {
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
}

export const admittedSpec = externalSecretSpec.superRefine(checkAsWebhook);

export const onExisting = z.enum(["fail", "adopt", "merge"]);

export const adoptFrom = text.optional().meta({
  description:
    'Takes over what another owner has claimed: a stack of this project, "project/stack", "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine, "helm RELEASE" takes ESO\'s object from a Helm release that holds nothing else, and deletes the records of that release.',
});

export type GeneratorRef = z.output<typeof generatorRef>;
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
  adoptFrom?: string;
  restart?: Workload[];
  /** Of its generated values. Only a new one generates them again. */
  version?: string;
  generated?: GeneratedSettings;
  /** Set where the namespaces of a fan-out share their generated values: the fan-out's name. */
  sharedAs?: string;
  /** The entries whose remote keys may be absent, each as "data.KEY" or "dataFrom[INDEX]". */
  optional?: string[];
  /** Those that its `generatorRef`s mean, as far as they are declared with it. The others are in the cluster. */
  generators?: DeclaredGenerator[];
  /** Its key in its set, with its namespace where it has several. */
  member?: string;
  /** Its namespace, where a fan-out has chosen that. */
  chosen?: string;
  /** ESO's object must have `metadata.name`, as one that exists does. */
  isNameFixed?: boolean;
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

/** The same with the store of `keepIn`. */
export function storesUsedBy({ spec, generated }: DeclaredSecret): { ref: StoreRef; field: string }[] {
  const ref = generated?.keepIn ? spec.secretStoreRef : undefined;
  return [...storeRefsOf(spec), ...(ref ? [{ ref, field: "secretStoreRef" }] : [])];
}

/** Its stores and generators for people to read, such as "SecretStore/vault". */
export function storeNamesOf({
  spec,
  generators = [],
}: Pick<DeclaredSecret, "spec" | "generators">): string | undefined {
  const stores = storeRefsOf(spec).map(({ ref }) => `${ref.kind ?? "SecretStore"}/${ref.name}`);
  const made = (spec.dataFrom ?? []).flatMap(({ sourceRef: { generatorRef: ref } = {} }) =>
    ref ? (generators.find((one) => one.isInline && one.ref.name === ref.name)?.kind ?? `${ref.kind}/${ref.name}`) : [],
  );
  return [...new Set([...stores, ...made])].join(",") || undefined;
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

/** Each entry of `dataFrom` that names a generator. ESO runs none for `data`. */
export const generatorUses = ({ dataFrom = [] }: ExternalSecretSpec): { index: number; ref: GeneratorRef }[] =>
  dataFrom.flatMap(({ sourceRef }, index) => (sourceRef?.generatorRef ? [{ index, ref: sourceRef.generatorRef }] : []));

/** Whether ESO reads the sources again at each interval. */
export const isPeriodic = (spec: ExternalSecretSpec): boolean => !syncsOnce(spec) && spec.refreshPolicy !== "OnChange";

/** The same, where the declaration says so itself. */
export const asksForRefreshes = (spec: ExternalSecretSpec): boolean =>
  (spec.refreshInterval ?? spec.refreshPolicy) !== undefined && isPeriodic(spec);
