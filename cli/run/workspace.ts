// Runs the input's declarations on the direct engine, each after those that it waits for.

import { setTimeout as sleep } from "node:timers/promises";
import { Interrupted } from "../../core/content/go/budget.js";
import {
  clearAmong,
  doubtfulSource,
  type Engine,
  type EngineSettings,
  faultsOf,
  type Host,
  type Item,
  type Owner,
  type Prepared,
  readClaims,
  type State,
  type Step,
  type Sync,
  sourceRefOf,
  untilAborted,
  withClaims,
} from "../../core/engine/seam.js";
import type { Declaration } from "../../core/forms/declaration.js";
import { type DataObject, idOf, type ObjectRef, refOf, targetOf } from "../../core/kube/objects.js";
import type { Entry, Inventory } from "../../core/manifests/inventory.js";
import type { Fault } from "../../core/schema/errors.js";
import type { DeclaredSecret } from "../../core/schema/external-secret.js";
import type { DeclaredPush } from "../../core/schema/push-secret.js";
import { GeneratedBefore } from "./claimed.js";
import { Input, type Placed } from "./input.js";
import { Records } from "./records.js";

/** After a signal, a login that hangs must not hold the exit off. */
const LOG_OUT_MS = 3000;

type Declared = Placed & Pick<DeclaredSecret, "onExisting" | "restart">;

export interface WorkspaceHost extends Pick<Host, "signal"> {
  ownerOf(declared: Pick<DeclaredSecret, "resource" | "onExisting">): Owner;
  /** Set where the input is all that this owner declares. */
  wholeOf?: string;
  /** The "namespace/name" of the Secrets to run, with their pushes. @default all */
  only?: ReadonlySet<string>;
  /** How the record names the owner, and what tells this input from its others. */
  stack: string;
  runId: string;
  warn(text: string): void;
  progress?(done: number, total: number): void;
}

/** What a command does with one object once it is read. */
type Action = (prepare: (more?: Partial<Owner>) => Promise<Prepared>, sync: Sync) => Promise<Step[]>;

export class Workspace {
  readonly input: Input;
  readonly engine: Engine;
  /** Those that have yet to run. */
  private readonly syncs = new Map<Declared, Sync>();
  private readonly generated: GeneratedBefore;
  private readonly records: Records;
  /** Those of an apply, also the ones that failed. */
  private readonly applied: Step[] = [];

  constructor(
    readonly inventory: Inventory,
    readonly settings: Pick<EngineSettings, "api" | "timeout" | "rehearsal">,
    readonly host: WorkspaceHost,
  ) {
    this.input = new Input(inventory, settings, host.signal, host.progress);
    this.engine = this.input.engine;
    this.generated = new GeneratedBefore(settings.api);
    this.records = new Records(settings.api, host);
  }

  private async declareAll<D extends Declared>(
    entries: Entry<D>[],
    declarationOf: (declared: D) => Promise<Declaration>,
  ): Promise<Entry<D>[]> {
    await this.input.forEach(entries, async (declared) => {
      this.syncs.set(
        declared,
        await this.engine.declare(await untilAborted(declarationOf(declared), this.host.signal)),
      );
    });
    return entries.filter(({ value }) => this.syncs.has(value));
  }

  /** A Secret that comes back has been read by its workloads before, so they are restarted. */
  private async stateOf(
    declared: Declared,
    { ids: [id = ""], server }: Sync,
    owner: Owner,
  ): Promise<State | undefined> {
    if (!declared.restart?.length || this.settings.rehearsal || !(await this.records.hadSecret(id))) return undefined;
    return { kind: "Secret", claimId: owner.id, server, objects: { [id]: { revision: 1 } } };
  }

