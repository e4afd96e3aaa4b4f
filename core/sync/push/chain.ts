// A Secret feeds a push, the push a remote key, and the key other Secrets. This finds those links among one run's
// declarations, so that a reader is synced after the push that feeds it.

import type { PushRules } from "../../backends/backend.js";
import { listOf } from "../../schema/errors.js";
import { isPeriodic, type RemoteRef, type StoreRef } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import { namedStores, type PushEntry } from "../../schema/push-secret.js";
import { findStore, type Pushing, remoteUses, type Sourced } from "../admission.js";
import type { Declarations, DeclaredPart, DeclaredWrite } from "../declarations.js";
import { placeOf, rulesOf } from "./rules.js";

export function writesOf({ push, stores }: Pushing): { place: string; entry: PushEntry; rules: PushRules }[] {
  return namedStores(push.spec).flatMap((ref) => {
    const store = findStore({ secret: push, stores }, ref);
    const rules = rulesOf(store);
    if (!store || !rules) return [];
    return (push.spec.data ?? []).map((entry) => ({
      place: placeOf(store, entry.match.remoteRef.remoteKey, push.metadata.namespace),
      entry,
      rules,
    }));
  });
}

export function placeRead(sourced: Sourced, { key }: RemoteRef, from: StoreRef | undefined): string {
  const store = findStore(sourced, from ?? sourced.secret.spec.secretStoreRef);
  return store ? placeOf(store, key, sourced.secret.metadata.namespace) : "";
}

/** None for a Secret that does not follow its manager. */
function readsOf({ sourced }: DeclaredPart): { place: string; property?: string }[] {
  if (!sourced || !isPeriodic(sourced.secret.spec)) return [];
  return remoteUses(sourced.secret.spec).map(({ ref, store }) => ({
    place: placeRead(sourced, ref, store),
    property: ref.property,
  }));
}

export class Chain {
  /** By place. Filled on first use, as most runs have no push. */
  private readonly readers = new Map<string, Set<DeclaredPart>>();
  private indexed = 0;
  private readonly pushes = new Map<string, { write: DeclaredWrite; property?: string }[]>();

  constructor(private readonly declarations: Declarations) {}

  add(write: DeclaredWrite): void {
    for (const { place, entry } of writesOf(write))
      cached(this.pushes, place, () => []).push({ write, property: entry.match.remoteRef.property });
  }

  /** The declarations of the Secret that it pushes. */
  sourcesOf({ push: { spec, metadata }, server }: DeclaredWrite): DeclaredPart[] {
    return this.declarations.of(server, {
      kind: "Secret",
      namespace: metadata.namespace,
      name: spec.selector.secret?.name ?? "",
    });
  }

  private pushesTo(reader: DeclaredPart): DeclaredWrite[] {
    const overlap = (a = "", b = ""): boolean => a.startsWith(b) || b.startsWith(a);
    return (this.pushes.size > 0 ? readsOf(reader) : []).flatMap(({ place, property }) =>
      (this.pushes.get(place) ?? []).flatMap((one) => (overlap(one.property, property) ? one.write : [])),
    );
  }

  /** Every push whose values reach this one, which in a loop is also this one. */
  upstreamOf(write: DeclaredWrite, counts: (write: DeclaredWrite) => boolean = () => true): Set<DeclaredWrite> {
    const before = (one: DeclaredWrite): DeclaredWrite[] =>
      this.sourcesOf(one).flatMap((part) => this.pushesTo(part).filter(counts));
    const all = new Set(before(write));
    for (const one of all) for (const earlier of before(one)) all.add(earlier);
    return all;
  }

  /** The pushes that must come before the Secret. One that the Secret feeds in turn is left out. */
  feedersOf(reader: DeclaredPart): DeclaredWrite[] {
    const isFedBack = (write: DeclaredWrite): boolean =>
      [write, ...this.upstreamOf(write)].some((one) => this.sourcesOf(one).includes(reader));
    return [...new Set(this.pushesTo(reader))].filter((write) => !isFedBack(write));
  }

  /** Those that have something to push, or have pushed it in this run, in words. */
  awaitedBy(reader: DeclaredPart, ...progress: DeclaredWrite["progress"][]): string | undefined {
    return (
      listOf(this.feedersOf(reader).flatMap((one) => (progress.includes(one.progress) ? one.push.resource : []))) ||
      undefined
    );
  }

  /** The Secrets of the run that must come after the push. */
  readersOf(write: DeclaredWrite): DeclaredPart[] {
    for (const part of this.declarations.secrets.slice(this.indexed))
      for (const { place } of readsOf(part)) cached(this.readers, place, () => new Set()).add(part);
    this.indexed = this.declarations.secrets.length;
    return writesOf(write)
      .flatMap(({ place }) => [...(this.readers.get(place) ?? [])])
      .filter((part) => this.feedersOf(part).includes(write));
  }

  /** Call it when a push is planned or has written: the run may have read that key already. */
  warningAbout(write: DeclaredWrite): string | undefined {
    const early = write.progress ? this.readersOf(write).filter(({ progress }) => progress !== undefined) : [];
    if (early.length === 0) return undefined;
    const names = listOf([...new Set(early.map(({ resource }) => resource))]);
    return `${names} reads what this pushes and comes before it, so it keeps the old value until its next sync. Give it dependsOn for this push (depends_on in Terraform)`;
  }
}

const chains = new WeakMap<Declarations, Chain>();

export const chainOf = ({ declarations }: { declarations: Declarations }): Chain =>
  cached(chains, declarations, () => new Chain(declarations));
