// What the components of one run share. One process may run many inline programs, so none of it is global.
import * as pulumi from "@pulumi/pulumi";
import { cached, lazy } from "../../core/schema/lazy.js";
import { Declarations } from "../../core/sync/declarations.js";
import { type Entry, RunRecord } from "../../providers/deletes/run-record.js";
import { host } from "./plugin-hooks.js";

/** Under `pulumi.runtime.setMocks` there is no engine, and no cluster and no secret manager is touched. */
export const isMocked = (): boolean => pulumi.runtime.getEngine() === undefined;

export const stackName = (): string =>
  isMocked() ? "mocked" : `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;

/** Marks a stack whose record has been started, also for another copy of this package in the same program. */
const STARTED = Symbol.for("pulumi-external-secrets.started");

export class Run {
  readonly declarations = new Declarations();
  /** The ids of the sync resources that Pulumi has asked about. */
  readonly claimIds = new Set<string>();
  /** "namespace/name" of each service account that an identity of this program trusts. */
  readonly trustedAccounts = new Set<string>();
  /** Undefined in a preview and under mocks, where nothing is deleted. */
  readonly record?: RunRecord;
  /** Whether Pulumi has checked a resource of ours. It checks none in a `destroy` or `refresh` that runs the program. */
  isSyncing = false;
  private readonly waitingReads: (() => unknown)[] = [];
  private readonly lastTasks: (() => Promise<void>)[] = [];

  constructor(stack: object) {
    const engine = pulumi.runtime.getEngine();
    if (!engine || pulumi.runtime.isDryRun()) return;
    this.record = new RunRecord(addressOf(engine));
    this.record.start(addressOf(pulumi.runtime.getMonitor()), !(STARTED in stack));
    Object.assign(stack, { [STARTED]: true });
  }

  /** Announces a declaration. Until the result is called with what it declares, no delete of this run goes ahead. */
  announce(): (entry: Entry) => void {
    this.record?.add({ pending: 1 });
    return (entry) => this.record?.add({ ...entry, pending: -1 });
  }

  /** Reads now if this run syncs. Otherwise all reads start together once that shows, since Pulumi asks in turn. */
  async whenSyncing(read: () => Promise<unknown>): Promise<void> {
    if (this.isSyncing) await read();
    else this.waitingReads.push(read);
  }

  startSyncing(): void {
    this.isSyncing = true;
    for (const read of this.waitingReads.splice(0)) read();
  }

  /** For work that must know the whole program. */
  atEnd(task: () => Promise<void>): void {
    if (this.lastTasks.push(task) === 1) process.once("beforeExit", this.end);
  }

  readonly end = lazy(async (): Promise<void> => {
    process.off("beforeExit", this.end);
    this.record?.add({});
    for (const task of this.lastTasks) await task();
  });
}

const addressOf = (client: unknown): string =>
  (client as { getChannel(): { getTarget(): string } }).getChannel().getTarget();

const runs = new WeakMap<object, Run>();

/** `fallback` stands for the stack under the mocks of a Pulumi that makes none. */
export function currentRun(fallback: object = {}): Run {
  const stack = host.plugin ?? pulumi.runtime.getStackResource() ?? fallback;
  return cached(runs, stack, () => new Run(stack));
}
