// What a change of manifests does to Secrets, told from the two revisions alone. Pure.

import { isDeepStrictEqual } from "node:util";
import { describe, idOf, type KubeObject, storeObjectOf, targetOf } from "../kube/objects.js";
import type { Inventory } from "../manifests/inventory.js";
import { listOf } from "../schema/errors.js";
import {
  type DeclaredSecret,
  generatorUses,
  merges,
  outlivesDeclaration,
  type StoreRef,
  storesUsedBy,
  syncsOnce,
} from "../schema/external-secret.js";
import { cached } from "../schema/lazy.js";
import { inNamespace, type Selection } from "../schema/namespaces.js";
import { namedStores } from "../schema/push-secret.js";
import { isRaised, versionOf } from "../sync/generated/value.js";
import { remoteUses } from "../sync/sources/admission.js";
import { chosenAmong } from "../sync/sources/selection.js";
import { Flows } from "./trace/flows.js";
import { WORKLOADS } from "./trace/pods.js";

export interface Revision {
  inventory: Inventory;
  /** Every object of it, also those that are not ESO's. */
  objects: KubeObject[];
}

export interface Difference {
  /** Undefined for a Secret. */
  kind?: "PushSecret" | "Namespace";
  secret: string;
  changes: string[];
  /** Those of either revision that use it. */
  workloads?: string[];
}

interface Declared {
  secret: DeclaredSecret;
  /** The provider of each store that it uses, as far as the revision has those. */
  stores: Map<string, unknown>;
  selectors?: Selection["selectors"];
}

/** Stands for the namespaces that a selector finds in the cluster. */
const ANY_NAMESPACE = "*";

function storesOf({ stores }: Inventory, refs: StoreRef[], namespace: string): Map<string, unknown> {
  const names = refs.map((ref) => describe(storeObjectOf(ref, namespace)));
  return new Map(
    names.map((name) => [
      name,
      stores.get(name)?.value && [stores.get(name)?.value?.provider, stores.get(name)?.value?.settings.conditions],
    ]),
  );
}

/** By the Secret's "namespace/name". Several may merge into one. */
function secretsOf({ inventory, objects }: Revision): Map<string, Declared[]> {
  const [all, namespaces] = [new Map<string, Declared[]>(), objects.filter(({ kind }) => kind === "Namespace")];
  const add = (declared: DeclaredSecret, selectors?: Selection["selectors"]): void => {
    const secret = inventory.withGenerators(declared);
    const stores = storesOf(
      inventory,
      storesUsedBy(secret).map(({ ref }) => ref),
      secret.metadata.namespace,
    );
    cached(all, idOf(targetOf(secret)), () => []).push({ secret, stores, selectors });
  };
  for (const { value } of inventory.secrets) add(value);
  for (const { each, selection } of inventory.fanOuts.map(({ value }) => value)) {
    for (const namespace of new Set([...selection.namespaces, ...chosenAmong(namespaces, selection)]))
      add(inNamespace(each, namespace));
    if (selection.selectors.length > 0) add(inNamespace(each, ANY_NAMESPACE), selection.selectors);
  }
  return all;
}

const sourcesOf = ({ secret: { spec, generated, metadata } }: Declared): string[] => {
  const through = (ref: StoreRef | undefined): string =>
    ref ? ` of ${describe(storeObjectOf(ref, metadata.namespace))}` : "";
  return [
    ...remoteUses(spec).map(
      ({ ref: { key, property, version }, store }) =>
        `${key}${property ? `#${property}` : ""}${version ? `@${version}` : ""}${through(store)}`,
    ),
    ...(spec.dataFrom ?? []).flatMap(({ find, sourceRef }) =>
      find ? `find ${JSON.stringify(find)}${through(sourceRef?.storeRef ?? spec.secretStoreRef)}` : [],
    ),
    ...generatorUses(spec).map(({ ref }) => `${ref.kind} "${ref.name}"`),
    ...(generated?.keepIn ? [`${generated.keepIn}${through(spec.secretStoreRef)}`] : []),
  ];
};

/** ESO runs a generator at each sync, and any edit of the object is one. The direct engine goes by `version` alone. */
function whyGenerated(
  before: DeclaredSecret,
  after: DeclaredSecret,
  engine: "direct" | "operator",
): string | undefined {
  if (generatorUses(after.spec).length === 0) return undefined;
  if (generatorUses(before.spec).length === 0) return "it has a generator now";
  if (isRaised(after, { version: versionOf(before) }))
    return `its version goes from ${versionOf(before)} to ${versionOf(after)}`;
  if (engine === "direct") return undefined;
  if (before.metadata.name !== after.metadata.name) return "its ExternalSecret has a new name";
  const isEdited = !isDeepStrictEqual([before.spec, before.metadata], [after.spec, after.metadata]);
  return isEdited && !syncsOnce(after.spec) ? "ESO runs its generators at each edit" : undefined;
}

