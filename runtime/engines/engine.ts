import * as pulumi from "@pulumi/pulumi";
import type { DeclaredNamespace, Identity } from "../../core/engine/seam.js";
import type { DeclarationKind, Declared } from "../../core/forms/declaration.js";
import type { ObjectBody } from "../../core/forms/tenant.js";
import type { DataObject, ObjectRef } from "../../core/kube/objects.js";
import type { UNKNOWN } from "../../core/schema/parse.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import type { Parsed } from "../inputs/unwrap.js";

/** What is known of a Secret once it is in the cluster. */
export interface SyncedSecret {
  /** Resolves once the Secret exists, so whatever uses it waits for it. */
  readonly secretName: pulumi.Output<string>;
  /** The names of the keys that this declaration writes, sorted. */
  readonly keys: pulumi.Output<string[]>;
  /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
  readonly revision: pulumi.Output<string>;
}

/** @internal */
export interface Child<T> {
  parent: pulumi.ComponentResource;
  name: string;
  /** How messages name the parent. */
  label: string;
  /** `form` has the arguments as they were given, which is all there is while one is not known. */
  declared: Promise<Parsed<T> & { form?: { value: unknown; defaultName: string; namespace?: string } }>;
  dependsOn?: Promise<pulumi.Resource[]>;
  /** What tests, policies and `preview --json` see of the declaration. */
  shown?: Promise<unknown>;
}

/** `secretName` is set where it is not the declared one, as Pulumi skipped the change. @internal */
export type SecretOutputs = { keys: string[]; revision: string; secretName?: string };

/** @internal */
export interface Added {
  /** Resolves once Pulumi is done with every Secret. */
  done: pulumi.Output<unknown>;
  /** The child that writes them. A store on the direct engine has none. */
  resource?: pulumi.Resource;
  /** Whether Pulumi left the Secrets as state has them. Call it only after `done`. */
  isSkipped?(): boolean;
  /** The objects that it asks for. Undefined while an input is not known. Call it only after `done`. */
  declares?(): Identity[] | undefined;
  /** By position among the declared Secrets. Call it only after `done`. */
  statusOf(index: number): SecretOutputs | pulumi.Output<SecretOutputs>;
}

/** @internal */
export interface SecretScope {
  namespace: string;
  names: string[];
}

/** @internal */
export interface PlainObject {
  parent: pulumi.ComponentResource;
  name: string;
  apiVersion: string;
  kind: string;
  /** The names of its top-level fields, other than metadata. */
  fields: string[];
  body: pulumi.Output<ObjectBody>;
  /** It stays in the cluster when its declaration goes. */
  keep?: boolean | Promise<boolean>;
  dependsOn?: pulumi.Resource[] | Promise<pulumi.Resource[]>;
}

/** @internal */
export interface OwnNamespace extends Pick<PlainObject, "parent" | "name" | "body" | "dependsOn"> {
  label: string;
  onRemoval: Promise<DeclaredNamespace["onRemoval"]>;
}

/**
 * All that components ask of an engine.
 * @internal
 */
export interface Driver {
  add<K extends DeclarationKind>(kind: K, child: Child<Declared[K]>): Added;
  /** A store that something else keeps in the cluster. Undefined where a preview cannot read it yet. */
  existingStore(named: DeclaredStore): Promise<DeclaredStore | undefined>;
  /** Any other Kubernetes object. */
  addObject(object: PlainObject): pulumi.Resource;
  /** A namespace that goes with its declaration, if we created it. Gives what to wait for. */
  addNamespace(namespace: OwnNamespace): pulumi.Resource[];
  /** The `kubernetes` provider of a store that reads the named Secrets of its own namespace. */
  readOwnSecrets(
    parent: pulumi.ComponentResource,
    name: string,
    scope: pulumi.Output<SecretScope>,
  ): pulumi.Input<object>;
  /** Undefined when it does not exist; UNKNOWN when a preview cannot tell. */
  readConfigMap(ref: ObjectRef): Promise<DataObject | undefined | typeof UNKNOWN>;
}

/** Syncs what is declared: a `DirectSync` or an `Operator`. */
export abstract class Engine extends pulumi.ComponentResource {
  /** Keeps other components from passing for an engine. */
  declare private readonly isEngine: true;
  /** @internal */
  abstract readonly driver: Driver;
}