  /** Each is freed as soon as it is done, to bound memory. */
  private async runAll<D extends Declared>(
    entries: Entry<D>[],
    action: Action,
    read: (sync: Sync, declared: D) => unknown,
  ): Promise<Step[]> {
    const all = await this.input.forEach(entries, async (declared) => {
      const [sync, owner] = [this.syncs.get(declared) as Sync, this.host.ownerOf(declared)];
      this.syncs.delete(declared);
      // Like any state, this must be older than the read. A value that another run stores between them would seem lost.
      const previous =
        sync.hasGeneratedValues && !this.settings.rehearsal
          ? await untilAborted(this.generated.of(declared.metadata.namespace, owner), this.host.signal)
          : [];
      await read(sync, declared);
      const state = await this.stateOf(declared, sync, owner);
      const steps = await action((more) => sync.prepare({ owner: { ...owner, ...more }, previous, state }), sync);
      for (const fault of faultsOf(steps)) throw fault;
      const ofSteps = steps.flatMap(({ resource, warning }) => (warning ? `${resource}: ${warning}` : []));
      for (const warning of [...ofSteps, ...sync.warnings]) this.host.warn(warning);
      return steps;
    });
    return all.flat();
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

  private async declare(
    withPushes = true,
  ): Promise<{ secrets: Entry<DeclaredSecret>[]; pushes: Entry<DeclaredPush>[] }> {
    const isWanted = (secret: ObjectRef): boolean => this.host.only?.has(idOf(secret)) ?? true;
    const secrets = (await this.input.secrets()).filter(({ value }) => isWanted(targetOf(value)));
    const pushes = (withPushes ? await this.input.pushes() : []).filter(({ value }) => isWanted(sourceRefOf(value)));
    return {
      secrets: await this.declareAll(secrets, (secret) => this.input.declarationOf(secret)),
      pushes: await this.declareAll(pushes, (push) => this.input.declarationOfPush(push)),
    };
  }

  /** In rounds of Secrets and then pushes, so that a Secret comes after the pushes that feed it. */
  private async run(action: Action, withPushes = true): Promise<Record<"secrets" | "pushes", Step[]>> {
    const { secrets, pushes } = await this.declare(withPushes);
    const steps = { secrets: [] as Step[], pushes: [] as Step[] };
    const ready = <D extends Declared>(entries: Entry<D>[]): Entry<D>[] => {
      const clear = new Set(
        clearAmong(
          [...this.syncs].map(([value, sync]) => ({ value, sync })),
          this.engine.host.graph,
        ).map(({ value }) => value),
      );
      return entries.filter(({ value }) => clear.has(value));
    };
    while (this.syncs.size > 0 && !this.host.signal?.aborted) {
      steps.secrets = steps.secrets.concat(await this.runAll(ready(secrets), action, (sync) => sync.read()));
      const round = ready(pushes);
      // Pushes are all read first, as their clashes show only in their values.
      await this.input.forEach(round, async (push) => this.syncs.get(push)?.read());
      steps.pushes = steps.pushes.concat(
        await this.runAll(round, action, (_, push) => this.checkSource(push, steps.secrets)),
      );
    }
    return steps;
  }

  /** Writes the Secrets, and pushes. */
  apply(): Promise<Record<"secrets" | "pushes", Step[]>> {
    return this.closing(async () => {
      const steps = await this.run(async (prepare) => {
        const { steps } = await (await prepare()).apply();
        this.applied.push(...steps);
        return steps;
      });
      const { wholeOf, signal } = this.host;
      if (wholeOf && !this.host.only && this.inventory.faults.length === 0 && !signal?.aborted)
        await this.generated.endOtherPushes(
          wholeOf,
          (await this.input.pushes()).map(({ value }) => value),
        );
      return steps;
    });
  }

  /** Call it last. `others` are the ids of further objects whose namespaces it has reached. */
  async record(others: string[]): Promise<void> {
    const declared = (await this.input.secrets()).map(({ value }) => idOf(targetOf(value)));
    if (!this.host.signal?.aborted)
      await this.records.write(this.applied, this.inventory.faults, [...declared, ...others]);
  }

  /** What a schedule's job would be given. */
  async items(): Promise<Item[]> {
    const { secrets, pushes } = await this.declare();
    const itemsOf = async (declared: Declared): Promise<Item[]> =>
      (await this.syncs.get(declared)?.items(this.host.ownerOf(declared))) ?? [];
    return (await this.input.forEach<Declared, Item[]>([...secrets, ...pushes], itemsOf)).flat();
  }

  /** What `apply` would do. A Secret that it would refuse as another's is compared all the same, in its content alone, as are all with `isLive`. */
  plan(isLive = false): Promise<Record<"secrets" | "pushes", Step[]>> {
    const refusals: Fault[] = [];
    const planning: Action = async (prepare) => {
      const { steps } = (await prepare()).plan();
      const [refusal] = faultsOf(steps);
      if (refusal?.kind !== "conflict") return steps;
      const compared = (await prepare({ takesAll: true })).plan().steps;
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
    const rehearsing: Action = async (prepare, sync) => {
      const { steps } = await (await prepare({ takesAll: true })).apply();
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
