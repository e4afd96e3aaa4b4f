// Stores, and what refers to them and to generators.

import { admits } from "../../core/backends/conditions.js";
import { backendOf, provider } from "../../core/backends/stores.js";
import { quote } from "../../core/schema/errors.js";
import type { ExternalSecretSpec, StoreKind } from "../../core/schema/external-secret.js";
import { HINTS } from "../../core/schema/gitops.js";
import { cached } from "../../core/schema/lazy.js";
import { check, type Path, suggest } from "../../core/schema/parse.js";
import { isPlainObject } from "../../core/schema/shapes.js";
import { checkReferences, type DeclaredStore, type StoreSettings } from "../../core/schema/store.js";
import { PUSH_SPECS, SECRET_SPECS } from "./schema.js";
import { hasVariable, type Subject } from "./subject.js";

const NAME_LABEL = "kubernetes.io/metadata.name";
const declared = new WeakMap<Subject, DeclaredStore | undefined>();

/** Undefined for a store that has fields which our own backends lack. */
function asDeclared(store: Subject): DeclaredStore | undefined {
  return cached(declared, store, () => {
    const { value } = check(provider, store.at("spec", "provider"));
    const { name, resource, namespaces } = store;
    const namespace = namespaces.length === 1 ? namespaces[0] : undefined;
    return value && { kind: store.kind as StoreKind, name, resource, namespace, provider: value, settings: {} };
  });
}

/** What ESO's providers check beyond the CRD, for those that we have a backend for. */
export function checkStore(subject: Subject): void {
  const store = subject.kind.endsWith("SecretStore") ? asDeclared(subject) : undefined;
  if (!store) return;
  subject.attempt(["spec"], () => checkReferences(store));
  subject.attempt(["spec"], () => backendOf(store)?.checkEso?.(store.provider.config, store));
}

interface Use {
  path: Path;
  kind: string;
  name: string;
  /** The remote references that are read through it. */
  reads: Path[];
}

function usesOf(subject: Subject): Use[] {
  const uses = new Map<string, Use>();
  const add = (path: Path, ...reads: Path[]): void => {
    const ref = subject.at(...path);
    if (!isPlainObject(ref) || !ref.name) return;
    const use = { path, kind: String(ref.kind ?? "SecretStore"), name: String(ref.name), reads: [] };
    cached(uses, `${use.kind} ${use.name}`, (): Use => use).reads.push(...reads);
  };
  const [secret, push] = [SECRET_SPECS[subject.kind], PUSH_SPECS[subject.kind]];
  for (const [list, field] of secret
    ? ([
        ["data", "remoteRef"],
        ["dataFrom", "extract"],
      ] as const)
    : []) {
    for (const [index, { sourceRef }] of (
      (subject.at(...(secret ?? [])) as ExternalSecretSpec)[list] ?? []
    ).entries()) {
      const entry = [...(secret ?? []), list, index];
      if (sourceRef?.generatorRef) add([...entry, "sourceRef", "generatorRef"]);
      else
        add(sourceRef ? [...entry, "sourceRef", "storeRef"] : [...(secret ?? []), "secretStoreRef"], [...entry, field]);
    }
  }
  if (push) {
    add([...push, "selector", "generatorRef"]);
    for (const index of ((subject.at(...push, "secretStoreRefs") ?? []) as unknown[]).keys())
      add([...push, "secretStoreRefs", index]);
  }
  return [...uses.values()];
}

/** "maybe" where a label could admit it: anyone may add one to a namespace. */
function verdictOf(store: Subject, user: Subject, namespace: string): "yes" | "no" | "not by its labels" | "maybe" {
  const conditions =
    (store.kind === "ClusterSecretStore" && (store.at("spec", "conditions") as StoreSettings["conditions"])) || [];
  if (conditions.length === 0 || store.mayChange(["spec", "conditions"]) || hasVariable(JSON.stringify(conditions)))
    return "yes";
  const selectors = conditions.flatMap(({ namespaceSelector }) => namespaceSelector ?? []);
  const object = selectors.length > 0 ? user.repository.beside(user.found, "Namespace", namespace) : undefined;
  const { labels = {} } = (object?.content.metadata ?? {}) as { labels?: Record<string, string> };
  if (admits({ kind: "ClusterSecretStore", settings: { conditions } }, namespace, labels)) return "yes";
  const keys = selectors.flatMap(({ matchLabels = {}, matchExpressions = [] }) => [
    ...Object.keys(matchLabels),
    ...matchExpressions.map(({ key }) => key),
  ]);
  return keys.every((key) => key === NAME_LABEL) ? "no" : object ? "not by its labels" : "maybe";
}

