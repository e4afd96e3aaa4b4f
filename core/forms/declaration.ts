// What a host hands to the engine, and what the engine gives it to remember.

import type { WantedProfile } from "../backends/ibm/profile-schema.js";
import type { WantedRole } from "../backends/vault/role-schema.js";
import { targetName } from "../schema/external-secret.js";
import type { FanOut, Selection } from "../schema/namespaces.js";
import type { DeclaredStore } from "../schema/store.js";
import type { Spreading } from "../sync/claims/proof.js";
import { lessorsToKeep } from "../sync/direct/leases.js";
import type { DeclaredLogin } from "../sync/identities/reconciler.js";
import type { DeclaredCredentials } from "../sync/secret/credentials.js";
import type { Pushing, Sourced } from "../sync/sources/admission.js";
import type { DeclaredNamespace } from "../sync/tenant/namespace.js";

export interface DeclaredPushes extends Pushing {
  /** Set for a push from many namespaces. */
  selection?: Selection;
}

/** What each kind of declaration consists of. */
export interface Declared {
  SecretStore: DeclaredStore;
  ClusterSecretStore: DeclaredStore;
  ExternalSecret: Sourced[];
  /** Its members may come and go. */
  SecretSet: Sourced[];
  ClusterExternalSecret: FanOut<Sourced>;
  PushSecret: DeclaredPushes;
  ClusterPushSecret: DeclaredPushes;
  Namespace: DeclaredNamespace;
  Credentials: DeclaredCredentials;
  /** The values of `keepIn` alone, for Secrets that rendered files declare. */
  KeptValues: Sourced[];
  VaultRole: DeclaredLogin<WantedRole>;
  TrustedProfile: DeclaredLogin<WantedProfile>;
}

export type DeclarationKind = keyof Declared;

export type Declaration = { [K in DeclarationKind]: { kind: K; value: Declared[K] } }[DeclarationKind];

export const declarationOf = <K extends DeclarationKind>(kind: K, value: Declared[K]): Declaration =>
  ({ kind, value }) as Declaration;

export type EngineName = "direct" | "operator";

export function secretsIn(declaration: Declaration): Sourced[] {
  const { kind, value } = declaration;
  return kind === "ExternalSecret" || kind === "SecretSet"
    ? value
    : kind === "ClusterExternalSecret"
      ? [value.each]
      : [];
}

/** The stores that a delete on the direct engine logs in to, which a host must therefore remember. */
export function storesForRelease(declaration: Declaration): readonly DeclaredStore[] {
  const { kind, value } = declaration;
  if (kind === "PushSecret" || kind === "ClusterPushSecret")
    return value.push.spec.deletionPolicy === "Delete" ? value.stores : [];
  return lessorsToKeep(secretsIn(declaration).flatMap(({ secret }) => secret.generators ?? []));
}

/** What a release must know of a fan-out of the same run. */
export const spreadingOf = ({ selection, each: { secret } }: FanOut<Sourced>): Spreading => ({
  resource: secret.resource,
  secretName: targetName(secret),
  selection,
});
