// The provider's surface: its own block, its resources, its data sources and its ephemeral resource.
// All that this file exports must be plain data: the packer computes it ahead, and embeds it as JSON.

import type * as z from "zod";
import { profileSettings } from "../../../core/backends/ibm/profile-schema.js";
import { provider as managers } from "../../../core/backends/stores.js";
import { vaultRoleSettings } from "../../../core/backends/vault/role-schema.js";
import { fanOutSettings, secretSettings, setSettings } from "../../../core/forms/secrets.js";
import { clusterSecretStoreSettings, secretStoreSettings } from "../../../core/forms/stores.js";
import { clusterPushDeclaration, pushDeclaration } from "../../../core/schema/push-secret.js";
import { attributesOf } from "./from-zod.js";
import {
  chartSettings,
  credentialsSettings,
  installationSettings,
  namespaceSettings,
  wholeTenantSettings,
} from "./platform.js";
import { providerSettings } from "./settings.js";
import {
  type Attribute,
  computed,
  dynamic,
  innermost,
  listOfShape,
  mapOfShape,
  type ObjectShape,
  objectOf,
  STRING,
} from "./shape.js";

export interface Block {
  description: string;
  shape: ObjectShape;
}

type Attributes = ObjectShape["attributes"];

function block(description: string, attributes: Attributes): Block {
  const hasObject = ({ shape, isComputed, isBlock }: Attribute): boolean =>
    innermost(shape).is === "object" && !isComputed && !isBlock;
  const entries = Object.entries(attributes).map(([name, one]) => [
    name,
    hasObject(one) ? { ...one, shape: dynamic(one.shape) } : one,
  ]);
  return { description, shape: objectOf(Object.fromEntries(entries)) };
}

const timeout = (step: string): Attribute => ({
  shape: STRING,
  description: `How long its ${step} may take, such as "10m".`,
});
const timeouts: Attribute = {
  shape: objectOf({ create: timeout("create"), update: timeout("update"), delete: timeout("delete") }),
  description: "A block that bounds each step. On the operator engine it is also how long to wait for ESO.",
  isBlock: true,
};
const resource = (description: string, attributes: Attributes): Block =>
  block(description, { ...attributes, timeouts });

const writeOnly = (description: string, field?: string): Attribute => ({
  field,
  shape: mapOfShape(STRING),
  description,
  isSensitive: true,
  isWriteOnly: true,
});
const omit = (attributes: Attributes, ...names: string[]): Attributes =>
  Object.fromEntries(Object.entries(attributes).filter(([name]) => !names.includes(name)));

/** Terraform tells a provider no resource's name, so `name` has no default. */
const named = (description: string): Attributes => ({
  name: { field: "name", shape: STRING, description, isRequired: true },
});
const storeOf = (description: string, isRequired = false): Attributes => ({
  store: { field: "store", shape: { is: "store" }, description, isRequired },
});
const READS = storeOf("The `ref` of the store to read from. Leave it out where all values are generated.");
const ID = { id: computed(STRING, "The id to import it by.") };

const storeAttributes = (schema: z.ZodType): Attributes => ({
  ...omit(attributesOf(schema), "provider"),
  ...named("The store's name in the cluster."),
  ...attributesOf(managers),
  credentials: writeOnly(
    "Credentials by name, for this store's `credential`. They may be ephemeral, and work only on the operator engine, which keeps them in a Secret.",
  ),
});

/** The attributes of a store that name a manager. */
export const MANAGERS = Object.values(attributesOf(managers)).map(({ field }) => field);

const REF = {
  ref: {
    ...computed(
      STRING,
      "What a Secret or a push takes as its `store`. It holds the store's settings, and no credential.",
    ),
    isSensitive: true,
  },
};
const SECRET_NAME = {
  secret_name: computed(STRING, "The Secret's name. Whatever uses this waits until the Secret is synced."),
};
const GENERATIONS = {
  generations: computed(
    STRING,
    "Counts the applies that generated a value for it. It is unknown in a plan that generates one.",
  ),
};
const STATUS = {
  ...SECRET_NAME,
  keys: computed(listOfShape(STRING), "The names of the keys that it writes, sorted."),
  revision: computed(STRING, "Changes when the content does. Put it in a pod annotation to roll a Deployment."),
  ...GENERATIONS,
  restarts: computed(
    STRING,
    "Counts the applies that restarted the workloads of `restart`. It is unknown in a plan that may.",
  ),
};
/** Terraform calls a resource only if some attribute changes, and a new credential or pushed value changes none. */
const COUNTED = { revision: computed(STRING, "Counts the applies that had something to do for it.") };
const DRIFT = {
  drift: computed(
    STRING,
    "What the last refresh found changed in the cluster or the manager, and what an apply will do about it. It holds no value.",
  ),
};

