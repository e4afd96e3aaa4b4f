// What the controller will not do, said at preview.
import * as pulumi from "@pulumi/pulumi";
import { invalid, listOf, within } from "../../core/schema/errors.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import type { Sourced } from "../../core/sync/admission.js";
import { backendOf } from "../../core/sync/stores.js";
import { isPlaceholder, type Parsed } from "../inputs.js";

function warn(warnings: string[], resource: pulumi.Resource): void {
  if (warnings.length > 0 && pulumi.runtime.isDryRun()) void pulumi.log.warn(warnings.join("\n"), resource);
}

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

export function checkStore(settings: Parsed<OperatorSettings>, store: DeclaredStore, resource: pulumi.Resource): void {
  checkScope(settings, store.namespace);
  const warnings = store.limits ? ["limits bound only the direct engine; the controller has its own concurrency."] : [];
  if (settings.value && settings.isKnown) {
    const {
      install = true,
      namespace,
      releaseName,
      trustedProfileToken,
      concurrency,
      chart,
      values,
      extraVolumes,
      controller,
    } = settings.value;
    const mayMountOwn = !install || Boolean(values ?? extraVolumes ?? controller?.extraVolumes);
    const facts = {
      namespace,
      serviceAccount: install ? releaseName : undefined,
      hasTrustedProfileToken: trustedProfileToken ?? (mayMountOwn ? undefined : false),
      concurrency,
      version: install ? (chart?.version ?? "current") : undefined,
    };
    warnings.push(...(backendOf(store)?.checkOperator?.(store.provider.config, store, facts) ?? []));
  }
  warn(
    warnings.map((warning) => `${store.resource}: ${warning}`),
    resource,
  );
}

export function checkSecrets(settings: Parsed<OperatorSettings>, all: Sourced[], resource: pulumi.Resource): void {
  for (const { secret } of all)
    within({ resource: secret.resource }, () => checkScope(settings, secret.metadata.namespace));
  const immutable = all.filter(({ secret }) => secret.spec.target?.immutable).map(({ secret }) => secret.resource);
  warn(
    immutable.length > 0
      ? [`${listOf(immutable, 3)}: ESO never replaces an immutable Secret, so a rotation will not arrive.`]
      : [],
    resource,
  );
}
