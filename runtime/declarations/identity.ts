// What the cloud sides of a keyless login share.

import * as pulumi from "@pulumi/pulumi";
import { idOf } from "../../core/kube/objects.js";
import { codeOf, invalid } from "../../core/schema/errors.js";
import { findReferences, Reference } from "../../core/schema/references.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { markConfig, toMaskableJson } from "../../providers/state/stack-config.js";
import type { Engine } from "../engines/engine.js";
import { resourceError } from "../inputs/messages.js";
import { currentRun, stackName } from "../run/run.js";

export interface AccountArgs {
  /** Creates the service account, with its annotations. Leave it out where a `Tenant` or you create it. */
  engine?: Engine;
}

/** A Kubernetes service account. */
export interface ServiceAccountRef {
  /** The service account's name. */
  name: string;
  /** Its namespace. */
  namespace: string;
}

export function addServiceAccount(
  parent: pulumi.ComponentResource,
  name: string,
  engine: Engine | undefined,
  account: pulumi.Output<ServiceAccountRef>,
  annotations: pulumi.Output<Record<string, string>>,
): pulumi.Resource[] {
  const body = pulumi
    .all([account, annotations])
    .apply(([place, annotations]) => ({ metadata: { ...place, annotations } }));
  return engine
    ? [
        engine.driver.addObject({
          parent,
          name: `${name}-account`,
          apiVersion: "v1",
          kind: "ServiceAccount",
          fields: [],
          body,
        }),
      ]
    : [];
}

export function plainNames(secrets: string[]): string[] {
  if (Array.isArray(secrets) && secrets.length > 0 && secrets.every((key) => typeof key === "string")) return secrets;
  throw invalid(
    "it must be a list of plain names, as each becomes a resource",
    "Name at least one, and use no Output",
    "secrets",
  );
}

/** A credential as the input of a dynamic resource, whose delete will need it. Empty where none is given. */
export const storedCredential = (text: string | undefined): string =>
  text ? toMaskableJson(markConfig(text, stackName(), pulumi.runtime.allConfig())) : "";

const MOCKED_STACK = {};
const trustedAccounts = (): Set<string> => currentRun(MOCKED_STACK).trustedAccounts;

/** The account, noted so that a store which logs in as it waits for the cloud to learn of the identity. */
export function trusted(account: ServiceAccountRef): ServiceAccountRef {
  trustedAccounts().add(idOf(account));
  return account;
}

export function usesDeclaredIdentity({ provider, namespace }: DeclaredStore): boolean {
  return findReferences(provider.config).some(
    ({ found, path }) =>
      path.at(-1) === "serviceAccountRef" &&
      found instanceof Reference &&
      trustedAccounts().has(idOf({ namespace: found.namespace ?? namespace, name: found.name })),
  );
}

/** Loads a part of an optional peer. */
export function peer<T>(resource: pulumi.Resource, label: string, name: string, load: () => T): T {
  try {
    return load();
  } catch (error) {
    if (codeOf(error) !== "MODULE_NOT_FOUND") throw error;
    throw resourceError(`${label} needs the package ${name}. Run \`npm install ${name}\`.`, resource);
  }
}
