// Generated from the zod schemas by `npm run generate`. Edit those.
import type * as pulumi from "@pulumi/pulumi";
import type { Store } from "../declarations/store.js";
import type { LabelSelector } from "./engines.js";
import type { Generate } from "./generators.js";

export interface ExternalSecretSettings {
  /**
   * The Secret's namespace.
   * @default the namespace of a SecretStore
   */
  namespace?: pulumi.Input<string | undefined>;
  /**
   * The Secret's name. Changing it makes the new Secret, then deletes the old.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * Each key of the Secret, and the remote key that fills it; or ESO's list of entries.
   * @example { password: { key: "apps/db", property: "password" } }
   */
  data?: pulumi.Input<Record<string, pulumi.Input<string | Remote>> | pulumi.Input<DataEntry>[] | undefined>;
  /**
   * Sources that give many keys each. A later one wins, and `data` wins over all.
   * @example [{ extract: "apps/db" }]
   */
  dataFrom?: pulumi.Input<pulumi.Input<DataFromEntry>[] | undefined>;
  /**
   * The Secret's type. It cannot change once the Secret exists.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** Builds the Secret from the fetched values with Go templates. */
  template?: pulumi.Input<Template | undefined>;
  /** ESO's full form of `name`, `template`, `immutable` and the policies. */
  target?: pulumi.Input<Target | undefined>;
  /** Makes an image pull secret for one registry or several. */
  registry?: pulumi.Input<RegistryLogin | pulumi.Input<RegistryLogin>[] | undefined>;
  /** Makes a TLS secret, from PEM parts or from a PKCS#12 archive. */
  tls?: pulumi.Input<TlsSecret | undefined>;
  /** Makes a `kubernetes.io/basic-auth` secret. */
  basicAuth?: pulumi.Input<BasicAuthSecret | undefined>;
  /** Builds one of the usual Secrets from a secret of IBM Cloud Secrets Manager, by that secret's type. */
  ibm?: pulumi.Input<IbmSecret | undefined>;
  /**
   * The workloads to restart when the content changes, and only then.
   * @example [{ kind: "Deployment", name: "api" }]
   */
  restart?: pulumi.Input<pulumi.Input<RestartedWorkload>[] | undefined>;
  /**
   * The name of ESO's object, for taking over one that exists.
   * @default the Secret's name
   */
  externalSecretName?: pulumi.Input<string | undefined>;
  /** Labels of the Secret. Plain text; for templates use `template.metadata`. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the Secret. Plain text; for templates use `template.metadata`. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Makes a Secret that no one can edit, so that new content means deleting and creating it.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /**
   * What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge"
   * (write our keys, leave the others).
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: pulumi.Input<string | undefined>;
  /**
   * Leaves the Secret in the cluster when its declaration goes.
   * @default false
   */
  keepOnDestroy?: pulumi.Input<boolean | undefined>;
  /**
   * Has Reloader roll the workloads that use the Secret when it changes.
   * @default false
   */
  reload?: pulumi.Input<boolean | undefined>;
  /** Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says. */
  forceSync?: pulumi.Input<string | undefined>;
  /**
   * "Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, "None" nothing.
   * @default "Owner"
   */
  creationPolicy?: pulumi.Input<"Owner" | "Orphan" | "Merge" | "CreateOrMerge" | "None" | undefined>;
  /**
   * When a remote key is gone: "Retain" fails and keeps the Secret, "Merge" drops the key, "Delete" also deletes
   * the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy?: pulumi.Input<"Retain" | "Merge" | "Delete" | undefined>;
  /**
   * How often the operator reads the manager. The direct engine reads it on every run.
   * @default "1h"
   */
  refreshInterval?: pulumi.Input<string | undefined>;
  /**
   * "CreatedOnce" and "OnChange" keep a Secret from following the manager.
   * @default "Periodic"
   */
  refreshPolicy?: pulumi.Input<"Periodic" | "OnChange" | "CreatedOnce" | undefined>;
  /** The times at which the controller may sync. Operator engine only. */
  syncWindows?: pulumi.Input<SyncWindows | undefined>;
  /**
   * Generates the values, in place of reading them. A password is generated once, and a token before it expires.
   * @example { password: { length: 32 }, version: 1 }
   */
  generate?: pulumi.Input<Generate | undefined>;
  /** Values of the program itself, by key. They stand beside the keys of `dataFrom`, and templates see them. */
  values?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Keeps each of `values` as it was first written, like a generated value, until `generate.version` is raised.
   * @default false
   */
  writeOnce?: pulumi.Input<boolean | undefined>;
}

