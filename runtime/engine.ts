import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import type { DataObject, ObjectRef } from "../core/kube/objects.js";
import type { Manifest } from "../core/schema/gitops.js";
import type { UNKNOWN } from "../core/schema/parse.js";
import { duration, text } from "../core/schema/shapes.js";
import type { DeclaredStore } from "../core/schema/store.js";
import type { Sourced } from "../core/sync/admission.js";
import type { Parsed } from "./inputs.js";

export const clusterFields = {
  /**
   * A kubeconfig's path, or its text. The text is kept in state as a Pulumi secret.
   * @default $KUBECONFIG, then ~/.kube/config, then the pod's service account
   */
  kubeconfig: z.string().optional(),
  /** @default the kubeconfig's current context */
  context: text.optional(),
  /** How long one request to the cluster may take. @default "15s" */
  requestTimeout: duration.optional(),
};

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
  declared: Promise<Parsed<T>>;
  dependsOn?: Promise<pulumi.Resource[]>;
}

type Outcome = { keys: string[]; revision: string };

/** @internal */
export interface Synced {
  /** Resolves once every Secret is true. */
  done: pulumi.Output<unknown>;
  /** By position among the declared Secrets. Call it only after `done`. */
  statusOf(index: number): Outcome | pulumi.Output<Outcome>;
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
  body: pulumi.Output<Omit<Manifest, "apiVersion" | "kind">>;
  /** It stays in the cluster when its declaration goes. */
  keep?: boolean;
  dependsOn?: pulumi.Resource[] | Promise<pulumi.Resource[]>;
}

/**
 * All that components ask of an engine.
 * @internal
 */
export interface Driver {
  addStore(kind: DeclaredStore["kind"], child: Child<DeclaredStore>): pulumi.Output<unknown>;
  /** `isSet` is for a group whose members may come and go. */
  addSecrets(child: Child<Sourced[]>, isSet: boolean): Synced;
  /** Any other Kubernetes object. */
  addObject(object: PlainObject): pulumi.Resource;
  /** The `kubernetes` provider of a store that reads the named Secrets of its own namespace. */
  readOwnSecrets(
    parent: pulumi.ComponentResource,
    name: string,
    scope: pulumi.Output<SecretScope>,
  ): pulumi.Input<object>;
  /** Undefined when it does not exist; UNKNOWN when a preview cannot tell. */
  readConfigMap(ref: ObjectRef): Promise<DataObject | undefined | typeof UNKNOWN>;
}

/** Makes declarations true: a `DirectSync` or an `Operator`. */
export abstract class Engine extends pulumi.ComponentResource {
  /** Keeps other components from passing for an engine. */
  declare private readonly isEngine: true;
  /** @internal */
  abstract readonly driver: Driver;
}
