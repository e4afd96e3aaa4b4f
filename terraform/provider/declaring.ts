// From a block's attributes to what the engine takes.

import * as z from "zod";
import type { Sourced } from "../../core/engine/seam.js";
import { type Identity, identify } from "../../core/engine/seam.js";
import { type Declaration, type DeclarationKind, declarationOf } from "../../core/forms/declaration.js";
import { fanOutSettings, secretSettings, setSettings, toFanOut, toPushes, toSecret } from "../../core/forms/secrets.js";
import { STORE_FORMS, toStore } from "../../core/forms/stores.js";
import { checkIsolation } from "../../core/forms/tenant.js";
import { jsonOf } from "../../core/net/http.js";
import { digestOf } from "../../core/schema/digest.js";
import { invalid, within } from "../../core/schema/errors.js";
import { type DeclaredSecret, type StoreKind, type StoreRef, storeKind } from "../../core/schema/external-secret.js";
import { cached } from "../../core/schema/lazy.js";
import { type MaybeKnown, PLACEHOLDER, parseWithPlaceholders, UNKNOWN, valueAt } from "../../core/schema/parse.js";
import { clusterPushDeclaration, pushDeclaration } from "../../core/schema/push-secret.js";
import { toDeclaredSecrets } from "../../core/schema/secret-set.js";
import { checkReferences, type DeclaredStore } from "../../core/schema/store.js";
import { declareForPlatform } from "./platform.js";
import { type Attributes, isWhollyKnown } from "./protocol/values.js";
import type { Run } from "./run.js";
import { MANAGERS, RESOURCES, type ResourceType } from "./schema/blocks.js";
import { plain } from "./schema/dynamic.js";
import { toForm } from "./schema/forms.js";

export const KINDS = {
  externalsecrets_store: "SecretStore",
  externalsecrets_cluster_store: "ClusterSecretStore",
  externalsecrets_secret: "ExternalSecret",
  externalsecrets_secret_set: "SecretSet",
  externalsecrets_cluster_secret: "ClusterExternalSecret",
  externalsecrets_push: "PushSecret",
  externalsecrets_cluster_push: "ClusterPushSecret",
  externalsecrets_credentials: "Credentials",
  externalsecrets_namespace: "Namespace",
  externalsecrets_tenant: "Namespace",
  externalsecrets_vault_role: "VaultRole",
  externalsecrets_ibm_trusted_profile: "TrustedProfile",
} as const satisfies Record<ResourceType, DeclarationKind>;

/**
 * A store's `ref`: a word, and then JSON, which a plan would otherwise spread over many lines. A resource gets nothing of another but its attributes, so on the direct engine this is how a
 * Secret learns of its store. Without `config`, the store is read from the cluster.
 */
const storeReference = z.object({
  kind: storeKind,
  name: z.string(),
  namespace: z.string().optional(),
  config: z.record(z.string(), z.unknown()).optional(),
});

export type StoreReference = z.output<typeof storeReference>;

const typeOfStore = (kind: StoreKind): ResourceType =>
  kind === "SecretStore" ? "externalsecrets_store" : "externalsecrets_cluster_store";

export const REF_PREFIX = "store:";

export const refText = ({ kind, name, namespace, config }: StoreReference): string =>
  REF_PREFIX + JSON.stringify({ kind, name, namespace, config } satisfies StoreReference);

export const writeOnlyIn = (type: ResourceType, config: Attributes): string[] =>
  Object.keys(config).filter((name) => RESOURCES[type].shape.attributes[name]?.isWriteOnly);

export function refOfStore(type: ResourceType, attributes: Attributes): string | typeof UNKNOWN {
  const { credentials, timeouts: _, ...config } = plain(RESOURCES[type].shape, attributes);
  if (!isWhollyKnown(config)) return UNKNOWN;
  const named = { kind: KINDS[type], name: config.name, namespace: config.namespace } as StoreReference;
  return refText(credentials ? named : { ...named, config });
}

