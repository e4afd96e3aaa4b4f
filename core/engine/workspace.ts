// The input and the cluster behind it, as the direct engine needs them.

import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import type { Flags } from "../../cli/command.js";
import { accessOf } from "../../cli/input.js";
import { isStopping, whenStopping } from "../../cli/stopping.js";
import { directBackend } from "../backends/stores.js";
import { Interrupted } from "../content/go/budget.js";
import { connectTo, type KubeApi, type Objects } from "../kube/api.js";
import { describe, type ObjectRef } from "../kube/objects.js";
import { foundInCluster } from "../manifests/documents.js";
import type { Entry, Inventory } from "../manifests/inventory.js";
import { forEachAtOnce } from "../net/pool.js";
import { asFault, Fault, invalid, within } from "../schema/errors.js";
import { type DeclaredSecret, type StoreRef, storeRefsOf } from "../schema/external-secret.js";
import { cached, lazy } from "../schema/lazy.js";
import { inNamespace, type Selection } from "../schema/namespaces.js";
import { parse } from "../schema/parse.js";
import type { DeclaredPush } from "../schema/push-secret.js";
import { duration } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";
import { checkSources, refuseOperatorOnly, type Sourced, storeKey, storeObjectOf } from "../sync/admission.js";
import { BATCH_WIDTH } from "../sync/batch.js";
import { type ClusterView, viewOf } from "../sync/cluster.js";
import { Declarations } from "../sync/declarations.js";
import { Logins } from "../sync/direct/logins.js";
import { type DirectContext, SecretReconciler } from "../sync/direct/secret-reconciler.js";
import { type EsoObject, getIfServed } from "../sync/operator/objects.js";
import { PushReconciler } from "../sync/push/reconciler.js";
import { namedStores } from "../sync/push/rules.js";
import { chosenAmong, chosenNamespaces } from "../sync/selection.js";

/** After a signal, a login that hangs must not hold the exit off. */
const LOG_OUT_MS = 3000;

function showProgress(done: number, total: number): void {
  if (!isatty(2) || total < 2 || (done % Math.ceil(total / 100) !== 0 && done < total)) return;
  process.stderr.write(`\r\x1b[K${done < total ? `${done} of ${total}` : ""}`);
}

export class Workspace {
  readonly api: () => KubeApi;
  readonly cluster: ClusterView;
  readonly logins: Logins;
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly stopped = whenStopping().then(() => {
    for (const reject of this.waiting) reject(new Interrupted());
  });
  private readonly declarations = new Declarations();
  private readonly storeLookUps = new Map<string, Promise<void>>();

  constructor(
    flags: Flags,
    readonly inventory: Inventory,
  ) {
    const timeout = parse(duration.optional(), flags.requestTimeout, ["request-timeout"]);
    this.api = lazy(() => connectTo(accessOf(flags), timeout));
    const live = viewOf(this.api);
    this.cluster = {
      ...live,
      lookUp: async (ref) => inventory.objects.get(describe(ref)) ?? this.inCluster(ref, () => live.lookUp(ref)),
    };
    this.logins = new Logins(this.cluster, { timeout });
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
        const content = await this.inCluster(ref, () => getIfServed<EsoObject>(this.api(), ref));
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
    for (const { ref, field } of new Map(refs.map((one) => [storeKey(one.ref, namespace), one])).values()) {
      const store = await within({ field }, () => this.store(storeObjectOf(ref, namespace)));
      within({ field: store.resource }, () => directBackend(store));
      stores.push(store);
    }
    return stores;
  }

  /** Throws unless the direct engine can run the declaration with these stores. */
  async sourcesOf(declared: DeclaredSecret): Promise<Sourced> {
    refuseOperatorOnly(declared.spec);
    const secret = this.inventory.withGenerators(declared);
    const stores = await this.storesOf(storeRefsOf(secret.spec), secret.metadata.namespace);
    checkSources({ secret, stores });
    return { secret, stores };
  }

  /** Without a cluster, the namespaces are those that the input names or holds. */
  private async namespacesOf(selection: Selection, isOffline: boolean): Promise<string[]> {
    if (!isOffline) return this.untilStopped(chosenNamespaces(this.api(), selection));
    const held = [...this.inventory.objects].flatMap(([what, object]) => (what.startsWith("Namespace ") ? object : []));
    return [...new Set([...selection.namespaces, ...chosenAmong(held, selection)])];
  }

