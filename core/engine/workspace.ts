// ESO's YAML on the direct engine: the input, with the cluster behind it, becomes declarations that are run in order.

import { setTimeout as sleep } from "node:timers/promises";
import { directBackend } from "../backends/stores.js";
import { Interrupted } from "../content/go/budget.js";
import { type DataObject, describe, idOf, type ObjectRef, refOf, storeObjectOf } from "../kube/objects.js";
import { type Found, foundInCluster } from "../manifests/documents.js";
import type { Entry, Inventory } from "../manifests/inventory.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault, Fault, invalid, unlessDenied, within } from "../schema/errors.js";
import { type DeclaredSecret, type StoreRef, storesUsedBy } from "../schema/external-secret.js";
import { cached, lazy } from "../schema/lazy.js";
import type { Selection } from "../schema/namespaces.js";
import { type DeclaredPush, namedStores, remotesOf } from "../schema/push-secret.js";
import type { DeclaredStore } from "../schema/store.js";
import { refuseOperatorOnly, type Sourced } from "../sync/admission.js";
import { type Claim, isOurs, keptEntriesOf, type Made, type Owner, readClaims, withClaims } from "../sync/claims.js";
import { type ClusterView, viewOf } from "../sync/cluster.js";
import { Declarations } from "../sync/declarations.js";
import type { Synced } from "../sync/earlier.js";
import { editMarks, markOf, pushMarksOf } from "../sync/generated/push-marks.js";
import { isRaised } from "../sync/generated/value.js";
import { type EsoObject, getIfServed } from "../sync/operator/objects.js";
import { chainOf } from "../sync/push/chain.js";
import { doubtfulSource, sourceRefOf } from "../sync/push/source.js";
import { chosenAmong, chosenNamespaces, spread } from "../sync/selection.js";
import type { Declaration } from "./declaration.js";
import { Engine, type EngineSettings, type Host } from "./engine.js";
import { faultsOf, type Step, type Sync, untilAborted } from "./sync.js";

/** After a signal, a login that hangs must not hold the exit off. */
const LOG_OUT_MS = 3000;

type Placed = { resource: string; metadata: { namespace: string } };

type Declared = Placed & Pick<DeclaredSecret, "onExisting">;

export interface WorkspaceHost extends Pick<Host, "signal"> {
  ownerOf(declared: Pick<DeclaredSecret, "resource" | "onExisting">): Owner;
  /** Whether the input is all that its owner declares. */
  isWhole?: boolean;
  warn(text: string): void;
  progress?(done: number, total: number): void;
}

/** What a command does with one object once it is read. */
type Action = (sync: Sync, owner: Owner) => Promise<Step[]>;

export class Workspace {
  readonly engine: Engine;
  /** Those that have yet to run. */
  private readonly syncs = new Map<Declared, Sync>();
  private readonly madeIn = new Map<string, Promise<Map<string, { id: string; claim: Claim; made: Made }[]>>>();
  /** By Secret: the places that it has been pushed to. */
  private readonly pushMarks = new Map<string, string[]>();
  private readonly storeLookUps = new Map<string, Promise<void>>();