const secret: Attributes = {
  ...READS,
  ...attributesOf(secretSettings),
  ...named("The Secret's name. Changing it makes the new Secret. The old one is deleted once no workload uses it."),
  values: writeOnly(
    "Values of the configuration, by key. They may be ephemeral, and each plan compares them with the Secret. They stand beside the keys of `data_from`, and templates see them.",
    "values",
  ),
};

const fanOut: Attributes = {
  ...READS,
  ...attributesOf(fanOutSettings),
  ...named("The Secret's name in each namespace."),
};
const pushAttributes = (schema: z.ZodType): Attributes => ({
  ...storeOf("The `ref` of the store to write to.", true),
  other_stores: {
    field: "otherStores",
    shape: listOfShape({ is: "store" }),
    description: "The `ref` of each further store to write to.",
  },
  ...attributesOf(schema),
  ...named("The name of ESO's object."),
  secret: {
    field: "secret",
    shape: STRING,
    description: "The name of the Secret to push. Give its `secret_name`, so that it is synced first.",
  },
});
const push: Attributes = {
  ...pushAttributes(pushDeclaration),
  values: writeOnly(
    "Values to push, in place of a Secret. They may be ephemeral, and each plan compares them with the manager.",
    "values",
  ),
};

const credentials = attributesOf(credentialsSettings);
/** A delete gets no write-only attribute, and does get the provider's configuration. */
const managedWith = (what: string, fallback: string): Attributes => ({
  credential: {
    field: "credential",
    shape: STRING,
    description: `The entry of the provider's \`credentials\` with the ${what} that manages it. Default: ${fallback}.`,
  },
});
const release = (description: string): Attribute =>
  computed(
    objectOf({
      repository: computed(STRING, "Null where `chart` is a path or an OCI reference."),
      chart: computed(STRING, "The chart."),
      version: computed(STRING, "Its version."),
      values: computed(STRING, "Its values, as JSON."),
    }),
    description,
  );

export const RESOURCES = {
  externalsecrets_store: resource("A secret manager and a way to log in to it, for one namespace.", {
    ...storeAttributes(secretStoreSettings),
    for_tenant: {
      field: "forTenant",
      shape: { is: "bool" },
      description: "Refuses a login that is the engine's own, which every tenant would share.",
    },
    ...ID,
    ...REF,
    ...COUNTED,
    ...DRIFT,
  }),
  externalsecrets_cluster_store: resource(
    "A secret manager and a way to log in to it, for every namespace that its conditions admit.",
    {
      ...storeAttributes(clusterSecretStoreSettings),
      ...ID,
      ...REF,
      ...COUNTED,
      ...DRIFT,
    },
  ),
  externalsecrets_secret: resource(
    "One Kubernetes Secret whose values come from a secret manager, or from a generator.",
    {
      ...secret,
      namespace: { ...(secret.namespace as Attribute), isComputed: true },
      ...ID,
      ...STATUS,
      ...DRIFT,
    },
  ),
  externalsecrets_secret_set: resource("Many Secrets, synced together and much faster than one by one.", {
    ...READS,
    ...attributesOf(setSettings),
    ...ID,
    synced: computed(mapOfShape(objectOf(STATUS)), 'Every Secret, by "namespace/name".'),
    ...DRIFT,
  }),
  externalsecrets_cluster_secret: resource("One Secret in every namespace that has a label, or is in a list.", {
    ...fanOut,
    ...ID,
    ...SECRET_NAME,
    chosen_namespaces: computed(listOfShape(STRING), "The namespaces that the last apply chose, sorted."),
    revision: computed(STRING, "Changes when the content does, in any namespace that had the Secret."),
    ...GENERATIONS,
    ...DRIFT,
  }),
  externalsecrets_push: resource("Writes a Secret's keys, or values of the configuration, into a secret manager.", {
    ...push,
    ...ID,
    ...COUNTED,
    ...DRIFT,
  }),
  externalsecrets_cluster_push: resource("Writes a Secret of each chosen namespace into a secret manager.", {
    ...pushAttributes(clusterPushDeclaration),
    ...ID,
    ...COUNTED,
    ...DRIFT,
  }),
  externalsecrets_credentials: resource(
    "A Secret that holds values of the configuration, for a store to log in with.",
    {
      ...credentials,
      values: { ...(credentials.values as Attribute), isSensitive: true, isWriteOnly: true },
      ...SECRET_NAME,
      ...COUNTED,
      ...DRIFT,
    },
  ),
  externalsecrets_namespace: resource(
    "A namespace that is created if it is missing, and never deleted, as it may hold Secrets.",
    {
      ...attributesOf(namespaceSettings),
      ...COUNTED,
    },
  ),
  externalsecrets_tenant: resource(
    "A team's namespace, service account, rights and admission policy. The module `tenant` adds its store and its Secrets.",
    {
      ...attributesOf(wholeTenantSettings),
      shared_stores: {
        field: "sharedStores",
        shape: listOfShape({ is: "store" }),
        description:
          "The `ref` of each cluster store that the tenant may read from. The namespace is given the labels that they ask for.",
      },
      ...COUNTED,
    },
  ),
  externalsecrets_vault_role: resource(
    "A role and a policy in Vault, which let one service account read some folders of a KV engine.",
    {
      ...attributesOf(vaultRoleSettings),
      ...named("The name of the role and of its policy."),
      ...managedWith("token", "$VAULT_TOKEN, if $VAULT_ADDR is `server`"),
      ...COUNTED,
      ...DRIFT,
    },
  ),
  externalsecrets_ibm_trusted_profile: resource(
    "A trusted profile in IBM Cloud, which lets one service account read Secrets Manager with no key.",
    {
      ...attributesOf(profileSettings),
      ...named("The profile's name in the account."),
      ...managedWith("API key", "$IBMCLOUD_API_KEY or $IC_API_KEY"),
      profile_id: computed(STRING, "The id of the trusted profile."),
      ...COUNTED,
      ...DRIFT,
    },
  ),
};
export type ResourceType = keyof typeof RESOURCES;

