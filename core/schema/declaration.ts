// What a program declares for one Secret, and how it becomes ESO's spec.

import * as z from "zod";
import { invalid } from "./errors.js";
import {
  admittedSpec,
  adoptFrom,
  type DeclaredSecret,
  dataEntry,
  dataFromFields,
  onExisting,
  optionalField,
  remoteRef,
  type StoreRef,
  schedule,
  secretType,
  storeRef,
  type Template,
  target,
  template,
} from "./external-secret.js";
import { formatFields, goLiteral, type Layout, layoutOf, type Remote, remote, verbatim } from "./formats.js";
import { expandIbm, ibmForm } from "./ibm.js";
import { parse } from "./parse.js";
import {
  annotations,
  atMostOne,
  defined,
  dictionary,
  labels,
  namespaceName,
  objectName,
  secretKey,
  text,
} from "./shapes.js";
import { workloads } from "./workloads.js";

/** What a SecretSet can set for all its members at once. */
export const sharedFields = {
  labels: labels
    .optional()
    .meta({ description: "Labels of the Secret. Plain text; for templates use `template.metadata`." }),
  annotations: annotations
    .optional()
    .meta({ description: "Annotations of the Secret. Plain text; for templates use `template.metadata`." }),
  immutable: z.boolean().optional().meta({
    description: "Makes a Secret that no one can edit, so that new content means deleting and creating it.",
    default: "false",
  }),
  onExisting: onExisting.optional().meta({
    description:
      'What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge" (write our keys, leave the others).',
    default: '"fail"',
  }),
  adoptFrom,
  keepOnDestroy: z
    .boolean()
    .optional()
    .meta({ description: "Leaves the Secret in the cluster when its declaration goes.", default: "false" }),
  reload: z
    .boolean()
    .optional()
    .meta({ description: "Has Reloader roll the workloads that use the Secret when it changes.", default: "false" }),
  forceSync: z
    .string()
    .optional()
    .meta({ description: "Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says." }),
  creationPolicy: target.shape.creationPolicy.meta({
    description:
      '"Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, "None" nothing.',
    default: '"Owner"',
  }),
  deletionPolicy: target.shape.deletionPolicy.meta({
    description:
      'When a remote key is gone: "Retain" fails and keeps the Secret, "Merge" drops the key, "Delete" also deletes the Secret with its last key.',
    default: '"Retain"',
  }),
  ...schedule,
};

const optionalEntry = dataEntry.extend(optionalField).meta({ title: "DataEntry" });

export const contentFields = {
  name: objectName.optional().meta({
    description: "The Secret's name. Changing it makes the new Secret, then deletes the old.",
    default: "the resource's name",
  }),
  data: z
    .union([dictionary(secretKey, remote), z.array(optionalEntry)])
    .optional()
    .meta({
      description: "Each key of the Secret, and the remote key that fills it; or ESO's list of entries.",
      example: '{ password: { key: "apps/db", property: "password" } }',
    }),
  dataFrom: z
    .array(
      z
        .strictObject({
          ...dataFromFields,
          extract: z
            .union([text.transform((key) => ({ key })), remoteRef])
            .optional()
            .meta({ description: "Takes every field of one JSON value." }),
          store: storeRef.optional().meta({ description: "Reads this entry from another store." }),
          ...optionalField,
        })
        .meta({ title: "DataFromEntry" }),
    )
    .optional()
    .meta({
      description: "Sources that give many keys each. A later one wins, and `data` wins over all.",
      example: '[{ extract: "apps/db" }]',
    }),
  type: secretType
    .optional()
    .meta({ description: "The Secret's type. It cannot change once the Secret exists.", default: '"Opaque"' }),
  template: template.optional().meta({ description: "Builds the Secret from the fetched values with Go templates." }),
  target: target
    .optional()
    .meta({ description: "ESO's full form of `name`, `template`, `immutable` and the policies." }),
  ...formatFields,
  ibm: ibmForm.optional().meta({
    description: "Builds one of the usual Secrets from a secret of IBM Cloud Secrets Manager, by that secret's type.",
  }),
  restart: workloads.optional().meta({
    description: "The workloads to restart when the content changes, and only then.",
    example: '[{ kind: "Deployment", name: "api" }]',
  }),
  externalSecretName: objectName
    .optional()
    .meta({ description: "The name of ESO's object, for taking over one that exists.", default: "the Secret's name" }),
  ...sharedFields,
};

export const oneFormat = atMostOne(...Object.keys(formatFields), "ibm");

export const secretDeclaration = z
  .strictObject({
    namespace: namespaceName
      .optional()
      .meta({ description: "The Secret's namespace.", default: "the namespace of a SecretStore" }),
    ...contentFields,
  })
  .check(oneFormat);

export type SecretDeclaration = z.output<typeof secretDeclaration>;

export interface DeclarationContext {
  resource: string;
  defaultName: string;
  store: StoreRef | undefined;
  storeNamespace?: string;
}

/** Reloader follows "match" for workloads that carry "search"; "auto" is the mark that other tools set. */
export const RELOAD = { "reloader.stakater.com/auto": "true", "reloader.stakater.com/match": "true" };

function either<T>(
  field: string,
  short: T | undefined,
  full: T | undefined,
  fullField = `target.${field}`,
): T | undefined {
  if (short !== undefined && full !== undefined && short !== full) {
    throw invalid(`it is also set by ${fullField}`, "Keep one of the two", field);
  }
  return short ?? full;
}