function changesOf(before: Declared | undefined, after: Declared | undefined, engine: "direct" | "operator"): string[] {
  const what = (one: Declared): string => (merges(one.secret) ? `the keys of ${one.secret.resource} are` : "it is");
  if (!after)
    return before
      ? [`-${what(before)} removed${outlivesDeclaration(before.secret) ? ", and left in the cluster" : ""}`]
      : [];
  if (!before) return [`+${what(after)} added, from ${listOf(sourcesOf(after))}`];
  const [was, is, generated] = [sourcesOf(before), sourcesOf(after), whyGenerated(before.secret, after.secret, engine)];
  const changes = [
    ...(generated ? [`~it is generated anew, as ${generated}`] : []),
    ...was.flatMap((one) => (is.includes(one) ? [] : `-it no longer reads ${one}`)),
    ...is.flatMap((one) => (was.includes(one) ? [] : `+it reads ${one}`)),
    ...[...after.stores].flatMap(([name, now]) => {
      if (!before.stores.has(name) || isDeepStrictEqual(before.stores.get(name), now)) return [];
      return now ? `~it is re-sourced, as ${name} changes` : `-its ${name} is removed`;
    }),
    ...(isDeepStrictEqual(before.selectors, after.selectors) ? [] : ["~it goes to other namespaces"]),
  ];
  return changes.length > 0 || isDeepStrictEqual(before.secret, after.secret)
    ? changes
    : ["~its keys, template or settings change"];
}

function ofPushes(...sides: [Revision, Revision]): Difference[] {
  const [was, is] = sides.map(
    ({ inventory }) =>
      new Map(
        inventory.pushes.map(({ value }) => [
          idOf(value.push.metadata),
          [value, storesOf(inventory, namedStores(value.push.spec), value.push.metadata.namespace)],
        ]),
      ),
  ) as [Map<string, unknown>, Map<string, unknown>];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((secret) => {
    const change = !was.has(secret) ? "+it is added" : is.has(secret) ? "~it changes" : "-it is removed";
    return isDeepStrictEqual(was.get(secret), is.get(secret)) ? [] : { kind: "PushSecret", secret, changes: [change] };
  });
}

function workloadsIn({ objects }: Revision): (id: string) => string[] {
  const { graph } = new Flows(objects);
  const secrets = graph.nodes.filter(({ kind }) => kind === "Secret");
  return (id) => {
    const starts = secrets.filter((one) => idOf(one) === id || idOf({ ...one, namespace: ANY_NAMESPACE }) === id);
    return graph
      .reach(starts, "from")
      .flatMap(({ to }) => (to.kind in WORKLOADS || to.kind === "Ingress" ? to.id : []));
  };
}

export function compareRevisions(
  base: Revision,
  head: Revision,
  engine: "direct" | "operator",
): { differences: Difference[]; unchanged: number } {
  const [was, is, users] = [secretsOf(base), secretsOf(head), [base, head].map(workloadsIn)];
  const namespacesOf = ({ objects }: Revision): string[] =>
    objects.flatMap(({ kind, metadata }) => (kind === "Namespace" ? metadata.name : []));
  const gone = namespacesOf(base).filter((name) => !namespacesOf(head).includes(name));
  const ids = [...new Set([...was.keys(), ...is.keys()])].sort();
  const secrets = ids.flatMap((id): Difference[] => {
    const [before = [], after = []] = [was.get(id), is.get(id)];
    const resources = [...new Set([...before, ...after].map(({ secret }) => secret.resource))];
    const named = (all: Declared[], resource: string): Declared | undefined =>
      all.find(({ secret }) => secret.resource === resource);
    const own =
      Math.max(before.length, after.length) === 1
        ? changesOf(before[0], after[0], engine)
        : resources.flatMap((resource) => changesOf(named(before, resource), named(after, resource), engine));
    const changes =
      after.length > 0 && gone.includes(id.split("/")[0] ?? "") ? ["-its namespace is removed", ...own] : own;
    return changes.length > 0
      ? [{ secret: id, changes, workloads: [...new Set(users.flatMap((of) => of(id)))].sort() }]
      : [];
  });
  const namespaces = gone.map(
    (secret): Difference => ({ kind: "Namespace", secret, changes: ["-it is removed, with all that it holds"] }),
  );
  return { differences: [...namespaces, ...secrets, ...ofPushes(base, head)], unchanged: ids.length - secrets.length };
}
