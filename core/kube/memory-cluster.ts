import type { Objects } from "./api.js";
import { describe, type KubeObject, type ObjectRef } from "./objects.js";
import { Raced } from "./refusals.js";

/** Takes the place of a cluster for `eval`, so that it runs the very code that `apply` does. */
export class MemoryCluster implements Objects {
  readonly access = { server: "memory", tls: {} };
  private readonly objects: Map<string, KubeObject>;
  private versions = 0;

  constructor(initial: ReadonlyMap<string, KubeObject>) {
    this.objects = new Map(initial);
  }

  async get<T extends KubeObject>(ref: ObjectRef): Promise<T | undefined> {
    return this.objects.get(describe(ref)) as T | undefined;
  }

  private put<T extends KubeObject>(ref: ObjectRef, object: T): T {
    const stored = { ...object, metadata: { ...object.metadata, resourceVersion: String(++this.versions) } };
    this.objects.set(describe(ref), stored);
    return stored;
  }

  async create<T extends KubeObject>(ref: ObjectRef, object: T): Promise<T> {
    if (this.objects.has(describe(ref))) throw new Raced(describe(ref));
    return this.put(ref, object);
  }

  async replace<T extends KubeObject>(ref: ObjectRef, object: T): Promise<T> {
    if (this.objects.get(describe(ref))?.metadata.resourceVersion !== object.metadata.resourceVersion)
      throw new Raced(describe(ref));
    return this.put(ref, object);
  }

  /** Only workloads are patched, and there are none here. */
  async patch(): Promise<undefined> {}

  async remove(ref: ObjectRef): Promise<void> {
    this.objects.delete(describe(ref));
  }
}
