// On a first run most Secrets are not there yet, and one listing of a namespace says so for all of them.
import type { Objects } from "../../kube/api.js";
import type { DataObject, ObjectRef } from "../../kube/objects.js";
import { cached } from "../../schema/lazy.js";

/** Below this, a listing saves too little to be worth a request that may be refused. */
const FEWEST_TO_LIST = 100;
const MOST_NAMES = 5000;

interface Group {
  size: number;
  /** The names of the namespace's Secrets. Undefined where each must be read. */
  present?: Promise<Set<string> | undefined>;
}

export class FirstReads {
  /** By namespace, until the first read: a listing tells nothing about a Secret that is declared after it. */
  private readonly groups = new Map<string | undefined, Group>();

  constructor(private readonly api: Objects) {}

  /** Gives the read of this Secret. */
  add(ref: ObjectRef): () => Promise<DataObject | undefined> {
    const group = cached(this.groups, ref.namespace, (): Group => ({ size: 0 }));
    group.size++;
    return () => this.read(ref, group);
  }

  private async read(ref: ObjectRef, group: Group): Promise<DataObject | undefined> {
    const { api } = this;
    const { kind, namespace } = ref;
    if (group.present) return (await group.present)?.has(ref.name) === false ? undefined : api.get(ref);
    this.groups.delete(namespace);
    const first = api.get<DataObject>(ref);
    const list = (live: unknown): Group["present"] =>
      live ? undefined : api.namesIn?.({ kind, namespace }, Math.min(group.size, MOST_NAMES));
    // The right to list is not one that we ask for, so a refusal is no fault.
    group.present = group.size < FEWEST_TO_LIST ? Promise.resolve(undefined) : first.then(list).catch(() => undefined);
    return first;
  }
}
