// What the controller will not do, said before anything is written.

import type { OperatorFacts } from "../backends/backend.js";
import { backendOf } from "../backends/stores.js";
import { invalid, listOf, quote, within } from "../schema/errors.js";
import type { DeclaredSecret } from "../schema/external-secret.js";
import { cached } from "../schema/lazy.js";
import type { OperatorSettings } from "../schema/operator.js";
import { isPlaceholder } from "../schema/parse.js";
import { pathOfInlineCredential } from "../schema/references.js";
import type { DeclaredStore } from "../schema/store.js";
import { checkGenerated, refuseSettings } from "../sync/operator/generators.js";
import { configForOperator } from "../sync/operator/manifests.js";
import { neighboursOf, type Served, sharesClient, sharingFault } from "../sync/operator/shared-client.js";
import { checkPush } from "../sync/push/rules.js";
import { findStore, remoteUses, type Sourced } from "../sync/sources/admission.js";
import { type Declaration, secretsIn } from "./declaration.js";

/** A confined controller would leave anything else waiting for ever. */
function checkScope(settings: OperatorSettings | undefined, namespace: string | undefined): void {
  const scope = settings?.scopedNamespace;
  if (scope === undefined || namespace === scope || isPlaceholder(namespace)) return;
  throw invalid(
    `the operator serves only namespace "${scope}"`,
    "Use a SecretStore there, or remove scopedNamespace",
    "namespace",
  );
}

function factsOf(settings: OperatorSettings, storeCount: number): OperatorFacts {
  const {
    install = true,
    namespace,
    releaseName,
    trustedProfileToken,
    chart,
    values,
    extraVolumes,
    controller,
  } = settings;
  const mayMountOwn = !install || Boolean(values ?? extraVolumes ?? controller?.extraVolumes);
  return {
    namespace,
    serviceAccount: install ? releaseName : undefined,
    hasTrustedProfileToken: trustedProfileToken ?? (mayMountOwn ? undefined : false),
    version: install ? (chart?.version ?? "current") : undefined,
    storeCount,
  };
}

function checkManifestTarget(settings: OperatorSettings | undefined, { spec }: DeclaredSecret): void {
  if (!spec.target?.manifest || !settings || settings.install === false) return;
  if (settings.genericTargets || settings.values?.genericTargets) return;
  throw invalid("ESO writes other kinds only when allowed to", "Set genericTargets on the Operator", "target.manifest");
}

function refuseOptional({ optional: [entry] = [] }: DeclaredSecret): void {
  const fix = 'Use the direct engine, or deletionPolicy "Merge", which lets every entry be absent';
  if (entry) throw invalid("ESO cannot let one entry be absent", fix, `${entry}.optional`);
}

/** The keys that several entries read, where each read may void the last. */
function mintedTwice(all: Sourced[]): string[] {
  const keys = all.flatMap((sourced) =>
    remoteUses(sourced.secret.spec).flatMap(({ ref, store }) => {
      const declared = findStore(sourced, store);
      return declared && backendOf(declared)?.mayMint?.(ref) ? [quote(ref.key)] : [];
    }),
  );
  return [...new Set(keys.filter((key, index) => keys.indexOf(key) < index))];
}

/** What the settings alone show will surprise. */
export function warningsOf({ install = true, keepCrds, render }: Partial<OperatorSettings>): string[] {
  return [
    keepCrds === false &&
      "with keepCrds false, removing it deletes every ExternalSecret in the cluster. Delete those of others first: their finalizers need the controller, and would stall `destroy`.",
    install &&
      render?.tool === "argocd" &&
      "Argo CD does not wait for the chart's Application unless it has a health check for Applications. Add one to argocd-cm, or give your root Application a retry policy.",
  ].flatMap((warning) => warning || []);
}

export const warningAbout = (subjects: string[], text: string): string[] =>
  subjects.length > 0 ? [`${listOf(subjects, 3)}: ${text}`] : [];

export class OperatorChecks {
  /** By manager, and then by how messages name them. */
  private readonly stores = new Map<string, Map<string, Served>>();

  /** `settings` is undefined while they are not known. */
  constructor(private readonly settings: OperatorSettings | undefined) {}

  /** Gives the warnings. */
  check(declaration: Declaration): string[] {
    const { kind, value } = declaration;
    if (kind === "SecretStore" || kind === "ClusterSecretStore") return this.store(value);
    if (kind === "PushSecret" || kind === "ClusterPushSecret") {
      checkScope(this.settings, value.push.metadata.namespace);
      checkPush(value, "operator");
    }
    const warnings = this.secrets(secretsIn(declaration));
    if (kind === "ClusterExternalSecret" && !value.each.secret.generated?.keepIn) refuseSettings(value.each.secret);
    if (
      kind === "ClusterExternalSecret" &&
      value.each.secret.generators?.some(({ spec }) => pathOfInlineCredential(spec))
    ) {
      const cause = "ESO looks for a generator's credential in each namespace, and we would have to copy it to all";
      throw invalid(cause, "Log in without a key, or refer to a Secret that each namespace has", "generate");
    }
    return warnings;
  }

  /** Throws if the store may not share its client. Gives how many stores do, with this one. */
  private enterSharing({ resource, provider, settings, belongsToTenant }: DeclaredStore): number {
    const own = { name: resource, controller: settings.controller ?? this.settings?.controllerClass, belongsToTenant };
    const all = cached(this.stores, provider.name, () => new Map<string, Served>());
    const others = [...all.values()].filter(({ name }) => name !== resource);
    all.set(resource, own);
    const fault = this.settings && sharingFault(own, others);
    if (fault) throw fault;
    return 1 + neighboursOf(own, others).length;
  }

  private store(store: DeclaredStore): string[] {
    const { settings } = this;
    checkScope(settings, store.namespace);
    const { config } = store.provider;
    const [backend, count] = [backendOf(store), sharesClient(store) ? this.enterSharing(store) : 1];
    backend?.checkEso?.(configForOperator(store), store);
    const own = settings && backend?.checkOperator?.(config, store, factsOf(settings, count));
    const limits = store.limits ? ["limits bound only the direct engine; the controller has its own concurrency."] : [];
    return [...limits, ...(own ?? [])].map((warning) => `${store.resource}: ${warning}`);
  }

  private secrets(all: Sourced[]): string[] {
    for (const { secret } of all) {
      within({ resource: secret.resource }, () => {
        checkScope(this.settings, secret.metadata.namespace);
        checkManifestTarget(this.settings, secret);
        checkGenerated(secret);
        refuseOptional(secret);
      });
    }
    const immutable = all.filter(({ secret }) => secret.spec.target?.immutable).map(({ secret }) => secret.resource);
    return [
      ...warningAbout(immutable, "ESO never replaces an immutable Secret, so a rotation will not arrive."),
      ...warningAbout(
        mintedTwice(all),
        "ESO reads it once for each entry, and each read voids the last unless the secret reuses its key.",
      ),
    ];
  }
}