export interface Remote {
  /** The secret's name or path in the manager. */
  key: pulumi.Input<string>;
  /** One field of a JSON value, as a gjson path. */
  property?: pulumi.Input<string | undefined>;
  /**
   * The version to read.
   * @default the current version
   */
  version?: pulumi.Input<string | undefined>;
  /**
   * "Fetch" reads the secret's metadata instead of its value.
   * @default "None"
   */
  metadataPolicy?: pulumi.Input<"None" | "Fetch" | undefined>;
  /**
   * How characters that a Secret's key cannot hold are replaced.
   * @default "Default"
   */
  conversionStrategy?: pulumi.Input<"Default" | "Unicode" | undefined>;
  /**
   * How the fetched value is decoded.
   * @default "None"
   */
  decodingStrategy?: pulumi.Input<"None" | "Base64" | "Base64URL" | "Auto" | undefined>;
  /**
   * "Fail" refuses a value that holds a NUL byte.
   * @default "Ignore"
   */
  nullBytePolicy?: pulumi.Input<"Ignore" | "Fail" | undefined>;
  /** Reads this entry from another store. */
  store?: pulumi.Input<Store | undefined>;
  /**
   * Leaves this entry's keys out while the manager says that the remote key does not exist. For `data` and
   * `dataFrom`, on the direct engine.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
}

export interface DataEntry {
  /** The key of the Secret. */
  secretKey: pulumi.Input<string>;
  /** Where its value is read. */
  remoteRef: pulumi.Input<RemoteRef>;
  /** Takes this entry from another store, or from a generator. */
  sourceRef?: pulumi.Input<SourceRef | undefined>;
  /**
   * Leaves this entry's keys out while the manager says that the remote key does not exist. For `data` and
   * `dataFrom`, on the direct engine.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
}

export interface RemoteRef {
  /** The secret's name or path in the manager. */
  key: pulumi.Input<string>;
  /** One field of a JSON value, as a gjson path. */
  property?: pulumi.Input<string | undefined>;
  /**
   * The version to read.
   * @default the current version
   */
  version?: pulumi.Input<string | undefined>;
  /**
   * "Fetch" reads the secret's metadata instead of its value.
   * @default "None"
   */
  metadataPolicy?: pulumi.Input<"None" | "Fetch" | undefined>;
  /**
   * How characters that a Secret's key cannot hold are replaced.
   * @default "Default"
   */
  conversionStrategy?: pulumi.Input<"Default" | "Unicode" | undefined>;
  /**
   * How the fetched value is decoded.
   * @default "None"
   */
  decodingStrategy?: pulumi.Input<"None" | "Base64" | "Base64URL" | "Auto" | undefined>;
  /**
   * "Fail" refuses a value that holds a NUL byte.
   * @default "Ignore"
   */
  nullBytePolicy?: pulumi.Input<"Ignore" | "Fail" | undefined>;
}

export interface SourceRef {
  /** The store to read from. */
  storeRef?: pulumi.Input<Store | StoreRef | undefined>;
  /** A generator in the cluster, which makes the values. */
  generatorRef?: pulumi.Input<GeneratorRef | undefined>;
}

export interface StoreRef {
  /** The store's name in the cluster. */
  name: pulumi.Input<string>;
  /**
   * The kind of store.
   * @default "SecretStore"
   */
  kind?: pulumi.Input<"SecretStore" | "ClusterSecretStore" | undefined>;
}

export interface GeneratorRef {
  /**
   * The generator's API version.
   * @default "generators.external-secrets.io/v1alpha1"
   */
  apiVersion?: pulumi.Input<string | undefined>;
  /** The kind of generator, such as "Password" or "ClusterGenerator". */
  kind: pulumi.Input<string>;
  /** The generator's name. */
  name: pulumi.Input<string>;
}

