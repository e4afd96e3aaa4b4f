// What the cloud sides of a keyless login share.
import * as pulumi from "@pulumi/pulumi";
import type { Engine } from "./engine.js";
import { resourceError } from "./report.js";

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

/** Loads a part of an optional peer. */
export function peer<T>(resource: pulumi.Resource, label: string, name: string, load: () => T): T {
  try {
    require.resolve(name);
  } catch {
    throw resourceError(`${label} needs the package ${name}. Run \`npm install ${name}\`.`, resource);
  }
  return load();
}
