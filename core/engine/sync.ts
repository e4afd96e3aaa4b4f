// One declaration on its way into the cluster. It is read, then prepared for its owner, and only then planned or applied.

import { randomUUID } from "node:crypto";
import { refOf } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import { cached, lazy } from "../schema/lazy.js";
import { defined } from "../schema/shapes.js";
import type { Owner } from "../sync/claims/claims.js";
import { type Claim, readClaims } from "../sync/claims/claims.js";
import { getIfServed } from "../sync/operator/objects.js";
import type { Graph, SecretNode, WriteNode } from "../sync/run/graph.js";
import { type Identity, inCluster, isInCluster } from "../sync/run/identity.js";
import type { Reconciler, Recorded, Status } from "../sync/run/reconciler.js";
import type { State } from "../sync/run/state.js";
import type { Item } from "../sync/schedule/items.js";
import { itemsOf, Scheduling } from "../sync/schedule/scheduling.js";
import { Prepared, type SyncSettings, untilAborted, withProgress } from "./prepared.js";

export interface SyncOptions {
  /** How long to wait for ESO, where that is longer than the engine's setting. */
  timeoutMs?: number;
  progress?(verb: "read" | "applied", done: number, total: number): void;
  /** The time by which ages are judged. @default now */
  now?: number;
  /** In place of the run's. */
  signal?: AbortSignal;
}

export interface Preparation {
  owner: Owner;
  /** What this declaration's last apply gave. */
  state?: State;
  /** What it had under other claims: before a replacement, or on the other engine. */
  previous?: readonly Pick<State, "claimId" | "objects" | "previousIds">[];
}

/** Those that wait for none of the others. */
export function clearAmong<T extends { sync: Sync }>(all: T[], graph: Graph): T[] {
  const waiting = new Set(all.flatMap(({ sync }) => sync.nodes));
  return all.filter(({ sync }) => sync.nodes.every((node) => graph.isClearOf(node, waiting)));
}

export class Sync {
  readonly ids: string[];
  /** By id. Filled once it is known what each object is, or will still be. */
  readonly statuses = new Map<string, Status>();

  constructor(
    private readonly reconcilers: Reconciler[],
    readonly settings: SyncSettings,
  ) {
    this.ids = reconcilers.map(({ id }) => id);
  }

  get server(): string {
    return this.reconcilers[0]?.server ?? this.settings.api().access.server;
  }

  /** Every object that it asks for, and the namespaces that they are in. None of them may be deleted in this run. */
  get identities(): Identity[] {
    const objects = this.reconcilers.flatMap(({ declares }) => declares);
    // A namespace that a fan-out only finds by its labels is not one that it needs.
    const isNeeded = (namespace: string): boolean => this.settings.selection?.namespaces.includes(namespace) ?? true;
    const namespaces = new Set(
      objects.flatMap((one) => (isInCluster(one) && one.namespace && isNeeded(one.namespace) ? one.namespace : [])),
    );
    const { server } = this;
    return [...objects, ...[...namespaces].map((name): Identity => ({ kind: "Namespace", name }))].map((one) =>
      inCluster(one, server),
    );
  }

  get nodes(): (SecretNode | WriteNode)[] {
    return this.reconcilers.flatMap(({ entry, write }) => [entry ?? [], write ?? []].flat());
  }

  /** The ids of the objects that follow a declaration which will be applied, or is not known. */
  get followers(): Set<string> {
    const follows = ({ entry, write }: Reconciler): boolean =>
      [entry, write].some((node) => node && this.settings.graph.followsChange(node));
    return new Set(this.reconcilers.filter(follows).map(({ id }) => id));
  }

  /** Tells the run's other declarations that the host will apply this one. */
  markAsChanging(): void {
    this.settings.graph.addChanging(this.nodes);
  }

  get hasGeneratedValues(): boolean {
    return this.reconcilers.some(({ hasGeneratedValues }) => hasGeneratedValues);
  }

  get hiddenKeys(): string[] {
    return this.reconcilers.flatMap(({ hiddenKeys = [] }) => [...hiddenKeys]);
  }

