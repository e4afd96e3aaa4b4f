// One entry for each kind of declaration, and one for each kind of object that carries claims.

import type { DeclarationKind, Declared, DeclaredPushes, EngineName } from "../forms/declaration.js";
import type { KubeApi } from "../kube/api.js";
import type { ObjectRef } from "../kube/objects.js";
import { within } from "../schema/errors.js";
import type { StoreKind } from "../schema/external-secret.js";
import type { Selection } from "../schema/namespaces.js";
import type { DeclaredStore } from "../schema/store.js";
import { refreshed } from "../sync/claims/drift.js";
import type { Proof } from "../sync/claims/proof.js";
import { findUses } from "../sync/direct/generation.js";
import { releaseTokens } from "../sync/direct/release.js";
import { SecretReconciler } from "../sync/direct/secret-reconciler.js";
import { unmark } from "../sync/generated/push-marks.js";
import { KeptValuesReconciler } from "../sync/generated/reconciler.js";
import { TRUSTED_PROFILE, VAULT_ROLE } from "../sync/identities/kinds.js";
import {
  type DeclaredLogin,
  type LoginKind,
  LoginReconciler,
  refreshLogin,
  releaseLogin,
} from "../sync/identities/reconciler.js";
import type { OperatorContext } from "../sync/operator/applied.js";
import { askThroughEso } from "../sync/operator/ask-eso.js";
import { ExternalSecretReconciler } from "../sync/operator/external-secret-reconciler.js";
import { FanOutReconciler } from "../sync/operator/fan-out-reconciler.js";
import { isWrittenByRun } from "../sync/operator/generators.js";
import { type ReadByEso, readByEso } from "../sync/operator/kept-in.js";
import { PushObjectReconciler } from "../sync/operator/push-reconciler.js";
import { releaseExternalSecret, releaseStore } from "../sync/operator/release.js";
import { releaseFanOut } from "../sync/operator/release-fan-out.js";
import { releasePush } from "../sync/operator/release-push.js";
import { StoreReconciler } from "../sync/operator/store-reconciler.js";
import { PushReconciler } from "../sync/push/reconciler.js";
import { releaseRemoteKeys } from "../sync/push/release.js";
import type { Access, DirectContext } from "../sync/run/context.js";
import type { Reconciler, Recorded } from "../sync/run/reconciler.js";
import type { SyncKind } from "../sync/run/state.js";
import { CredentialsReconciler } from "../sync/secret/credentials.js";
import { releaseSecret, type Selects } from "../sync/secret/release.js";
import type { Sourced } from "../sync/sources/admission.js";
import { spread } from "../sync/sources/selection.js";
import { releaseNamespace } from "../sync/tenant/offboarding.js";
import { TenantReconciler } from "../sync/tenant/reconciler.js";

interface OnEngine<Value, Context> {
  /** The kind of its objects. */
  kind: SyncKind;
  /** Whether objects may leave it while it stays. */
  isSet?: boolean;
  reconcilers(value: Value, context: Context): Reconciler[] | Promise<Reconciler[]>;
}

/** Without `operator`, it is the same on both engines. */
interface KindOfDeclaration<Value> {
  direct: OnEngine<Value, DirectContext>;
  operator?: OnEngine<Value, OperatorContext>;
  /** Whether `eso-sync status` is to know how its last run went. */
  isRecorded?: boolean;
}

const spreadIn = <T extends { resource: string; metadata: object }>(
  each: T,
  selection: Selection | undefined,
  { cluster }: DirectContext,
): Promise<T[]> => spread(each, selection, cluster.chosenNamespaces);

function forEso(sourced: Sourced, { cluster }: OperatorContext): Promise<ReadByEso> {
  const { secret } = sourced;
  return within({ resource: secret.resource }, async () =>
    readByEso(sourced, secret.generated?.keepIn ? await findUses(secret, cluster) : []),
  );
}

async function secretOnOperator(sourced: Sourced, context: OperatorContext): Promise<Reconciler> {
  return !sourced.secret.generated?.keepIn && (await isWrittenByRun(sourced.secret, context))
    ? new SecretReconciler(sourced, context)
    : new ExternalSecretReconciler(await forEso(sourced, context), context);
}

const secrets = (isSet: boolean): KindOfDeclaration<Sourced[]> => ({
  isRecorded: true,
  direct: {
    kind: "Secret",
    isSet,
    reconcilers: (all, context) => all.map((one) => new SecretReconciler(one, context)),
  },
  operator: {
    kind: "ExternalSecret",
    isSet,
    reconcilers(all, given) {
      const context: OperatorContext = { ...given, askController: (...request) => askThroughEso(...request, given) };
      return Promise.all(all.map((one) => secretOnOperator(one, context)));
    },
  },
});

/** A store has no object on the direct engine. */
const store = (kind: StoreKind): KindOfDeclaration<DeclaredStore> => ({
  direct: { kind, reconcilers: () => [] },
  operator: { kind, reconcilers: (value, context) => [new StoreReconciler(value, context)] },
});