export interface DataFromEntry {
  /** Takes every field of one JSON value. */
  extract?: pulumi.Input<string | RemoteRef | undefined>;
  /** Takes every secret that matches. */
  find?: pulumi.Input<Find | undefined>;
  /** Renames the keys, one step after the other. */
  rewrite?: pulumi.Input<pulumi.Input<Rewrite>[] | undefined>;
  /** Takes this entry from another store, or from a generator. */
  sourceRef?: pulumi.Input<SourceRef | undefined>;
  /** Reads this entry from another store. */
  store?: pulumi.Input<Store | undefined>;
  /**
   * Leaves this entry's keys out while the manager says that the remote key does not exist. For `data` and
   * `dataFrom`, on the direct engine.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
}

export interface Find {
  /** Searches only below this path. */
  path?: pulumi.Input<string | undefined>;
  /** Matches names against an RE2 expression. */
  name?: pulumi.Input<FindName | undefined>;
  /** Matches secrets that carry all of these tags. */
  tags?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * How characters that a Secret's key cannot hold are replaced.
   * @default "Default"
   */
  conversionStrategy?: pulumi.Input<"Default" | "Unicode" | undefined>;
  /**
   * How the fetched value is decoded.
   * @default "None"
   */
  decodingStrategy?: pulumi.Input<"None" | "Base64" | "Base64URL" | "Auto" | undefined>;
  /**
   * "Fail" refuses a value that holds a NUL byte.
   * @default "Ignore"
   */
  nullBytePolicy?: pulumi.Input<"Ignore" | "Fail" | undefined>;
}

export interface FindName {
  /** The expression. It may match anywhere in the name. */
  regexp?: pulumi.Input<string | undefined>;
}

export interface Rewrite {
  /** Replaces each match in a key. `target` takes `${1}` and `${name}`. */
  regexp?: pulumi.Input<RewriteRegexp | undefined>;
  /** Renders a template over `.value`, the old key. */
  transform?: pulumi.Input<RewriteTransform | undefined>;
  /** Merges the JSON objects that the values hold. */
  merge?: pulumi.Input<RewriteMerge | undefined>;
}

export interface RewriteRegexp {
  /** An RE2 expression. */
  source: pulumi.Input<string>;
  /** What replaces each match. */
  target: pulumi.Input<string>;
}

export interface RewriteTransform {
  /** A Go template that gives the new key. */
  template: pulumi.Input<string>;
}

export interface RewriteMerge {
  /** The key that holds the result, with strategy "JSON". */
  into?: pulumi.Input<string | undefined>;
  /** The keys to merge last, in this order, so that they win. */
  priority?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * Whether a key of `priority` that is missing is an error.
   * @default "Strict"
   */
  priorityPolicy?: pulumi.Input<"Strict" | "IgnoreNotFound" | undefined>;
  /**
   * Whether a field that two values have is an error.
   * @default "Error"
   */
  conflictPolicy?: pulumi.Input<"Error" | "Ignore" | undefined>;
  /**
   * "Extract" gives a key for each field, and "JSON" one key with the whole object.
   * @default "Extract"
   */
  strategy?: pulumi.Input<"Extract" | "JSON" | undefined>;
}

export interface Template {
  /**
   * The Secret's type.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** ESO's template engine, of which there is one. */
  engineVersion?: pulumi.Input<"v2" | undefined>;
  /** The Secret's labels and annotations, as templates. */
  metadata?: pulumi.Input<TemplateMetadata | undefined>;
  /**
   * "Merge" keeps the fetched keys beside the templated ones.
   * @default "Replace"
   */
  mergePolicy?: pulumi.Input<"Replace" | "Merge" | undefined>;
  /** Each key of the Secret, and the Go template that fills it. */
  data?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Templates that are kept elsewhere, or that choose their keys. `data` wins over them. */
  templateFrom?: pulumi.Input<pulumi.Input<TemplateFrom>[] | undefined>;
}

export interface TemplateMetadata {
  /** Each label of the Secret, and the Go template that fills it. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Each annotation of the Secret, and the Go template that fills it. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Finalizers of the Secret. Operator engine only. */
  finalizers?: pulumi.Input<pulumi.Input<string>[] | undefined>;
}

