// What the controller will not do, said before anything is written.

import type * as pulumi from "@pulumi/pulumi";
import { warnAs } from "../../runtime/inputs/messages.js";
import { isPlaceholder, type Parsed } from "../../runtime/inputs/unwrap.js";
import type { OperatorFacts } from "../backends/backend.js";
import { backendOf } from "../backends/stores.js";
import { invalid, listOf, quote, within } from "../schema/errors.js";
import type { DeclaredSecret } from "../schema/external-secret.js";
import type { FanOut } from "../schema/namespaces.js";
import type { OperatorSettings } from "../schema/operator.js";
import { pathOfInlineCredential } from "../schema/references.js";
import type { DeclaredStore } from "../schema/store.js";
import { findStore, remoteUses, type Sourced } from "../sync/admission.js";
import { checkGenerated } from "../sync/operator/generators.js";
import { configForOperator } from "../sync/operator/manifests.js";
import { checkPush, type Pushing } from "../sync/push/rules.js";

/** A confined controller would leave anything else waiting for ever. */
function checkScope({ value, isKnown }: Parsed<OperatorSettings>, namespace: string | undefined): void {
  const scope = isKnown ? value?.scopedNamespace : undefined;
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

function checkManifestTarget({ value, isKnown }: Parsed<OperatorSettings>, { spec }: DeclaredSecret): void {
  if (
    !spec.target?.manifest ||
    !isKnown ||
    value?.install === false ||
    value?.genericTargets ||
    value?.values?.genericTargets
  )
    return;
  throw invalid("ESO writes other kinds only when allowed to", "Set genericTargets on the Operator", "target.manifest");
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
export function warningsOf({ install = true, keepCrds, render }: OperatorSettings): string[] {
  return [
    keepCrds === false &&
      "with keepCrds false, removing it deletes every ExternalSecret in the cluster. Delete those of others first: their finalizers need the controller, and would stall `destroy`.",
    install &&
      render?.tool === "argocd" &&
      "Argo CD does not wait for the chart's Application unless it has a health check for Applications. Add one to argocd-cm, or give your root Application a retry policy.",
  ].flatMap((warning) => warning || []);
}

export class OperatorChecks {
  /** By provider. */
  private readonly storeCounts = new Map<string, number>();

  store(settings: Parsed<OperatorSettings>, store: DeclaredStore, resource: pulumi.Resource): void {
    checkScope(settings, store.namespace);
    const { name, config } = store.provider;
    const [backend, count] = [backendOf(store), (this.storeCounts.get(name) ?? 0) + 1];
    this.storeCounts.set(name, count);
    backend?.checkEso?.(configForOperator(store), store);
    const own =
      settings.value && settings.isKnown ? backend?.checkOperator?.(config, store, factsOf(settings.value, count)) : [];
    const limits = store.limits ? ["limits bound only the direct engine; the controller has its own concurrency."] : [];
    warnAs(resource, store.resource, [...limits, ...(own ?? [])]);
  }

  fanOut(settings: Parsed<OperatorSettings>, { each }: FanOut<Sourced>, resource: pulumi.Resource): void {
    this.secrets(settings, [each], resource);
    if (!each.secret.generators?.some(({ spec }) => pathOfInlineCredential(spec))) return;
    const fix = "Log in without a key, or refer to a Secret that each namespace has";
    throw invalid(
      "ESO looks for a generator's credential in each namespace, and we would have to copy it to all",
      fix,
      "generate",
    );
  }

  push(settings: Parsed<OperatorSettings>, pushing: Pushing): void {
    checkScope(settings, pushing.push.metadata.namespace);
    checkPush(pushing, "operator");
  }

  secrets(settings: Parsed<OperatorSettings>, all: Sourced[], resource: pulumi.Resource): void {
    for (const { secret } of all) {
      within({ resource: secret.resource }, () => {
        checkScope(settings, secret.metadata.namespace);
        checkManifestTarget(settings, secret);
        checkGenerated(secret);
      });
    }
    const immutable = all.filter(({ secret }) => secret.spec.target?.immutable).map(({ secret }) => secret.resource);
    if (immutable.length > 0)
      warnAs(resource, listOf(immutable, 3), [
        "ESO never replaces an immutable Secret, so a rotation will not arrive.",
      ]);
    const twice = mintedTwice(all);
    if (twice.length > 0)
      warnAs(resource, listOf(twice, 3), [
        "ESO reads it once for each entry, and each read voids the last unless the secret reuses its key.",
      ]);
  }
}