/** What the data source for GitOps takes, by the resource that has the same attributes. */
export const RENDERED = {
  stores: "externalsecrets_store",
  cluster_stores: "externalsecrets_cluster_store",
  secrets: "externalsecrets_secret",
  cluster_secrets: "externalsecrets_cluster_secret",
  pushes: "externalsecrets_push",
  cluster_pushes: "externalsecrets_cluster_push",
} as const;

function renderedOf(type: ResourceType): Attribute {
  const inputs = Object.entries(RESOURCES[type].shape.attributes).flatMap(([name, one]): [string, Attribute][] =>
    one.field && !one.isWriteOnly
      ? [[name, { ...one, isComputed: false, isRequired: one.isRequired && name !== "name" }]]
      : [],
  );
  const description = `Each takes the attributes of \`${type}\`, and is named by its key unless it has \`name\`. \`store\` may be a key of \`stores\` or \`cluster_stores\`.`;
  return { shape: mapOfShape(objectOf(Object.fromEntries(inputs))), description };
}

export const DATA_SOURCES = {
  externalsecrets_store: block(
    "A store that another workspace or tool keeps in the cluster. It is never written or deleted from here.",
    {
      ...named("The store's name in the cluster."),
      namespace: {
        field: "namespace",
        shape: STRING,
        description: "The namespace of a SecretStore. Leave it out for a ClusterSecretStore.",
      },
      ...REF,
    },
  ),
  externalsecrets_charts: block(
    "The Helm charts of ESO and Reloader with their values, for the module `operator`. It touches no cluster.",
    {
      ...attributesOf(chartSettings),
      eso_release: release("For the `helm_release` of ESO."),
      reloader_release: release("For the `helm_release` of Reloader."),
      namespace_labels: computed(mapOfShape(STRING), "The labels that ESO's namespace needs."),
    },
  ),
  externalsecrets_installation: block(
    "Fails if another release of ESO runs in the cluster, whose objects this one would take. The module `operator` uses it.",
    attributesOf(installationSettings),
  ),
  externalsecrets_manifests: block("ESO's manifests for a GitOps controller. It touches no cluster.", {
    ...Object.fromEntries(Object.entries(RENDERED).map(([name, type]) => [name, renderedOf(type)])),
    files: computed(
      mapOfShape(STRING),
      "Each file's text by its path, with a kustomization.yaml for each folder and for the root.",
    ),
  }),
};

const OF_WRITES = [
  "name",
  "generate",
  "write_once",
  "restart",
  "immutable",
  "on_existing",
  "adopt_from",
  "keep_on_destroy",
  "reload",
  "force_sync",
  "creation_policy",
  "target",
  "external_secret_name",
  "refresh_interval",
  "refresh_policy",
  "sync_windows",
  "labels",
  "annotations",
];
const sensitive = (description: string): Attribute => ({
  ...computed(mapOfShape(STRING), description),
  isSensitive: true,
});

export const EPHEMERAL_RESOURCES = {
  externalsecrets_secret: block(
    "The content that a Secret would have, for another provider's write-only arguments. It writes nothing.",
    {
      ...omit(secret, ...OF_WRITES),
      ...storeOf("The `ref` of the store to read from.", true),
      values: sensitive("The values that are text, by key."),
      values_base64: sensitive("Every value in base64, by key."),
    },
  ),
};

export const PROVIDER = block(
  "Syncs credentials from a secret manager into Kubernetes Secrets, with no value in state.",
  {
    ...attributesOf(providerSettings),
    credentials: {
      field: "credentials",
      shape: mapOfShape(STRING),
      description:
        "Credentials by name, which a store names with `credential`. They may be ephemeral, and reach no state.",
      isSensitive: true,
    },
  },
);