  /** What the user should hear after a run of any kind. */
  get warnings(): string[] {
    return this.reconcilers.flatMap(({ resource, warnings = [] }) =>
      warnings.map((warning) => `${resource}: ${warning}`),
    );
  }

  /** Has no effect, and throws only when the run is stopped: a plan and an outcome hold what went wrong. A host may call it early. */
  readonly read = lazy((): Promise<void> => {
    const { signal } = this.settings;
    return untilAborted(
      withProgress(this.settings, "read", this.reconcilers, BATCH_WIDTH, async (one) => signal?.aborted || one.read()),
      signal,
    );
  });

  /** Tells each Secret what it was before, so that one with a new name takes its generated values along. */
  private async takeOver({ objects }: Pick<State, "objects">): Promise<void> {
    const generated = Object.entries(objects).filter(([, { made }]) => made !== undefined);
    const byMember = new Map<string | undefined, typeof generated>();
    for (const one of generated) cached(byMember, one[1].member, () => []).push(one);
    await forEachAtOnce(generated.length > 0 ? this.reconcilers : [], BATCH_WIDTH, async (one) => {
      for (const [id, recorded] of this.settings.isSet ? (byMember.get(one.member) ?? []) : generated)
        await one.takeOver?.(id, recorded);
    });
  }

  /** For a host that has lost the declaration's state: what the claims of `stack` and a fresh read say of it. */
  async recover(stack: string): Promise<State | undefined> {
    const { kind, api } = this.settings;
    const claims = new Map<string, Claim>();
    await forEachAtOnce(
      isInCluster({ kind }) ? this.reconcilers : [],
      BATCH_WIDTH,
      async ({ id, resource, declares: [first] }) => {
        const ref = { ...refOf(kind, id), ...(first?.kind === "Secret" && { kind: first.kind }) };
        const own = readClaims(await getIfServed(api(), ref)).claims.filter((claim) => claim.stack === stack);
        const claim = own.find((one) => one.resource === resource) ?? own.find(({ merge }) => !merge);
        if (claim) claims.set(id, claim);
      },
    );
    const [{ id: claimId = randomUUID() } = {}, ...others] = claims.values();
    const { steps } = (await this.prepare({ owner: { id: claimId, stack, resource: "" } })).plan();
    const objects = steps.flatMap(({ id, status }): [string, Recorded][] => {
      const claim = claims.get(id);
      const recorded = status ?? (claim && defined({ revision: 0, made: claim.made?.version }));
      return recorded && this.ids.includes(id) && (claim || !isInCluster({ kind })) ? [[id, recorded]] : [];
    });
    const previousIds = [...new Set(others.map(({ id }) => id))].filter((id) => id !== claimId);
    return objects.length > 0
      ? { kind, claimId, server: this.server, objects: Object.fromEntries(objects), previousIds }
      : undefined;
  }

  /** Whether its schedule is another than state has. It asks nothing of the cluster. */
  isRescheduled(state: State | undefined): boolean {
    const scheduler = this.reconcilers.some(({ subject }) => subject) ? this.settings.scheduling.scheduler : undefined;
    return scheduler?.stored.settings !== state?.schedule?.settings;
  }

  /** What a schedule's job would be given. It reads no manager. */
  async items(owner: Owner): Promise<Item[]> {
    return [...(await itemsOf(this.reconcilers, owner, this.settings.scheduling)).values()];
  }

  /** Asks nothing of the host. */
  async prepare(preparation: Preparation): Promise<Prepared> {
    const { owner, state, previous = [] } = preparation;
    await this.read();
    this.settings.graph.claimIds.add(owner.id);
    for (const one of this.reconcilers)
      if (one.continueFrom && state?.objects[one.id]) await one.continueFrom(state.objects[one.id] as Recorded);
    for (const one of [...(state ? [state] : []), ...previous]) await this.takeOver(one);
    const { scheduling: context, selection } = this.settings;
    const scheduling =
      context.scheduler || state?.schedule
        ? new Scheduling(owner, state?.schedule, { ...context, selection })
        : undefined;
    const fault = await scheduling?.read(this.reconcilers).then(() => undefined, asFault);
    return new Prepared(this.reconcilers, this, preparation, scheduling && { scheduling, fault });
  }
}