/** How messages and claims name a resource, as Terraform does not tell its address. */
export const labelOf = (type: string, { name, namespace }: Attributes): string =>
  typeof name === "string"
    ? `${type} "${typeof namespace === "string" ? `${namespace}/` : ""}${name}"`
    : typeof namespace === "string" && type === "externalsecrets_tenant"
      ? `${type} "${namespace}"`
      : type;

function declareStore(kind: StoreKind, config: Attributes, run: Run): MaybeKnown<DeclaredStore> {
  const type = typeOfStore(kind);
  const resource = labelOf(type, config);
  return within({ resource }, () => {
    const entries = Object.entries(
      toForm(RESOURCES[type].shape, config, {
        credential: (name) => valueAt(config, ["credentials", name]) ?? run.credential(name),
        store: String,
      }) as Attributes,
    );
    const { forTenant, ...form }: Attributes = {
      ...Object.fromEntries(entries.filter(([field]) => !MANAGERS.includes(field))),
      provider: Object.fromEntries(entries.filter(([field]) => MANAGERS.includes(field))),
    };
    const { value, isKnown } = parseWithPlaceholders(STORE_FORMS[kind].own, form);
    const store = value && toStore(kind, resource, "", value);
    if (store && isKnown) checkReferences(store);
    if (store && isKnown && forTenant === true) checkIsolation(store);
    if (store && forTenant === true) store.belongsToTenant = true;
    return { value: store, isKnown };
  });
}

export class Stores {
  /** By `ref`. The engine logs in once for each of these. */
  private readonly all = new Map<string, Promise<MaybeKnown<DeclaredStore>>>();

  constructor(private readonly run: Run) {}

  private readonly parsed = new Map<string, StoreReference | undefined>();

  /** Under `mock_provider` a ref is any text, and only validation is ours. */
  parse(ref: string): StoreReference {
    const data = cached(this.parsed, ref, () => storeReference.safeParse(jsonOf(ref.slice(REF_PREFIX.length))).data);
    if (data || !this.run.isConfigured)
      return data ?? { kind: "SecretStore", name: PLACEHOLDER, namespace: PLACEHOLDER };
    throw invalid("it is not the ref of a store", "Give it as externalsecrets_store.NAME.ref");
  }

  find(ref: string): Promise<MaybeKnown<DeclaredStore>> {
    const { run } = this;
    return cached(this.all, ref, async () => {
      const { kind, config, ...place } = this.parse(ref);
      if (config) return declareStore(kind, config, run);
      const named = toStore(kind, labelOf(typeOfStore(kind), place), place.name, place);
      return run.settings
        ? { value: await run.engine.existingStore(named), isKnown: true }
        : { value: named, isKnown: false };
    });
  }
}

/** A merge is named by its sources too, as several may go into one Secret. */
function resourceOf(type: string, config: Attributes, form: Attributes, namespace: unknown): string {
  const label = labelOf(type, { name: config.name, namespace: config.namespace ?? namespace });
  const policy = form.creationPolicy ?? valueAt(form, ["target", "creationPolicy"]);
  if (type !== "externalsecrets_secret" || (form.onExisting !== "merge" && !/Merge$/.test(String(policy))))
    return label;
  const { data, data_from, generate } = plain(RESOURCES[type].shape, config);
  const made = Object.entries(generate ?? {}).flatMap(([field, spec]) =>
    field === "version" ? [] : [field, valueAt(spec, ["secret_keys"])],
  );
  return `${label} (merge ${digestOf([data, data_from, made, ...(config.values ? [Object.keys(config.values)] : [])], 6)})`;
}

function lessorRefsIn(type: ResourceType, config: Attributes): string[] {
  const { generate, secrets } = plain(RESOURCES[type].shape, config);
  const members = [{ generate }, ...Object.values(secrets ?? {})];
  const logins = members.flatMap((one) => valueAt(one, ["generate", "vault_dynamic_secret", "provider"]) ?? []);
  const [kind, name] = ["ClusterSecretStore", "lessor"] as const;
  return [...new Set(logins.map((vault) => refText({ kind, name, config: { name, vault } })))];
}