export interface TemplateFrom {
  /** A ConfigMap that holds templates. */
  configMap?: pulumi.Input<TemplateRef | undefined>;
  /** A Secret that holds templates. */
  secret?: pulumi.Input<TemplateRef | undefined>;
  /** A template that gives YAML: a mapping of keys to values. */
  literal?: pulumi.Input<string | undefined>;
  /**
   * What the templates fill: "Data", "Labels" or "Annotations".
   * @default "Data"
   */
  target?: pulumi.Input<string | undefined>;
  /**
   * How each value that the templates give is decoded.
   * @default "None"
   */
  valuesDecodingStrategy?: pulumi.Input<"None" | "Base64" | "Base64URL" | "Auto" | undefined>;
}

export interface TemplateRef {
  /** The object's name, in the Secret's namespace. */
  name: pulumi.Input<string>;
  /** The templates to take. */
  items: pulumi.Input<pulumi.Input<TemplateRefItem>[]>;
}

export interface TemplateRefItem {
  /** The key that holds the template. */
  key: pulumi.Input<string>;
  /**
   * "Values" fills the key of the same name. "KeysAndValues" gives YAML: a mapping of keys to values.
   * @default "Values"
   */
  templateAs?: pulumi.Input<"Values" | "KeysAndValues" | undefined>;
}

export interface Target {
  /**
   * The Secret's name.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * "Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, and "None" nothing.
   * @default "Owner"
   */
  creationPolicy?: pulumi.Input<"Owner" | "Orphan" | "Merge" | "CreateOrMerge" | "None" | undefined>;
  /**
   * What a missing remote key means. "Retain" fails and keeps the Secret as it is, "Merge" drops that key, and
   * "Delete" drops it too and deletes the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy?: pulumi.Input<"Retain" | "Merge" | "Delete" | undefined>;
  /** Builds the Secret from the fetched values with Go templates. */
  template?: pulumi.Input<Template | undefined>;
  /**
   * Makes a Secret that Kubernetes lets no one edit.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /** Writes another kind of object in place of a Secret. Operator engine only. */
  manifest?: pulumi.Input<TargetManifest | undefined>;
}

export interface TargetManifest {
  /** The API version of the object to write in place of a Secret. */
  apiVersion: pulumi.Input<string>;
  /** Its kind. */
  kind: pulumi.Input<string>;
}

export interface RegistryLogin {
  /**
   * The registry's host.
   * @example "us.icr.io"
   */
  server: pulumi.Input<string>;
  /** The user's name, or `{ key }` to read it from the manager. */
  username: pulumi.Input<string | Remote>;
  /** Where the password is read. */
  password: pulumi.Input<string | Remote>;
  /** An address to record in the login, or `{ key }` to read it from the manager. */
  email?: pulumi.Input<string | Remote | undefined>;
}

export interface TlsSecret {
  /** PEM, written to `tls.crt`. */
  certificate?: pulumi.Input<string | Remote | undefined>;
  /** Intermediate certificates, appended to `tls.crt` unless it holds them already. */
  chain?: pulumi.Input<string | Remote | undefined>;
  /** PEM, written to `tls.key`. */
  privateKey?: pulumi.Input<string | Remote | undefined>;
  /** An archive's bytes. Set `decodingStrategy: "Base64"` where the manager holds it as text. */
  pkcs12?: pulumi.Input<string | Remote | undefined>;
  /** The archive's password. */
  password?: pulumi.Input<string | Remote | undefined>;
  /** Written to `ca.crt`. */
  ca?: pulumi.Input<string | Remote | undefined>;
}

export interface BasicAuthSecret {
  /** The user's name, or `{ key }` to read it from the manager. */
  username: pulumi.Input<string | Remote>;
  /** Where the password is read. */
  password: pulumi.Input<string | Remote>;
}

export interface IbmSecret {
  /** An image pull secret for one registry or several. */
  registry?: pulumi.Input<IbmRegistry | pulumi.Input<IbmRegistry>[] | undefined>;
  /** An Opaque Secret with the usual keys of the secret's type. */
  opaque?: pulumi.Input<IbmSecretOpaque | undefined>;
  /** A TLS Secret. */
  tls?: pulumi.Input<IbmSecretTls | undefined>;
}

export interface IbmRegistry {
  /** An arbitrary, iam_credentials or username_password secret. */
  key: pulumi.Input<string>;
  /**
   * The registry's host.
   * @default "us.icr.io"
   */
  server?: pulumi.Input<string | undefined>;
  /**
   * The name to log in to the registry with.
   * @default "iamapikey", or the username of a username_password secret
   */
  username?: pulumi.Input<string | undefined>;
  /** An address to record in the login. */
  email?: pulumi.Input<string | undefined>;
}

