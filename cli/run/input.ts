// ESO's YAML, with the cluster behind it, becomes declarations.

import { directBackend } from "../../core/backends/stores.js";
import {
  type ClusterView,
  chosenAmong,
  Engine,
  type EngineSettings,
  Graph,
  getIfServed,
  refuseOperatorOnly,
  type Sourced,
  spread,
  untilAborted,
  viewOf,
} from "../../core/engine/seam.js";
import type { Declaration } from "../../core/forms/declaration.js";
import type { KubeApi } from "../../core/kube/api.js";
import { describe, type KubeObject, type ObjectRef, storeObjectOf } from "../../core/kube/objects.js";
import { type Found, foundInCluster } from "../../core/manifests/documents.js";
import type { Entry, Inventory } from "../../core/manifests/inventory.js";
import { BATCH_WIDTH, forEachAtOnce } from "../../core/net/pool.js";
import { asFault, Fault, invalid, within } from "../../core/schema/errors.js";
import { type DeclaredSecret, type StoreRef, storesUsedBy } from "../../core/schema/external-secret.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import type { Selection } from "../../core/schema/namespaces.js";
import { type DeclaredPush, namedStores } from "../../core/schema/push-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";

export type Placed = { resource: string; metadata: { namespace: string } };

export class Input {
  readonly engine: Engine;
  readonly api: () => KubeApi;
  private readonly isRehearsal: boolean;
  private readonly storeLookUps = new Map<string, Promise<void>>();

  constructor(
    readonly inventory: Inventory,
    settings: Pick<EngineSettings, "api" | "timeout" | "rehearsal">,
    readonly signal?: AbortSignal,
    private readonly progress?: (done: number, total: number) => void,
  ) {
    [this.api, this.isRehearsal] = [settings.api, settings.rehearsal !== undefined];
    const live = viewOf(settings.api);
    const lookUp: ClusterView["lookUp"] = async (ref) =>
      inventory.objects.get(describe(ref)) ?? this.inCluster(ref, () => live.lookUp(ref));
    this.engine = new Engine({ ...settings, cluster: { ...live, lookUp } }, { graph: new Graph(), signal });
  }

  private inCluster<T>(ref: ObjectRef, read: () => Promise<T>): Promise<T> {
    return (async () => read())().catch((error: unknown) => {
      const { kind, cause, field } = asFault(error).details;
      throw new Fault({
        kind,
        cause: `${describe(ref)} is not in the input, and ${field ? `${field}: ` : ""}${cause}`,
        fix: "Add it with -f, or give access to the cluster",
      });
    });
  }

  private async store(ref: ObjectRef): Promise<DeclaredStore> {
    const what = describe(ref);
    if (!this.inventory.stores.has(what)) {
      await cached(this.storeLookUps, what, async () => {
        const content = await this.inCluster(ref, () => getIfServed<KubeObject & { spec: object }>(this.api(), ref));
        if (content) this.inventory.add(foundInCluster(content));
      });
    }
    const entry = this.inventory.stores.get(what);
    if (!entry)
      throw invalid(
        `${what} is neither in the input nor in the cluster`,
        "Correct its name or kind, or add its file with -f",
      );
    if (!entry.value) throw invalid(`${what} is not valid`, "Correct it first");
    return entry.value;
  }

  /** Throws unless the direct engine can use each of them. */
  private async storesOf(refs: { ref: StoreRef; field: string }[], namespace: string): Promise<DeclaredStore[]> {
    const stores: DeclaredStore[] = [];
    for (const { ref, field } of new Map(
      refs.map((one) => [describe(storeObjectOf(one.ref, namespace)), one]),
    ).values()) {
      const store = await within({ field }, () => this.store(storeObjectOf(ref, namespace)));
      within({ field: store.resource }, () => directBackend(store));
      stores.push(store);
    }
    return stores;
  }

  private checked<D extends Declaration>(declaration: D): D {
    this.engine.check(declaration);
    return declaration;
  }

  /** Throws unless the direct engine can run the declaration with these stores. */
  async declarationOf(declared: DeclaredSecret): Promise<{ kind: "ExternalSecret"; value: [Sourced] }> {
    refuseOperatorOnly(declared.spec);
    const secret = this.inventory.withGenerators(declared);
    const { spec, metadata } = secret;
    const stores = await this.storesOf(storesUsedBy(secret), metadata.namespace);
    // A value that `keepIn` kept until now is fetched from there.
    const main =
      spec.secretStoreRef &&
      this.inventory.stores.get(describe(storeObjectOf(spec.secretStoreRef, metadata.namespace)))?.value;
    if (main && !stores.includes(main)) stores.push(main);
    return this.checked({ kind: "ExternalSecret", value: [{ secret, stores }] as [Sourced] });
  }

  /** One entry for each chosen namespace. In a rehearsal, those are the ones that the input names or holds. */
  private async spreadAll<T extends Placed>(entries: Entry<{ each: T; selection?: Selection }>[]): Promise<Entry<T>[]> {
    const inInput = [...this.inventory.objects].flatMap(([what, object]) =>
      what.startsWith("Namespace ") ? object : [],
    );
    const namespacesOf = async (selection: Selection): Promise<string[]> =>
      this.isRehearsal
        ? [...new Set([...selection.namespaces, ...chosenAmong(inInput, selection)])]
        : untilAborted(this.engine.cluster.chosenNamespaces(selection), this.signal);
    const all = await this.forEach(
      entries.map(({ value, found }) => ({ value: { ...value, resource: value.each.resource }, found })),
      async ({ each, selection }, found) =>
        (await spread(each, selection, namespacesOf)).map((value) => ({ value, found })),
    );
    return all.flat();
  }

  /** The input's ExternalSecrets, and those that its ClusterExternalSecrets stand for. */
  readonly secrets = lazy(async () => [...this.inventory.secrets, ...(await this.spreadAll(this.inventory.fanOuts))]);

  /** Gives each declaration's result in the input's order. A failure becomes one of the inventory's faults. */
  async forEach<D extends { resource: string }, T>(
    entries: Entry<D>[],
    task: (declared: D, found: Found) => Promise<T>,
  ): Promise<T[]> {
    const [results, faults] = [[] as T[][], [] as Fault[][]];
    const { signal, progress } = this;
    let done = 0;
    await forEachAtOnce(entries.entries(), BATCH_WIDTH, async ([index, { value, found }]) => {
      if (signal?.aborted) return;
      try {
        results[index] = [await task(value, found)];
      } catch (error) {
        const { resource = value.resource, location = found.locate(), ...details } = asFault(error).details;
        if (!signal?.aborted) faults[index] = [new Fault({ ...details, resource, location })];
      }
      progress?.(++done, entries.length);
    });
    for (const fault of faults.flat()) this.inventory.faults.push(fault);
    return results.flat();
  }

  /** The input's PushSecrets, and those that its ClusterPushSecrets stand for. */
  readonly pushes = lazy(() =>
    this.spreadAll(
      this.inventory.pushes.map(({ value: { push, selection }, found }) => ({
        value: { each: push, selection },
        found,
      })),
    ),
  );

  async declarationOfPush(push: DeclaredPush): Promise<Declaration> {
    const refs = namedStores(push.spec).map((ref) => ({ ref, field: "secretStoreRefs" }));
    return this.checked({
      kind: "PushSecret",
      value: { push, stores: await this.storesOf(refs, push.metadata.namespace) },
    });
  }
}