function checkConditions(subject: Subject, { path }: Use, stores: Subject[]): void {
  const listed = subject.kind === "ClusterExternalSecret" ? ((subject.at("spec", "namespaces") ?? []) as string[]) : [];
  const namespaces = subject.kind.startsWith("Cluster")
    ? listed.filter((one) => !hasVariable(one))
    : subject.namespaces;
  const verdicts = namespaces.map((namespace) =>
    namespace ? stores.map((store) => verdictOf(store, subject, namespace)) : ["maybe"],
  );
  for (const [index, all] of verdicts.entries()) {
    if (all.includes("yes") || all.includes("maybe")) continue;
    const cause = `the conditions of ${stores[0]?.resource} shut namespace ${quote(namespaces[index] ?? "")} out`;
    // An overlay for another namespace may work, and so may the other namespaces of a ClusterExternalSecret.
    const isCertain = verdicts.flat().every((one) => one === "no");
    subject.report(
      { path, cause, fix: "Add the namespace to them, or use another store" },
      isCertain ? "error" : "warning",
    );
  }
}

function checkReads(subject: Subject, { reads }: Use, stores: Subject[]): void {
  const [store, ...others] = stores.map((one) => (one.mayChange(["spec", "provider"]) ? undefined : asDeclared(one)));
  if (!store || others.some((one) => one?.provider.name !== store.provider.name)) return;
  for (const path of reads.filter((one) => subject.at(...one) && !hasVariable(JSON.stringify(subject.at(...one))))) {
    const use = path.at(-1) === "extract" ? "extract" : "read";
    subject.attempt(path, () => backendOf(store)?.checkRef?.(subject.at(...path) as never, use));
  }
}

const mayShareNamespace = (a: Subject, b: Subject): boolean =>
  a.namespaces.some((one) => one === undefined || b.namespaces.some((other) => other === undefined || other === one));

export function checkUses(subjects: Subject[]): void {
  const named = new Map<string, Subject[]>();
  for (const one of subjects) cached(named, `${one.kind} ${one.name}`, () => []).push(one);
  const namesOf = (kind: string): string[] =>
    [...named.keys()].flatMap((key) => (key.startsWith(`${kind} `) ? key.slice(kind.length + 1) : []));
  // The folder of one stage of a render has its stores in another.
  const isLastStage = subjects.every(
    (one) =>
      (one.kind in SECRET_SPECS || one.kind in PUSH_SPECS) &&
      HINTS.some((hint) => one.at("metadata", "annotations", hint)),
  );
  const fixes = new Map<string, string>();
  const fixFor = ({ kind, name }: Use): string =>
    cached(fixes, `${kind} ${name}`, () => {
      const otherKind = kind === "SecretStore" ? "ClusterSecretStore" : "SecretStore";
      if (kind.endsWith("Store") && named.has(`${otherKind} ${name}`))
        return `Set kind to ${otherKind} if you meant that`;
      const meant = suggest(
        name,
        namesOf(kind).filter((one) => one !== name),
      );
      return meant
        ? `Write "${meant}" if you meant that`
        : "Ignore this if it is kept elsewhere, or add its file with -f";
    });

  for (const subject of subjects.filter(({ hasShape }) => hasShape)) {
    for (const use of usesOf(subject).filter(({ kind, name }) => !hasVariable(kind + name))) {
      const { kind, name, path } = use;
      const found = (named.get(`${kind} ${name}`) ?? []).filter(
        (one) => kind.startsWith("Cluster") || mayShareNamespace(one, subject),
      );
      if (found.length === 0 && subject.isSound && !subject.mayChange(path))
        subject.say(
          { path, cause: `${kind} ${quote(name)} is not in the input`, fix: fixFor(use) },
          "warning",
          isLastStage,
        );
      if (found.length === 0 || !kind.endsWith("Store") || !found.every(({ hasShape }) => hasShape)) continue;
      subject.attempt(path, () => checkConditions(subject, use, found));
      checkReads(subject, use, found);
    }
  }
}