export interface IbmSecretOpaque {
  /** The secret, as "group/type/name", "type/id" or the id of an arbitrary secret. */
  key: pulumi.Input<string>;
  /** The Secret's key, for a secret that is one value and for a `property`. */
  as?: pulumi.Input<string | undefined>;
  /** One key or path of a kv secret. */
  property?: pulumi.Input<string | undefined>;
  /**
   * Each key of the Secret, and the path of a field of a service_credentials secret.
   * @example { host: "connection.hosts.0.hostname" }
   */
  fields?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
}

export interface IbmSecretTls {
  /** An imported_cert, public_cert or private_cert secret. */
  key: pulumi.Input<string>;
  /**
   * Appends the issuer's certificate, if there is one. Before ESO 2.9, set it to false where there is none.
   * @default true
   */
  intermediate?: pulumi.Input<boolean | undefined>;
}

export interface RestartedWorkload {
  /** The kind of workload. */
  kind: pulumi.Input<"Deployment" | "StatefulSet" | "DaemonSet">;
  /** Its name, in the Secret's namespace. */
  name: pulumi.Input<string>;
}

export interface SyncWindows {
  /** Whether the controller syncs only within the windows, or only outside them. */
  kind: pulumi.Input<"allow" | "deny">;
  /** The windows of time. */
  windows: pulumi.Input<pulumi.Input<SyncWindow>[]>;
}

export interface SyncWindow {
  /** When the window opens, as a cron expression. */
  schedule: pulumi.Input<string>;
  /** How long it stays open, such as "2h". */
  duration: pulumi.Input<string>;
}

export interface SecretSetSettings {
  /** The Secrets by name. Each takes what an ExternalSecret takes, and overrides what the set says. */
  secrets: pulumi.Input<Record<string, pulumi.Input<SecretSetMember>>>;
  /**
   * The namespace to write into.
   * @default the namespace of a SecretStore
   */
  namespace?: pulumi.Input<string | undefined>;
  /** Writes a copy into each of these namespaces. */
  namespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Labels of the Secret. Plain text; for templates use `template.metadata`. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the Secret. Plain text; for templates use `template.metadata`. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Makes a Secret that no one can edit, so that new content means deleting and creating it.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /**
   * What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge"
   * (write our keys, leave the others).
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: pulumi.Input<string | undefined>;
  /**
   * Leaves the Secret in the cluster when its declaration goes.
   * @default false
   */
  keepOnDestroy?: pulumi.Input<boolean | undefined>;
  /**
   * Has Reloader roll the workloads that use the Secret when it changes.
   * @default false
   */
  reload?: pulumi.Input<boolean | undefined>;
  /** Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says. */
  forceSync?: pulumi.Input<string | undefined>;
  /**
   * "Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, "None" nothing.
   * @default "Owner"
   */
  creationPolicy?: pulumi.Input<"Owner" | "Orphan" | "Merge" | "CreateOrMerge" | "None" | undefined>;
  /**
   * When a remote key is gone: "Retain" fails and keeps the Secret, "Merge" drops the key, "Delete" also deletes
   * the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy?: pulumi.Input<"Retain" | "Merge" | "Delete" | undefined>;
  /**
   * How often the operator reads the manager. The direct engine reads it on every run.
   * @default "1h"
   */
  refreshInterval?: pulumi.Input<string | undefined>;
  /**
   * "CreatedOnce" and "OnChange" keep a Secret from following the manager.
   * @default "Periodic"
   */
  refreshPolicy?: pulumi.Input<"Periodic" | "OnChange" | "CreatedOnce" | undefined>;
  /** The times at which the controller may sync. Operator engine only. */
  syncWindows?: pulumi.Input<SyncWindows | undefined>;
}