const push = (kind: "PushSecret" | "ClusterPushSecret"): KindOfDeclaration<DeclaredPushes> => ({
  isRecorded: true,
  direct: {
    kind: "RemoteKey",
    reconcilers: async (value, context) =>
      (await spreadIn(value.push, value.selection, context)).map(
        (one) => new PushReconciler({ ...value, push: one }, context),
      ),
  },
  operator: {
    kind,
    async reconcilers({ selection, ...value }, context) {
      const chosen = selection && { selection, namespaces: await context.cluster.chosenNamespaces(selection) };
      return [new PushObjectReconciler(value, context, chosen)];
    },
  },
});

const login = <Wanted>(kind: LoginKind<Wanted>): KindOfDeclaration<DeclaredLogin<Wanted>> => ({
  direct: { kind: kind.name, reconcilers: (value, context) => [new LoginReconciler(kind, value, context.graph)] },
});

const KINDS: { [K in DeclarationKind]: KindOfDeclaration<Declared[K]> } = {
  SecretStore: store("SecretStore"),
  ClusterSecretStore: store("ClusterSecretStore"),
  ExternalSecret: secrets(false),
  SecretSet: secrets(true),
  ClusterExternalSecret: {
    isRecorded: true,
    direct: {
      kind: "Secret",
      isSet: true,
      reconcilers: async ({ each, selection }, context) =>
        (await spreadIn(each.secret, selection, context)).map(
          (secret) => new SecretReconciler({ ...each, secret }, context),
        ),
    },
    operator: {
      kind: "ClusterExternalSecret",
      async reconcilers(value, context) {
        const [each, namespaces] = [
          await forEso(value.each, context),
          await context.cluster.chosenNamespaces(value.selection),
        ];
        return [new FanOutReconciler({ ...value, each }, namespaces, context)];
      },
    },
  },
  PushSecret: push("PushSecret"),
  ClusterPushSecret: push("ClusterPushSecret"),
  Namespace: { direct: { kind: "Namespace", reconcilers: (value, context) => [new TenantReconciler(value, context)] } },
  Credentials: {
    direct: { kind: "Secret", reconcilers: (value, context) => [new CredentialsReconciler(value, context)] },
  },
  KeptValues: {
    direct: {
      kind: "RemoteKey",
      reconcilers: (all, context) => all.map((one) => new KeptValuesReconciler(one, context)),
    },
  },
  VaultRole: login(VAULT_ROLE),
  TrustedProfile: login(TRUSTED_PROFILE),
};

export const kindOf = (kind: DeclarationKind): KindOfDeclaration<Declared[DeclarationKind]> => KINDS[kind];

export interface SyncLayout {
  kind: SyncKind;
  isSet: boolean;
}

export function syncLayoutOf(declared: DeclarationKind, engine: EngineName): SyncLayout {
  const { kind, isSet = false } = KINDS[declared][engine] ?? KINDS[declared].direct;
  return { kind, isSet };
}

export interface StoredStep {
  ref: ObjectRef;
  recorded: Recorded;
  claimId: string;
  access: Access;
}

interface KindOfObject {
  release(step: StoredStep, selects: Selects, proof: Proof): Promise<void>;
  /** The record as the cluster or the manager shows it now. */
  refresh?(step: StoredStep): Promise<Recorded>;
}

const claimed = (
  release: (api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof, recorded: Recorded) => Promise<unknown>,
): KindOfObject => ({
  async release({ ref, recorded, claimId, access }, selects, proof) {
    await release(await access.api(), ref, selects, proof, recorded);
    await unmark(await access.api(), recorded, claimId);
  },
  refresh: async ({ ref, recorded, claimId, access }) => refreshed(await access.api(), ref, claimId, recorded),
});

const ofLogin = <Wanted>(kind: LoginKind<Wanted>): KindOfObject => ({
  release: async ({ recorded, claimId, access }, _, proof) =>
    releaseLogin(kind, recorded, claimId, (await access.credentials?.()) ?? [], proof),
  refresh: async ({ recorded, claimId, access }) =>
    refreshLogin(kind, recorded, claimId, (await access.credentials?.()) ?? []),
});

export const OBJECT_KINDS: Record<SyncKind, KindOfObject> = {
  Secret: {
    ...claimed(releaseSecret),
    async release({ ref, recorded, access }, selects, proof) {
      await releaseTokens(ref, await releaseSecret(await access.api(), ref, selects, proof, recorded), access, proof);
    },
  },
  ExternalSecret: claimed(releaseExternalSecret),
  SecretStore: claimed(releaseStore),
  ClusterSecretStore: claimed(releaseStore),
  ClusterExternalSecret: claimed(releaseFanOut),
  PushSecret: claimed(releasePush),
  ClusterPushSecret: claimed(releasePush),
  Namespace: { release: claimed(releaseNamespace).release },
  RemoteKey: {
    release: ({ ref, recorded, claimId, access }, _, proof) => releaseRemoteKeys(access, ref, recorded, claimId, proof),
  },
  VaultRole: ofLogin(VAULT_ROLE),
  TrustedProfile: ofLogin(TRUSTED_PROFILE),
};