  constructor(
    readonly inventory: Inventory,
    readonly settings: Pick<EngineSettings, "api" | "timeout" | "rehearsal">,
    readonly host: WorkspaceHost,
  ) {
    const live = viewOf(settings.api);
    const lookUp: ClusterView["lookUp"] = async (ref) =>
      inventory.objects.get(describe(ref)) ?? this.inCluster(ref, () => live.lookUp(ref));
    this.engine = new Engine(
      { ...settings, cluster: { ...live, lookUp } },
      { declarations: new Declarations(), signal: host.signal },
    );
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
        const content = await this.inCluster(ref, () => getIfServed<EsoObject>(this.settings.api(), ref));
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
    const held = [...this.inventory.objects].flatMap(([what, object]) => (what.startsWith("Namespace ") ? object : []));
    const namespacesOf = async (selection: Selection): Promise<string[]> =>
      this.settings.rehearsal
        ? [...new Set([...selection.namespaces, ...chosenAmong(held, selection)])]
        : untilAborted(chosenNamespaces(this.settings.api(), selection), this.host.signal);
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
    const { signal, progress } = this.host;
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

  /**
   * What state would say of a declaration's made values: the Secrets of its namespace in which it has claimed some,
   * the newest first. Without the right to list them, a value stays under its old name.
   */
  private async madeBefore({ resource, metadata: { namespace } }: Placed, owner: Owner): Promise<Synced["objects"]> {
    if (this.settings.rehearsal) return {};
    const byResource = await cached(this.madeIn, namespace, async () => {
      const all = new Map<string, { id: string; claim: Claim; made: Made }[]>();
      for (const object of (await this.settings
        .api()
        .listMetadata({ kind: "Secret", namespace })
        .catch(unlessDenied)) ?? [])
        for (const claim of readClaims(object).claims.filter((one) => keptEntriesOf(one).length > 0)) {
          cached(all, claim.resource, () => []).push({ id: idOf(object.metadata), claim, made: claim.made as Made });
          if (claim.stack === owner.stack) this.pushMarks.set(idOf(object.metadata), Object.keys(pushMarksOf(object)));
        }
      return all;
    });
    const own = (byResource.get(resource) ?? []).filter(({ claim }) => isOurs(owner, claim));
    own.sort((a, b) => Number(isRaised(b.made, a.made)) - Number(isRaised(a.made, b.made)));
    return Object.fromEntries(
      own.map(({ id, claim, made }) => [id, { revision: 0, keys: claim.keys, made: made.version }]),
    );
  }

  private async declareAll<D extends Declared>(
    entries: Entry<D>[],
    declarationOf: (declared: D) => Promise<Declaration>,
  ): Promise<Entry<D>[]> {
    await this.forEach(entries, async (declared) => {
      this.syncs.set(
        declared,
        await this.engine.declare(await untilAborted(declarationOf(declared), this.host.signal)),
      );
    });
    return entries.filter(({ value }) => this.syncs.has(value));
  }

  /** Each is let go of as soon as it is done, to bound memory. */
  private async runAll<D extends Declared>(
    entries: Entry<D>[],
    action: Action,
    read: (sync: Sync, declared: D) => unknown,
  ): Promise<Step[]> {
    const all = await this.forEach(entries, async (declared) => {
      const [sync, owner] = [this.syncs.get(declared) as Sync, this.host.ownerOf(declared)];
      this.syncs.delete(declared);
      await read(sync, declared);
      if (sync.hasMadeValues) await sync.succeed(await this.madeBefore(declared, owner));
      const steps = await action(sync, owner);
      for (const fault of faultsOf(steps)) throw fault;
      const ofSteps = steps.flatMap(({ resource, warning }) => (warning ? `${resource}: ${warning}` : []));
      for (const warning of [...ofSteps, ...sync.warnings]) this.host.warn(warning);
      return steps;
    });
    return all.flat();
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

  /** After an error, the manifest of the push's Secret may be one that could not be read. */
  private async checkSource(push: DeclaredPush, synced: Step[]): Promise<void> {
    const source: ObjectRef = {
      kind: "Secret",
      namespace: push.metadata.namespace,
      name: push.spec.selector.secret?.name ?? "",
    };
    if (this.inventory.faults.length === 0 || !source.name || synced.some(({ id }) => id === idOf(source))) return;
    const { claims } = readClaims(await this.engine.cluster.lookUp(source));
    const claim = claims.find(({ stack }) => stack === this.host.ownerOf(push).stack);
    if (claim) throw doubtfulSource(push, `this run has had errors, and has not synced ${claim.resource}`);
  }

  /** In rounds of Secrets and then pushes, so that a Secret comes after the pushes that feed it. */
  private async run(action: Action, withPushes = true): Promise<Record<"secrets" | "pushes", Step[]>> {
    const secrets = await this.declareAll(await this.secrets(), (secret) => this.declarationOf(secret));
    const pushes = await this.declareAll(withPushes ? await this.pushes() : [], (push) => this.declarationOfPush(push));
    const steps = { secrets: [] as Step[], pushes: [] as Step[] };
    const ready = <D extends Declared>(entries: Entry<D>[]): Entry<D>[] => {
      const waiting = new Set(pushes.length > 0 ? [...this.syncs.values()].flatMap(({ links }) => links) : []);
      return entries.filter(({ value }) => this.syncs.get(value)?.isClearOf(waiting, chainOf(this.engine.host)));
    };
    while (this.syncs.size > 0 && !this.host.signal?.aborted) {
      steps.secrets = steps.secrets.concat(await this.runAll(ready(secrets), action, (sync) => sync.read()));
      const round = ready(pushes);
      // Pushes are all read first, as their clashes show only in their values.
      await this.forEach(round, async (push) => this.syncs.get(push)?.read());
      steps.pushes = steps.pushes.concat(
        await this.runAll(round, action, (_, push) => this.checkSource(push, steps.secrets)),
      );
    }
    return steps;
  }

  /** Writes the Secrets, and pushes. */
  apply(): Promise<Record<"secrets" | "pushes", Step[]>> {
    return this.closing(async () => {
      const steps = await this.run(async (sync, owner) => (await sync.apply(owner)).steps);
      if (this.host.isWhole && this.inventory.faults.length === 0 && !this.host.signal?.aborted)
        await this.unmarkEndedPushes();
      return steps;
    });
  }

  /** There is no state to say that a push was removed. */
  private async unmarkEndedPushes(): Promise<void> {
    const pushes = (await this.pushes()).map(({ value }) => value);
    for (const [id, places] of this.pushMarks) {
      const declared = pushes.flatMap((push) =>
        idOf(sourceRefOf(push)) === id ? remotesOf(push.spec).map(markOf) : [],
      );
      const ended = places.filter((place) => !declared.includes(place));
      if (ended.length > 0)
        await editMarks(this.settings.api(), id, (all) =>
          Object.fromEntries(Object.entries(all).filter(([place]) => !ended.includes(place))),
        );
    }
  }

  /** What `apply` would do. A Secret that it would refuse as another's is compared all the same, in its content alone, as are all with `isLive`. */
  plan(isLive = false): Promise<Record<"secrets" | "pushes", Step[]>> {
    const refusals: Fault[] = [];
    const planning: Action = async (sync, owner) => {
      const { steps } = sync.plan(owner);
      const [refusal] = faultsOf(steps);
      if (refusal?.kind !== "conflict") return steps;
      const compared = sync.plan({ ...owner, takesAll: true }).steps;
      if (faultsOf(compared).length === 0) refusals.push(refusal);
      return compared.map((step) => (step.differences?.length ? step : { ...step, change: undefined }));
    };
    return this.closing(async () => {
      const steps = await this.run(planning);
      if (refusals[0] && !isLive)
        this.host.warn(
          `apply would refuse ${refusals.length} of these Secrets as they stand. The first: ${refusals[0].message}`,
        );
      return steps;
    });
  }

  /** The Secrets that result in the cluster of a rehearsal, without their claims, and the keys that were made from a value. */
  async rehearse(): Promise<{ secrets: DataObject[]; hiddenKeys: Set<string> }> {
    const hiddenKeys = new Set<string>();
    const rehearsing: Action = async (sync, owner) => {
      const { steps } = await sync.apply({ ...owner, takesAll: true });
      for (const key of sync.hiddenKeys) hiddenKeys.add(key);
      return steps.map((step) => {
        const { kind, field } = step.fault?.details ?? {};
        const warning = "it merges into a Secret that is not in the input, so it gives none. Add one with -f.";
        return kind === "missing" && field === "creationPolicy" ? { ...step, fault: undefined, warning } : step;
      });
    };
    const ids = new Set((await this.closing(() => this.run(rehearsing, false))).secrets.map(({ id }) => id));
    const written = await Promise.all(
      [...ids].map((id) => this.settings.rehearsal?.get<DataObject>(refOf("Secret", id))),
    );
    const secrets = written.flatMap((one) =>
      one && readClaims(one).claims.length > 0 ? { ...one, metadata: withClaims(one.metadata, { claims: [] }) } : [],
    );
    return { secrets, hiddenKeys };
  }

  /** Closes the engine after `work`. After a signal, that ends once the writes which are under way have. */
  async closing<T>(work: () => Promise<T>): Promise<T> {
    const { signal, warn } = this.host;
    try {
      return await work();
    } finally {
      const closed = this.engine.close();
      const late = (): Promise<string[]> =>
        Promise.race([closed, sleep(LOG_OUT_MS, ["the tokens of this run may not all be revoked."])]);
      for (const warning of await untilAborted(closed, signal).catch(late)) warn(warning);
      if (signal?.aborted) this.inventory.faults.push(new Interrupted());
    }
  }
}