export interface SecretSetMember {
  /**
   * The namespace to write into.
   * @default the namespace of a SecretStore
   */
  namespace?: pulumi.Input<string | undefined>;
  /** Writes a copy into each of these namespaces. */
  namespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * The Secret's name. Changing it makes the new Secret, then deletes the old.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * Each key of the Secret, and the remote key that fills it; or ESO's list of entries.
   * @example { password: { key: "apps/db", property: "password" } }
   */
  data?: pulumi.Input<Record<string, pulumi.Input<string | Remote>> | pulumi.Input<DataEntry>[] | undefined>;
  /**
   * Sources that give many keys each. A later one wins, and `data` wins over all.
   * @example [{ extract: "apps/db" }]
   */
  dataFrom?: pulumi.Input<pulumi.Input<DataFromEntry>[] | undefined>;
  /**
   * The Secret's type. It cannot change once the Secret exists.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** Builds the Secret from the fetched values with Go templates. */
  template?: pulumi.Input<Template | undefined>;
  /** ESO's full form of `name`, `template`, `immutable` and the policies. */
  target?: pulumi.Input<Target | undefined>;
  /** Makes an image pull secret for one registry or several. */
  registry?: pulumi.Input<RegistryLogin | pulumi.Input<RegistryLogin>[] | undefined>;
  /** Makes a TLS secret, from PEM parts or from a PKCS#12 archive. */
  tls?: pulumi.Input<TlsSecret | undefined>;
  /** Makes a `kubernetes.io/basic-auth` secret. */
  basicAuth?: pulumi.Input<BasicAuthSecret | undefined>;
  /** Builds one of the usual Secrets from a secret of IBM Cloud Secrets Manager, by that secret's type. */
  ibm?: pulumi.Input<IbmSecret | undefined>;
  /**
   * The workloads to restart when the content changes, and only then.
   * @example [{ kind: "Deployment", name: "api" }]
   */
  restart?: pulumi.Input<pulumi.Input<RestartedWorkload>[] | undefined>;
  /**
   * The name of ESO's object, for taking over one that exists.
   * @default the Secret's name
   */
  externalSecretName?: pulumi.Input<string | undefined>;
  /** Labels of the Secret. Plain text; for templates use `template.metadata`. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the Secret. Plain text; for templates use `template.metadata`. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Makes a Secret that no one can edit, so that new content means deleting and creating it.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /**
   * What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge"
   * (write our keys, leave the others).
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: pulumi.Input<string | undefined>;
  /**
   * Leaves the Secret in the cluster when its declaration goes.
   * @default false
   */
  keepOnDestroy?: pulumi.Input<boolean | undefined>;
  /**
   * Has Reloader roll the workloads that use the Secret when it changes.
   * @default false
   */
  reload?: pulumi.Input<boolean | undefined>;
  /** Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says. */
  forceSync?: pulumi.Input<string | undefined>;
  /**
   * "Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, "None" nothing.
   * @default "Owner"
   */
  creationPolicy?: pulumi.Input<"Owner" | "Orphan" | "Merge" | "CreateOrMerge" | "None" | undefined>;
  /**
   * When a remote key is gone: "Retain" fails and keeps the Secret, "Merge" drops the key, "Delete" also deletes
   * the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy?: pulumi.Input<"Retain" | "Merge" | "Delete" | undefined>;
  /**
   * How often the operator reads the manager. The direct engine reads it on every run.
   * @default "1h"
   */
  refreshInterval?: pulumi.Input<string | undefined>;
  /**
   * "CreatedOnce" and "OnChange" keep a Secret from following the manager.
   * @default "Periodic"
   */
  refreshPolicy?: pulumi.Input<"Periodic" | "OnChange" | "CreatedOnce" | undefined>;
  /** The times at which the controller may sync. Operator engine only. */
  syncWindows?: pulumi.Input<SyncWindows | undefined>;
  /** Reads this Secret from another store than the set's. */
  store?: pulumi.Input<Store | undefined>;
  /**
   * Generates the values, in place of reading them. A password is generated once, and a token before it expires.
   * @example { password: { length: 32 }, version: 1 }
   */
  generate?: pulumi.Input<Generate | undefined>;
}

