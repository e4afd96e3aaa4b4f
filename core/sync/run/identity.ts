// What a declaration is: the objects that it asks for, each as a value. Pure.
import { describe, type Kind } from "../../kube/objects.js";
import { quote } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";

/** A field that is undefined is not known, and may be anything. */
export interface Identity {
  kind: Kind;
  name?: string;
  namespace?: string;
  /** The cluster's or the manager's address. */
  server?: string;
  /** The keys of a merge, or the properties of a remote key. Undefined for the whole. */
  parts?: readonly string[];
  /** Of a remote key: a digest of its place within its manager, however a store spells it. */
  path?: string;
  /** Of a remote key: a digest of the manager's own id for it, which is the same at each of the manager's addresses. */
  instance?: string;
}

const mayEqual = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b;

/** Whether the two may be one object, or share a part of one. */
export function overlaps(a: Identity, b: Identity): boolean {
  const isNamesake = a.path && b.path ? a.path === b.path : mayEqual(a.name, b.name);
  const sharesParts = !a.parts || !b.parts || a.parts.some((part) => b.parts?.includes(part));
  const fields = ["kind", "namespace", "server", "instance"] as const;
  return isNamesake && sharesParts && fields.every((field) => mayEqual(a[field], b[field]));
}

/** All spellings of one remote key end alike. */
const indexOf = ({ kind, name }: Identity): string | undefined =>
  name === undefined ? undefined : `${kind} ${kind === "RemoteKey" ? name.split("/").at(-1)?.toLowerCase() : name}`;

/** A set of identities, each with whatever its owner wants to find by it. */
export class Identities<T = undefined> {
  private readonly byName = new Map<string | undefined, { identity: Identity; value: T }[]>();

  static of(all: Iterable<Identity>): Identities {
    const set = new Identities();
    for (const identity of all) set.add(identity, undefined);
    return set;
  }

  add(identity: Identity, value: T): void {
    cached(this.byName, indexOf(identity), () => []).push({ identity, value });
  }

  overlapping(identity: Identity): { identity: Identity; value: T }[] {
    const index = indexOf(identity);
    const candidates =
      index === undefined
        ? [...this.byName.values()]
        : [this.byName.get(index) ?? [], this.byName.get(undefined) ?? []];
    return candidates.flat().filter((one) => overlaps(one.identity, identity));
  }

  has(identity: Identity): boolean {
    return this.overlapping(identity).length > 0;
  }
}

const OF_MANAGERS: Kind[] = ["RemoteKey", "VaultRole", "VaultPolicy", "TrustedProfile", "File"];

export const isInCluster = ({ kind }: Identity): boolean => !OF_MANAGERS.includes(kind);

/** An object of a cluster is named with that cluster. */
export const inCluster = (identity: Identity, server: string | undefined): Identity =>
  isInCluster(identity) ? { ...identity, server } : identity;

export function describeIdentity({ kind, name = "", namespace }: Identity): string {
  return kind === "RemoteKey" ? `the remote key ${quote(name)}` : describe({ kind, name, namespace });
}