  /** One entry for each chosen namespace. */
  private async spread<T extends { resource: string; metadata: object }>(
    entries: Entry<{ each: T; selection?: Selection }>[],
    isOffline = false,
  ): Promise<Entry<T>[]> {
    const all = await this.forEach(
      entries.map(({ value, found }) => ({ value: { ...value, resource: value.each.resource, found }, found })),
      async ({ each, selection, found }) => {
        const namespaces = selection && (await this.namespacesOf(selection, isOffline));
        const values = namespaces?.map((namespace) => inNamespace(each, namespace)) ?? [each];
        return values.map((value) => ({ value, found }));
      },
    );
    return all.flat();
  }

  /** Adds the ExternalSecrets that the input's ClusterExternalSecrets stand for. */
  async spreadFanOuts(isOffline = false): Promise<void> {
    const { secrets, fanOuts } = this.inventory;
    for (const entry of await this.spread(fanOuts.splice(0), isOffline)) secrets.push(entry);
  }

  /** Gives each declaration's result in the input's order. A failure becomes one of the inventory's faults. */
  async forEach<D extends { resource: string }, T>(
    entries: Entry<D>[],
    task: (declared: D) => Promise<T>,
  ): Promise<T[]> {
    const results: T[][] = [];
    const faults: Fault[][] = [];
    let done = 0;
    await forEachAtOnce(entries.entries(), BATCH_WIDTH, async ([index, { value: secret, found }]) => {
      if (isStopping()) return;
      try {
        results[index] = [await task(secret)];
      } catch (error) {
        if (!isStopping()) faults[index] = [asFault(error).at({ resource: secret.resource, location: found.locate() })];
      }
      showProgress(++done, entries.length);
    });
    for (const fault of faults.flat()) this.inventory.faults.push(fault);
    return results.flat();
  }

  /** For work that only reads, which a signal need not wait for. */
  untilStopped<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      work.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }

  contextOf(api: Objects, isRehearsal = false): DirectContext {
    return { api, cluster: this.cluster, logins: this.logins, declarations: this.declarations, isRehearsal };
  }

  /** Every reconciler is declared before any runs, so that two declarations of one Secret both fail. */
  async reconcileAll<T>(
    around: DirectContext,
    step: (reconciler: SecretReconciler, secret: DeclaredSecret) => T | Promise<T>,
  ): Promise<T[]> {
    await this.spreadFanOuts(around.isRehearsal);
    const reconcilers = new Map<DeclaredSecret, SecretReconciler>();
    await this.forEach(this.inventory.secrets, async (secret) =>
      reconcilers.set(secret, new SecretReconciler(await this.untilStopped(this.sourcesOf(secret)), around)),
    );
    return this.forEach(
      this.inventory.secrets.filter(({ value }) => reconcilers.has(value)),
      async (secret) => {
        const reconciler = reconcilers.get(secret) as SecretReconciler;
        reconcilers.delete(secret);
        await this.untilStopped(reconciler.read());
        if (isStopping()) throw new Interrupted();
        const result = await step(reconciler, secret);
        for (const warning of reconciler.warnings) console.error(`warning: ${secret.resource}: ${warning}`);
        return result;
      },
    );
  }

  /** Call it after `reconcileAll`. `pending` holds the "namespace/name" of each Secret that would be written first. */
  async pushAll<T>(
    around: DirectContext,
    step: (reconciler: PushReconciler) => T | Promise<T>,
    pending = new Set<string>(),
  ): Promise<T[]> {
    const entries = await this.spread(
      this.inventory.pushes.map(({ value: { push, selection }, found }) => ({
        value: { each: push, selection },
        found,
      })),
    );
    const reconcilers = new Map<DeclaredPush, PushReconciler>();
    await this.forEach(entries, async (push) => {
      const {
        spec,
        metadata: { namespace },
      } = push;
      const stores = await this.storesOf(
        namedStores(spec).map((ref) => ({ ref, field: "secretStoreRefs" })),
        namespace,
      );
      const isSourcePending = pending.has(`${namespace}/${spec.selector.secret?.name}`);
      const reconciler = new PushReconciler({ push: { ...push, isSourcePending }, stores }, around);
      await this.untilStopped(reconciler.read());
      reconcilers.set(push, reconciler);
    });
    return this.forEach(
      entries.filter(({ value }) => reconcilers.has(value)),
      async (push) => step(reconcilers.get(push) as PushReconciler),
    );
  }

  /** Revokes our tokens after `work`. After a signal, that ends once the writes which are under way have. */
  async loggingOut<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } finally {
      const patience = this.stopped.then(() => sleep(LOG_OUT_MS, ["the tokens of this run may not all be revoked."]));
      for (const warning of await Promise.race([this.logins.close(), patience])) console.error(`warning: ${warning}`);
      if (isStopping()) this.inventory.faults.push(new Interrupted());
    }
  }
}
