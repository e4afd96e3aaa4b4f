// The blocks that the modules are made of, and the logins, as the engine takes them.

import type * as z from "zod";
import { profileSettings, toWantedProfile } from "../../core/backends/ibm/profile-schema.js";
import { vaultRoleSettings, type WantedRole } from "../../core/backends/vault/role-schema.js";
import type { Declaration } from "../../core/forms/declaration.js";
import { warningsOf } from "../../core/forms/operator-checks.js";
import { UNREAD } from "../../core/forms/stores.js";
import { checkIsolation, namespaceOfTenant, objectsOfTenant } from "../../core/forms/tenant.js";
import { chartOf, esoRelease, namespaceMetadata, type Release, reloaderRelease } from "../../core/schema/charts.js";
import { Fault, invalid, within } from "../../core/schema/errors.js";
import { type MaybeKnown, parseWithPlaceholders, UNKNOWN } from "../../core/schema/parse.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import type { Diagnostics } from "./diagnostics.js";
import type { Attributes } from "./protocol/values.js";
import { DATA_SOURCES } from "./schema/blocks.js";
import { toForm } from "./schema/forms.js";
import { chartSettings, credentialsSettings, namespaceSettings, wholeTenantSettings } from "./schema/platform.js";

export function charts(config: Attributes, diagnostics: Diagnostics): Attributes {
  const form = toForm(DATA_SOURCES.externalsecrets_charts.shape, config, { credential: String, store: String });
  const { value, isKnown } = parseWithPlaceholders(chartSettings, form);
  if (!value || !isKnown) return config;
  diagnostics.warn(warningsOf(value));
  const outputOf = (release: Release): Attributes => ({
    ...chartOf(release),
    version: release.version,
    values: JSON.stringify(release.values),
  });
  return {
    ...config,
    eso_release: outputOf(esoRelease(value, value.releaseName)),
    reloader_release: outputOf(reloaderRelease(value, value.releaseName)),
    namespace_labels: namespaceMetadata(value).labels ?? {},
  };
}

function labelsAdmittingTo(store: DeclaredStore): Record<string, string> {
  if (store.kind !== "ClusterSecretStore")
    throw invalid(`${store.resource} is not a cluster store`, "Give the ref of one");
  if (store.provider.name !== UNREAD.name) return checkIsolation(store);
  const cause = `${store.resource} could not be read, so we cannot tell whom it admits`;
  throw new Fault({ kind: "missing", cause, fix: "Create it first" });
}

function tenantOf(
  resource: string,
  tenant: z.output<typeof wholeTenantSettings>,
  shared: DeclaredStore[],
): Declaration {
  const { namespace: name, ownStore, createNamespace, onRemoval, onExisting, adoptFrom } = tenant;
  const stores = [...(ownStore ? [{ name: ownStore, kind: "SecretStore" as const }] : []), ...shared];
  if (stores.length === 0)
    throw invalid("it needs a store", "Give it one of its own, a shared one or both", "sharedStores");
  const { labels } = namespaceOfTenant(
    tenant,
    within({ field: "sharedStores" }, () => shared.map(labelsAdmittingTo)),
  ).metadata;
  const objects = objectsOfTenant(tenant, stores);
  return {
    kind: "Namespace",
    value: {
      resource,
      name,
      labels: createNamespace ? labels : undefined,
      objects,
      onRemoval,
      onExisting,
      adoptFrom,
    },
  };
}

/** `shared` is undefined while a tenant's shared stores are not known. */
export function declareForPlatform(
  type: string,
  resource: string,
  form: Attributes,
  shared: DeclaredStore[] | undefined,
  credential?: unknown,
): MaybeKnown<Declaration> {
  const parsed = <S extends z.ZodType>(
    schema: S,
    make: (form: z.output<S>) => Declaration,
  ): MaybeKnown<Declaration> => {
    const { value, isKnown } = parseWithPlaceholders(schema, form);
    return value && isKnown && shared && credential !== UNKNOWN ? { value: make(value), isKnown } : { isKnown: false };
  };
  const login = { resource, credential: credential as string | undefined };
  if (type === "externalsecrets_vault_role")
    return parsed(vaultRoleSettings, (wanted) => ({
      kind: "VaultRole",
      value: { ...login, wanted: wanted as WantedRole },
    }));
  if (type === "externalsecrets_ibm_trusted_profile")
    return parsed(profileSettings, (value) => ({
      kind: "TrustedProfile",
      value: { ...login, wanted: toWantedProfile(value, "") },
    }));
  if (type === "externalsecrets_tenant")
    return parsed(wholeTenantSettings, (value) => tenantOf(resource, value, shared ?? []));
  if (type === "externalsecrets_namespace")
    return parsed(namespaceSettings, (value) => ({
      kind: "Namespace",
      value: { ...value, resource, objects: [], onRemoval: "keep" },
    }));
  return parsed(credentialsSettings, ({ name, namespace, values, ...taking }) => ({
    kind: "Credentials",
    value: { ...taking, resource, given: { name, namespace, values: new Map(Object.entries(values)) } },
  }));
}
