// What every host can declare, in ESO's own fields, and what a test asks of each.

export type Spec = Record<string, unknown>;

/** All in one namespace, on one cluster store for the lab's Vault. The keys are the declarations' names. */
export interface World {
  secrets?: Record<string, Spec>;
  /** Secrets that are declared after the pushes, and depend on them. */
  readers?: Record<string, Spec>;
  /** The members of one set. `eso-sync` takes them as ExternalSecrets. */
  set?: Record<string, Spec>;
  /** Each is spread to the namespaces with the label `spread: NAMESPACE`. */
  fanOuts?: Record<string, Spec>;
  /** `secret` names a Secret, and `data` is ESO's list. */
  pushes?: Record<string, { secret: string; data: Spec[]; store?: string } & Spec>;
  /** By their namespace, which gets the label of the fan-outs. `eso-sync` has none. */
  tenants?: Record<string, { onRemoval?: "delete" | "keep" }>;
  /** Further cluster stores, by what differs from the first. A name is given the namespace as its prefix. */
  stores?: Record<string, Spec>;
  /** Of the direct engine. */
  schedule?: { every: string; image: string; namespace: string } & Spec;
}

export interface Report {
  /** All that the host printed. */
  text: string;
  isFine: boolean;
}

export interface TestHost {
  plan(world: World): Promise<Report>;
  /** Also removes what is no longer declared. */
  apply(world: World): Promise<Report>;
  /** Loses the host's state. A host without any has nothing to do. */
  forget?(): unknown;
}

export const vaultOf = (ns: string, more = {}) => ({
  vault: {
    server: process.env.VAULT_ADDR,
    path: "secret",
    auth: { tokenSecretRef: { name: "token", key: "token", namespace: ns } },
    ...more,
  },
});

export const from = (key: string, ...properties: string[]) => ({
  data: properties.map((property) => ({ secretKey: property, remoteRef: { key, property } })),
});

export const to = (remoteKey: string, ...properties: string[]) =>
  properties.map((property) => ({ match: { secretKey: property, remoteRef: { remoteKey, property } } }));
