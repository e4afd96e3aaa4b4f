// What a host hands to the engine, and what the engine gives it to remember.

import { targetName } from "../schema/external-secret.js";
import type { FanOut, Selection } from "../schema/namespaces.js";
import type { DeclaredStore } from "../schema/store.js";
import type { Pushing, Sourced } from "../sync/admission.js";
import type { DeclaredCredentials } from "../sync/credentials.js";
import type { DeclaredNamespace, WrittenNamespace } from "../sync/namespace.js";
import type { Spreading } from "../sync/proof.js";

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
  Namespace: DeclaredNamespace | WrittenNamespace;
  Credentials: DeclaredCredentials;
  /** The values of `keepIn` alone, for Secrets that rendered files declare. */
  KeptValues: Sourced[];
}

export type DeclarationKind = keyof Declared;

export type Declaration = { [K in DeclarationKind]: { kind: K; value: Declared[K] } }[DeclarationKind];

export const declarationOf = <K extends DeclarationKind>(kind: K, value: Declared[K]): Declaration =>
  ({ kind, value }) as Declaration;

export type EngineName = "direct" | "operator";

/** The kind of the objects that carry a declaration's claims. "RemoteKey" is a push on the direct engine, which has none. */
export type SyncKind = Exclude<DeclarationKind, "SecretSet" | "Credentials" | "KeptValues"> | "Secret" | "RemoteKey";

export interface SyncLayout {
  kind: SyncKind;
  /** Whether objects may leave it while it stays. */
  isSet: boolean;
}

export function syncLayoutOf(kind: DeclarationKind, engine: EngineName): SyncLayout {
  if (kind === "KeptValues") return { kind: "RemoteKey", isSet: false };
  if (kind === "Credentials") return { kind: "Secret", isSet: false };
  if (engine === "operator")
    return kind === "SecretSet" ? { kind: "ExternalSecret", isSet: true } : { kind, isSet: false };
  if (kind === "SecretSet" || kind === "ClusterExternalSecret") return { kind: "Secret", isSet: true };
  return {
    kind: kind === "ExternalSecret" ? "Secret" : kind.endsWith("PushSecret") ? "RemoteKey" : kind,
    isSet: false,
  };
}

export function secretsIn(declaration: Declaration): Sourced[] {
  const { kind, value } = declaration;
  return kind === "ExternalSecret" || kind === "SecretSet"
    ? value
    : kind === "ClusterExternalSecret"
      ? [value.each]
      : [];
}

/** What a release must know of a fan-out of the same run. */
export const spreadingOf = ({ selection, each: { secret } }: FanOut<Sourced>): Spreading => ({
  resource: secret.resource,
  secretName: targetName(secret),
  selection,
});