function entriesOf(remotes: Iterable<[string, Remote]>): z.output<typeof optionalEntry>[] {
  return [...remotes].map(([secretKey, { store, optional, ...remoteRef }]) =>
    defined({ secretKey, remoteRef, optional, sourceRef: store && { storeRef: store } }),
  );
}

function withText(
  plain: Record<string, string>,
  templated?: Record<string, string>,
): Record<string, string> | undefined {
  const all = {
    ...Object.fromEntries(Object.entries(plain).map(([key, value]) => [key, verbatim(value)])),
    ...templated,
  };
  return Object.keys(all).length > 0 ? all : undefined;
}

function templateOf(form: SecretDeclaration, layout: Layout | undefined, dataKeys: string[]): Template | undefined {
  const given = either("template", form.template, form.target?.template) ?? {};
  const type = either("type", either("type", form.type, given.type, "template.type"), layout?.type, "the format");
  let data = given.data;
  if (layout) {
    if (given.mergePolicy === "Merge" || (form.dataFrom?.length && !given.data)) {
      throw invalid("fetched keys cannot be passed through beside a format", "List the extra keys in data", "dataFrom");
    }
    const passed = dataKeys.map((key) => [key, `{{ index . ${goLiteral(key)} }}`]);
    data = { ...layout.templates, ...(given.data ?? Object.fromEntries(passed)) };
  }
  const metadata = defined({
    ...given.metadata,
    labels: withText(form.labels ?? {}, given.metadata?.labels),
    annotations: withText({ ...(form.reload && RELOAD), ...form.annotations }, given.metadata?.annotations),
  });
  const whole = defined({ ...given, type, data, metadata: Object.keys(metadata).length > 0 ? metadata : undefined });
  return Object.keys(whole).length > 0 ? whole : undefined;
}

export function toDeclaredSecret(given: SecretDeclaration, context: DeclarationContext): DeclaredSecret {
  const fromIbm = given.ibm && expandIbm(given.ibm);
  const form = fromIbm?.extract
    ? { ...given, dataFrom: [{ extract: fromIbm.extract }, ...(given.dataFrom ?? [])] }
    : given;
  const namespace = form.namespace ?? context.storeNamespace;
  if (namespace === undefined)
    throw invalid(
      `it is required ${context.store ? "with a ClusterSecretStore" : "without a store"}`,
      "Set it",
      "namespace",
    );
  const name = either("name", form.name, form.target?.name) ?? parse(objectName, context.defaultName, ["name"]);

  const layout = fromIbm?.layout ?? layoutOf(form);
  const own = Array.isArray(form.data) ? form.data : entriesOf(Object.entries(form.data ?? {}));
  const data = [...own, ...entriesOf(layout?.inputs.remotes ?? [])];
  if (data.slice(own.length).some(({ optional }) => optional))
    throw invalid("a part of a registry, tls or basicAuth Secret cannot be left out", "Remove it", "optional");
  const optional = [
    ...own.flatMap(({ optional, secretKey }) => (optional ? `data.${secretKey}` : [])),
    ...(form.dataFrom ?? []).flatMap(({ optional }, index) => (optional ? `dataFrom[${index}]` : [])),
  ];
  if (layout && optional.length > 0 && !(form.template ?? form.target?.template)?.data)
    throw invalid("a key beside a format cannot be left out", "Merge it in with a declaration of its own", optional[0]);
  const dataKeys = own.map((entry) => entry.secretKey);
  const creationPolicy = either("creationPolicy", form.creationPolicy, form.target?.creationPolicy);
  if (form.onExisting === "merge" && (creationPolicy === "Owner" || creationPolicy === "Orphan")) {
    throw invalid(
      `"${creationPolicy}" takes the whole Secret, and onExisting is "merge"`,
      "Remove it",
      "creationPolicy",
    );
  }
  const deletionPolicy = either("deletionPolicy", form.deletionPolicy, form.target?.deletionPolicy);
  if (form.onExisting === "merge" && deletionPolicy === "Delete") {
    throw invalid("only the owner of a Secret may delete it", 'Use "Retain" or "Merge"', "deletionPolicy");
  }
  if (
    !context.store &&
    [...data, ...(form.dataFrom ?? [])].some((entry) => !entry.sourceRef && !("store" in entry && entry.store))
  )
    throw invalid("it is required to read from a manager", "Pass a SecretStore or a ClusterSecretStore", "store");
  const spec = defined({
    secretStoreRef: context.store,
    refreshInterval: form.refreshInterval,
    refreshPolicy: form.refreshPolicy,
    syncWindows: form.syncWindows,
    target: defined({
      ...form.target,
      name,
      creationPolicy,
      deletionPolicy,
      immutable: either("immutable", form.immutable, form.target?.immutable),
      template: templateOf(form, layout, dataKeys),
    }),
    data: data.length > 0 ? data.map(({ optional: _, ...entry }) => entry) : undefined,
    dataFrom: form.dataFrom?.map(({ store, optional: _, ...entry }) =>
      store ? { ...entry, sourceRef: { storeRef: store } } : entry,
    ),
  });
  return {
    resource: context.resource,
    metadata: { name: form.externalSecretName ?? name, namespace },
    isNameFixed: form.externalSecretName !== undefined,
    adoptFrom: form.adoptFrom,
    restart: form.restart,
    spec: parse(admittedSpec, spec),
    onExisting: form.onExisting ?? "fail",
    keepOnDestroy: form.keepOnDestroy ?? false,
    forceSync: form.forceSync,
    optional: optional.length > 0 ? optional : undefined,
  };
}