export interface ClusterExternalSecretSettings {
  /**
   * Chooses the namespaces with these labels. `{}` chooses all.
   * @example { matchLabels: { team: "shop" } }
   */
  namespaceSelector?: pulumi.Input<LabelSelector | undefined>;
  /** Chooses the namespaces that match any one of these. */
  namespaceSelectors?: pulumi.Input<pulumi.Input<LabelSelector>[] | undefined>;
  /** Chooses these by name. One that does not exist is passed over. */
  namespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * The name of ESO's object, for taking over one that exists.
   * @default that of each ExternalSecret
   */
  clusterExternalSecretName?: pulumi.Input<string | undefined>;
  /**
   * The Secret's name. Changing it makes the new Secret, then deletes the old.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * Each key of the Secret, and the remote key that fills it; or ESO's list of entries.
   * @example { password: { key: "apps/db", property: "password" } }
   */
  data?: pulumi.Input<Record<string, pulumi.Input<string | Remote>> | pulumi.Input<DataEntry>[] | undefined>;
  /**
   * Sources that give many keys each. A later one wins, and `data` wins over all.
   * @example [{ extract: "apps/db" }]
   */
  dataFrom?: pulumi.Input<pulumi.Input<DataFromEntry>[] | undefined>;
  /**
   * The Secret's type. It cannot change once the Secret exists.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** Builds the Secret from the fetched values with Go templates. */
  template?: pulumi.Input<Template | undefined>;
  /** ESO's full form of `name`, `template`, `immutable` and the policies. */
  target?: pulumi.Input<Target | undefined>;
  /** Makes an image pull secret for one registry or several. */
  registry?: pulumi.Input<RegistryLogin | pulumi.Input<RegistryLogin>[] | undefined>;
  /** Makes a TLS secret, from PEM parts or from a PKCS#12 archive. */
  tls?: pulumi.Input<TlsSecret | undefined>;
  /** Makes a `kubernetes.io/basic-auth` secret. */
  basicAuth?: pulumi.Input<BasicAuthSecret | undefined>;
  /** Builds one of the usual Secrets from a secret of IBM Cloud Secrets Manager, by that secret's type. */
  ibm?: pulumi.Input<IbmSecret | undefined>;
  /**
   * The workloads to restart when the content changes, and only then.
   * @example [{ kind: "Deployment", name: "api" }]
   */
  restart?: pulumi.Input<pulumi.Input<RestartedWorkload>[] | undefined>;
  /**
   * The name of ESO's object, for taking over one that exists.
   * @default the Secret's name
   */
  externalSecretName?: pulumi.Input<string | undefined>;
  /** Labels of the Secret. Plain text; for templates use `template.metadata`. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the Secret. Plain text; for templates use `template.metadata`. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Makes a Secret that no one can edit, so that new content means deleting and creating it.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /**
   * What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge"
   * (write our keys, leave the others).
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: pulumi.Input<string | undefined>;
  /**
   * Leaves the Secret in the cluster when its declaration goes.
   * @default false
   */
  keepOnDestroy?: pulumi.Input<boolean | undefined>;
  /**
   * Has Reloader roll the workloads that use the Secret when it changes.
   * @default false
   */
  reload?: pulumi.Input<boolean | undefined>;
  /** Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says. */
  forceSync?: pulumi.Input<string | undefined>;
  /**
   * "Owner" and "Orphan" write the whole Secret, "Merge" and "CreateOrMerge" only our keys, "None" nothing.
   * @default "Owner"
   */
  creationPolicy?: pulumi.Input<"Owner" | "Orphan" | "Merge" | "CreateOrMerge" | "None" | undefined>;
  /**
   * When a remote key is gone: "Retain" fails and keeps the Secret, "Merge" drops the key, "Delete" also deletes
   * the Secret with its last key.
   * @default "Retain"
   */
  deletionPolicy?: pulumi.Input<"Retain" | "Merge" | "Delete" | undefined>;
  /**
   * How often the operator reads the manager. The direct engine reads it on every run.
   * @default "1h"
   */
  refreshInterval?: pulumi.Input<string | undefined>;
  /**
   * "CreatedOnce" and "OnChange" keep a Secret from following the manager.
   * @default "Periodic"
   */
  refreshPolicy?: pulumi.Input<"Periodic" | "OnChange" | "CreatedOnce" | undefined>;
  /** The times at which the controller may sync. Operator engine only. */
  syncWindows?: pulumi.Input<SyncWindows | undefined>;
  /**
   * Generates the values, in place of reading them. A password is generated once, and a token before it expires.
   * @example { password: { length: 32 }, version: 1 }
   */
  generate?: pulumi.Input<Generate | undefined>;
}