export interface Declaring extends MaybeKnown<Declaration> {
  resource: string;
  /** The `ref` of each store in use, the main one first. */
  refs: string[];
  /** A `ref` for the login of each Vault generator. */
  lessorRefs?: string[];
  /** What it is, as far as that is known. */
  identities: Identity[];
  storeNamespace?: string | typeof UNKNOWN;
  /** The name of the provider's credential that manages a login. */
  credential?: string;
}

/** `localStores` are those that a data source declares beside this block, each as its `ref` by its name. */
export async function declare(
  type: ResourceType,
  config: Attributes,
  run: Run,
  known: Stores,
  localStores: Record<string, string> = {},
): Promise<Declaring> {
  const kind = KINDS[type];
  if (kind === "SecretStore" || kind === "ClusterSecretStore") {
    const { value, isKnown } = declareStore(kind, config, run);
    return {
      resource: labelOf(type, config),
      refs: [],
      identities: identify(kind, config, {}),
      value: value && declarationOf(kind, value),
      isKnown,
    };
  }
  const refs = new Set<string>();
  const use = (given: string): StoreRef => {
    const ref = Object.hasOwn(localStores, given) ? (localStores[given] as string) : given;
    const { name, kind } = known.parse(ref);
    refs.add(ref);
    return { name, kind };
  };
  const named = { resource: labelOf(type, config) };
  const main =
    typeof config.store === "string"
      ? within({ ...named, field: "store" }, () => use(config.store as string))
      : undefined;
  const lookups = { credential: (name: string) => run.credential(name), store: use };
  const {
    store: given,
    otherStores,
    sharedStores,
    credential,
    ...form
  } = within(named, () => toForm(RESOURCES[type].shape, config, lookups) as Attributes);
  const found = await Promise.all([...refs].map((ref) => known.find(ref)));
  const stores = found.flatMap(({ value }) => value ?? []);
  const areStoresKnown = isWhollyKnown([given, otherStores, sharedStores]) && found.every((one) => one.isKnown);
  const storeNamespace = given === UNKNOWN ? PLACEHOLDER : main && known.parse([...refs][0] as string).namespace;
  const identities = identify(kind, form, { namespace: storeNamespace });
  if (kind === "Namespace" || kind === "Credentials" || kind === "VaultRole" || kind === "TrustedProfile") {
    const name = typeof credential === "string" ? credential : undefined;
    const declared = within(named, () =>
      declareForPlatform(
        type,
        named.resource,
        form,
        areStoresKnown ? stores : undefined,
        name ? run.credential(name) : credential,
      ),
    );
    return { ...named, refs: [], identities, credential: name, ...declared };
  }
  const resource = resourceOf(type, config, form, given === UNKNOWN ? undefined : storeNamespace);
  const context = {
    resource,
    defaultName: PLACEHOLDER,
    store: given === UNKNOWN ? { name: PLACEHOLDER } : main,
    storeNamespace,
  };

  const parsed = <S extends z.ZodType>(schema: S, make: (form: z.output<S>) => Declaration): Declaring => {
    const { value, isKnown } = parseWithPlaceholders(schema, form, !isWhollyKnown(form));
    return {
      resource,
      refs: [...refs],
      identities,
      lessorRefs: lessorRefsIn(type, config),
      storeNamespace: given === UNKNOWN ? UNKNOWN : storeNamespace,
      value: value && make(value),
      isKnown: isKnown && areStoresKnown,
    };
  };
  const sourced = (secret: DeclaredSecret): Sourced => ({ secret, stores });
  return within({ resource }, () => {
    if (kind === "ExternalSecret")
      return parsed(secretSettings, (value) => ({ kind, value: [sourced(toSecret(value, context))] }));
    if (kind === "SecretSet")
      return parsed(setSettings, (value) => ({
        kind,
        value: toDeclaredSecrets(value, context, toSecret).map(sourced),
      }));
    if (kind === "ClusterExternalSecret") {
      return parsed(fanOutSettings, (value) => {
        const fanOut = toFanOut(value, context);
        return { kind, value: { ...fanOut, each: sourced(fanOut.each) } };
      });
    }
    return parsed(kind === "PushSecret" ? pushDeclaration : clusterPushDeclaration, (value) => ({
      kind,
      value: toPushes(kind, value, context, stores),
    }));
  });
}
