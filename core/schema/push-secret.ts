// The spec of ESO's PushSecret, and what a program declares for one.
import * as z from "zod";
import { invalid } from "./errors.js";
import { adoptFrom, generatorRef, type StoreRef, storeKind, template } from "./external-secret.js";
import { selectionFields } from "./namespaces.js";
import { parse } from "./parse.js";
import { InlineCredential } from "./references.js";
import {
  atLeastOne,
  atMostOne,
  defined,
  dictionary,
  duration,
  exactlyOne,
  labelSelector,
  namespaceName,
  objectName,
  onFirstUse,
  secretKey,
  stemOf,
  text,
} from "./shapes.js";

export const PUSH_API_VERSION = "external-secrets.io/v1alpha1";
const METADATA_ENVELOPE = { apiVersion: "kubernetes.external-secrets.io/v1alpha1", kind: "PushSecretMetadata" };

const property = z.string().optional().meta({ description: "The one field of it to write. Its other fields stay." });
const metadata = z.record(z.string(), z.unknown()).optional();

const pushEntry = onFirstUse(() =>
  z
    .strictObject({
      match: z
        .strictObject({
          secretKey: z
            .string()
            .optional()
            .meta({ description: "The key to push.", default: "all, as one JSON object" }),
          remoteRef: z
            .strictObject({ remoteKey: text.meta({ description: "The name or path in the manager." }), property })
            .meta({ title: "PushRemoteRef", description: "Where it is written." }),
        })
        .meta({ title: "PushMatch", description: "What goes where." }),
      metadata: metadata.meta({ description: "ESO's PushSecretMetadata, with the manager's own settings in `spec`." }),
      conversionStrategy: z
        .enum(["None", "ReverseUnicode"])
        .optional()
        .meta({ description: '"ReverseUnicode" turns "_U002f_" in a key back into its character.', default: '"None"' }),
    })
    .meta({ title: "PushEntry" }),
);

const selector = onFirstUse(() =>
  z
    .strictObject({
      secret: z
        .strictObject({
          name: objectName.optional().meta({ description: "The Secret's name." }),
          selector: labelSelector.optional().meta({ description: "Secrets by their labels. Operator engine only." }),
        })
        .check(atLeastOne("name", "selector"))
        .optional()
        .meta({ description: "The Secret to push." }),
      generatorRef: generatorRef
        .optional()
        .meta({ description: "Pushes a new value of this generator at each refresh. Operator engine only." }),
    })
    .check(exactlyOne("secret", "generatorRef"))
    .meta({ title: "PushSelector" }),
);

const policies = {
  refreshInterval: duration.optional().meta({
    description: "How often the operator compares. The direct engine does on every run.",
    default: '"1h"',
  }),
  updatePolicy: z
    .enum(["Replace", "IfNotExists"])
    .optional()
    .meta({ description: '"IfNotExists" leaves a remote value as it is.', default: '"Replace"' }),
  deletionPolicy: z.enum(["None", "Delete"]).optional().meta({
    description: '"Delete" removes a remote value when its entry goes, and on `destroy`.',
    default: '"None"',
  }),
  template: template.optional().meta({ description: "Adds keys, made with Go templates, that can be pushed." }),
  dataTo: z
    .array(z.looseObject({}))
    .optional()
    .meta({ description: "Pushes the keys that match a pattern, under ESO's own fields. Operator engine only." }),
};

export const pushSecretSpec = onFirstUse(() =>
  z.strictObject({
    secretStoreRefs: z
      .array(
        z.strictObject({
          name: objectName.optional(),
          kind: storeKind.optional(),
          labelSelector: labelSelector.optional(),
        }),
      )
      .min(1),
    selector,
    data: z.array(pushEntry).optional(),
    ...policies,
  }),
);

export type PushEntry = z.output<typeof pushEntry>;
export type PushSecretSpec = z.output<typeof pushSecretSpec>;

/** One Secret to push: what both engines and the command line take. */
export interface DeclaredPush {
  /** How messages name it. */
  resource: string;
  metadata: { name: string; namespace: string };
  spec: PushSecretSpec;
  /** Values of the program's own, in place of the Secret that the spec names. */
  values?: Record<string, InlineCredential>;
  onExisting: "fail" | "adopt";
  adoptFrom?: string;
  /** Its namespace, where a ClusterPushSecret has chosen that. */
  chosen?: string;
  /** Set in a preview, where the same run will write the Secret first. */
  isSourcePending?: boolean;
}

const target = onFirstUse(() =>
  z
    .strictObject({
      key: text.meta({ description: "The name or path in the manager." }),
      property,
      metadata: metadata.meta({ description: "In place of the PushSecret's `metadata`, for this entry." }),
    })
    .meta({ title: "PushTarget" }),
);

