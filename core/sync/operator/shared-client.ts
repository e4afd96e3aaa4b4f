// ESO keeps one client for all the IBM stores that a controller serves, so a read may use another store's login.
// A tenant's store must therefore have a controller to itself.

import { backendOf } from "../../backends/stores.js";
import type { KubeApi } from "../../kube/api.js";
import { describe } from "../../kube/objects.js";
import { type Fault, invalid, unlessDenied } from "../../schema/errors.js";
import type { DeclaredStore } from "../../schema/store.js";
import { type EsoObject, listIfServed } from "./objects.js";

/** On a tenant's store, so that a store which comes later is refused too. */
export const TENANT_MARK = "pulumi-external-secrets/tenant";

export interface Served {
  /** How messages name the store. */
  name: string;
  /** A store of no class is served by every controller. */
  controller?: string;
  belongsToTenant?: boolean;
}

type StoreObject = EsoObject<{ controller?: string; provider?: Record<string, unknown> }>;

export const sharesClient = (store: DeclaredStore): boolean => backendOf(store)?.sharesClient === true;

/** The others that a controller of the store serves too. */
export const neighboursOf = (own: Served, others: Served[]): Served[] =>
  others.filter(({ controller }) => !controller || !own.controller || controller === own.controller);

/** Undefined where the store may stand beside these others of its manager. */
export function sharingFault(own: Served, others: Served[]): Fault | undefined {
  const rival = neighboursOf(own, others).find(({ belongsToTenant }) => own.belongsToTenant || belongsToTenant);
  return (
    rival &&
    invalid(
      `it would share a controller with ${rival.name}, and ESO lets the IBM stores of one controller read with each other's login`,
      "Give each tenant an Operator of its own with controllerOnly and a controllerClass, and every other IBM store a class too. Or use the direct engine",
    )
  );
}

/** The cluster's other stores of the same manager. A tenant's store must be able to see them. */
export async function otherStoresLike(api: KubeApi, store: DeclaredStore): Promise<Served[]> {
  const lists = (["SecretStore", "ClusterSecretStore"] as const).map(async (kind) => {
    const all = await listIfServed<StoreObject>(api, { kind }).catch((error: unknown) => {
      if (store.belongsToTenant) throw error;
      return unlessDenied(error) ?? [];
    });
    return all
      .filter(({ spec }) => spec?.provider?.[store.provider.name])
      .map(({ metadata, spec }) => ({
        name: describe({ kind, ...metadata }),
        controller: spec?.controller,
        belongsToTenant: metadata.annotations?.[TENANT_MARK] !== undefined,
      }));
  });
  return (await Promise.all(lists)).flat().filter(({ name }) => name !== describe(store));
}
