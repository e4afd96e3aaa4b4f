// What the sync resource's input `declared` says of a declaration, for unit tests, policies and `preview --json`.
import * as pulumi from "@pulumi/pulumi";
import { type DeclaredSecret, generatorUses, storeRefsOf, targetName } from "../../core/schema/external-secret.js";
import { cached } from "../../core/schema/lazy.js";
import { EACH_NAMESPACE, type Selection } from "../../core/schema/namespaces.js";
import { PLACEHOLDER } from "../../core/schema/parse.js";
import { type DeclaredPush, namedStores, remotesOf } from "../../core/schema/push-secret.js";
import { defined, isPlainObject } from "../../core/schema/shapes.js";
import { outputOf } from "../inputs/outputs.js";

/**
 * One entry of the input `declared`, which the child of each component that syncs or pushes has. It stands for up to
 * 200 Secrets that have the same namespace and stores, and holds no value.
 */
export interface Declaration {
  /** Missing for a ClusterExternalSecret and a ClusterPushSecret, which have `namespaces` and `namespaceSelectors`. */
  namespace?: string;
  /** The namespaces that it chooses by name. */
  namespaces?: string[];
  /** The labels by which it chooses them. */
  namespaceSelectors?: object[];
  /** The first store, by its name. */
  store?: string;
  /** The others, where entries name their own. */
  otherStores?: string[];
  /** The keys that are read or pushed to, by the Secret's name. A `find` stands as its path and "*", and a name that a preview does not know starts with "not-yet-known". */
  remoteKeys: Record<string, string[]>;
  /** The kinds of its generators. */
  generators?: string[];
}

const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function common(
  { name, namespace }: { name: string; namespace: string },
  stores: string[],
  keys: string[],
  selection?: Selection,
): Declaration {
  const [store, ...others] = new Set(stores);
  return {
    namespace: namespace === EACH_NAMESPACE ? undefined : namespace,
    namespaces: selection?.namespaces,
    namespaceSelectors: selection?.selectors,
    store,
    otherStores: some(others),
    remoteKeys: { [name]: [...new Set(keys)] },
  };
}

export function showSecret(secret: DeclaredSecret, selection?: Selection): Declaration {
  const { spec, metadata, generators = [] } = secret;
  const keys = [
    ...(spec.data ?? []).map(({ remoteRef }) => remoteRef.key),
    ...(spec.dataFrom ?? []).flatMap(({ extract, find }) => extract?.key ?? (find ? `${find.path ?? ""}*` : [])),
  ];
  const kinds = generatorUses(spec).map(
    ({ ref }) => generators.find((one) => one.ref.name === ref.name)?.kind ?? ref.kind,
  );
  const stores = storeRefsOf(spec).map(({ ref }) => ref.name);
  return defined({
    ...common({ ...metadata, name: targetName(secret) }, stores, keys, selection),
    generators: some(kinds),
  });
}

export function showPush({ spec, metadata, values }: DeclaredPush, selection?: Selection): Declaration {
  const [stores, keys] = [namedStores(spec).map(({ name }) => name), remotesOf(spec).map(({ key }) => key)];
  const name = (values ? undefined : spec.selector.secret?.name) ?? metadata.name;
  return defined(common({ ...metadata, name }, stores, keys, selection));
}

/** Pulumi 3.277 copies a map once for each of its keys, so one map of 10,000 names costs it half a minute. */
const MOST_NAMES_IN_ENTRY = 200;

function split({ remoteKeys, ...shared }: Declaration): Declaration[] {
  const names = Object.entries(remoteKeys);
  return Array.from({ length: Math.ceil(names.length / MOST_NAMES_IN_ENTRY) }, (_, part) => ({
    ...shared,
    remoteKeys: Object.fromEntries(names.slice(part * MOST_NAMES_IN_ENTRY, (part + 1) * MOST_NAMES_IN_ENTRY)),
  }));
}

/** State holds this input, so what a set's members share is said once. */
function grouped(all: Declaration[]): Declaration[] {
  const groups = new Map<string, Declaration>();
  for (const { remoteKeys, ...shared } of all) {
    const group = cached(groups, JSON.stringify(shared), (): Declaration => ({ ...shared, remoteKeys: {} }));
    for (const [name, keys] of Object.entries(remoteKeys))
      group.remoteKeys[name] = Object.hasOwn(group.remoteKeys, name)
        ? [...(group.remoteKeys[name] ?? []), ...keys]
        : keys;
  }
  return [...groups.values()].flatMap(split);
}

function withUnknowns(value: unknown): unknown {
  if (typeof value === "string") return value.includes(PLACEHOLDER) ? outputOf(Promise.resolve(undefined)) : value;
  if (Array.isArray(value)) return value.map(withUnknowns);
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withUnknowns(item)]))
    : value;
}

/** `isSecret` is for a declaration that was given a Pulumi secret, which may be one of these names. */
export function asInput(all: Declaration[] | undefined, isKnown: boolean, isSecret: boolean): unknown {
  if (!all) return outputOf(Promise.resolve(undefined));
  const shown = isKnown ? grouped(all) : withUnknowns(grouped(all));
  return isSecret ? pulumi.secret(shown) : shown;
}