const pushFields = {
  name: objectName.optional().meta({ description: "The name of ESO's object.", default: "the resource's name" }),
  secret: objectName
    .optional()
    .meta({ description: "The Secret to push: the component that declares it, or its name." }),
  selector: selector.optional().meta({ description: "ESO's full form of `secret`." }),
  data: z
    .union([
      dictionary(secretKey, z.union([text.transform((key): z.output<typeof target> => ({ key })), target])),
      z.array(pushEntry),
    ])
    .optional()
    .meta({
      description: "Each key to push, and where it goes; or ESO's list of entries.",
      example: '{ password: { key: "apps/db", property: "password" } }',
    }),
  key: text.optional().meta({
    description:
      "Pushes everything to this one remote key. Each of `values` becomes a property, where the manager has them. A `secret` replaces the whole value.",
  }),
  metadata: metadata.meta({
    description: "The manager's own settings, as in the `spec` of ESO's PushSecretMetadata.",
    example: '{ tags: { team: "shop" } }',
  }),
  onExisting: z.enum(["fail", "adopt"]).optional().meta({
    description: '"adopt" takes over a remote value that someone else wrote, and ESO\'s object of this name.',
    default: '"fail"',
  }),
  adoptFrom,
  ...policies,
};

export const pushDeclaration = onFirstUse(() =>
  z
    .strictObject({
      namespace: namespaceName.optional().meta({
        description: "The namespace that it pushes from.",
        default: "that of `secret`, or of a SecretStore",
      }),
      values: dictionary(
        secretKey,
        z.string().transform((value) => new InlineCredential(value)),
      )
        .optional()
        .meta({
          description: "Values that the program has, such as Outputs. They reach no state and no log of ours.",
          isSecret: true,
        }),
      ...pushFields,
    })
    .check(exactlyOne("secret", "selector", "values"), atLeastOne("data", "key", "dataTo"), atMostOne("data", "key")),
);

export const clusterPushDeclaration = onFirstUse(() =>
  z
    .strictObject({ ...selectionFields, ...pushFields })
    .check(
      atLeastOne(...Object.keys(selectionFields)),
      exactlyOne("secret", "selector"),
      atLeastOne("data", "key", "dataTo"),
      atMostOne("data", "key"),
    ),
);

export interface PushContext {
  resource: string;
  defaultName: string;
  stores: StoreRef[];
  namespace?: string;
  /** The property under which a value of this name goes. Undefined where the manager has none. */
  propertyFor(name: string): string | undefined;
  defaultMetadata?: Record<string, unknown>;
}

type PushForm = z.output<typeof pushDeclaration>;

function entriesOf({ data, key, values, metadata: shared }: PushForm, context: PushContext): PushEntry[] | undefined {
  const entry = (name: string | undefined, to: z.output<typeof target>): PushEntry => {
    const spec = { ...context.defaultMetadata, ...(to.metadata ?? shared) };
    return defined({
      match: defined({ secretKey: name, remoteRef: defined({ remoteKey: to.key, property: to.property }) }),
      metadata: Object.keys(spec).length > 0 ? { ...METADATA_ENVELOPE, spec } : undefined,
    });
  };
  if (Array.isArray(data)) {
    if (shared) throw invalid("ESO's entries each have their own", "Move it into them", "metadata");
    return data;
  }
  if (key === undefined) return data && Object.entries(data).map(([name, to]) => entry(name, to));
  const fields = Object.keys(values ?? {}).map((name) => entry(name, { key, property: context.propertyFor(name) }));
  return fields[0]?.match.remoteRef.property ? fields : [entry(undefined, { key })];
}

/** The Secret in which the operator engine keeps `values`. */
export const valuesSecretNameOf = (name: string): string => `${stemOf(name, 230)}-pushed-values`;

export function toDeclaredPush(form: PushForm, context: PushContext): DeclaredPush {
  const { values, refreshInterval, updatePolicy, deletionPolicy, template, dataTo } = form;
  const namespace = form.namespace ?? context.namespace;
  if (namespace === undefined) throw invalid("it is required with a ClusterSecretStore", "Set it", "namespace");
  if (values && Object.keys(values).length === 0) throw invalid("it is empty", "Fill it in", "values");
  const name = form.name ?? parse(objectName, context.defaultName, ["name"]);
  return {
    resource: context.resource,
    metadata: { name, namespace },
    spec: defined({
      secretStoreRefs: context.stores,
      selector: form.selector ?? { secret: { name: form.secret ?? valuesSecretNameOf(name) } },
      data: entriesOf(form, context),
      refreshInterval,
      updatePolicy,
      deletionPolicy,
      template,
      dataTo,
    }),
    values,
    onExisting: form.onExisting ?? "fail",
    adoptFrom: form.adoptFrom,
  };
}

export const namedStores = ({ secretStoreRefs }: PushSecretSpec): StoreRef[] =>
  secretStoreRefs.flatMap(({ name, kind }) => (name ? [{ name, kind }] : []));

/** A remote key, or one property of it. */
export interface PushedPlace {
  key: string;
  property?: string;
}

export const remotesOf = ({ data = [] }: PushSecretSpec): PushedPlace[] =>
  data.map(({ match: { remoteRef } }) => ({ key: remoteRef.remoteKey, property: remoteRef.property || undefined }));
