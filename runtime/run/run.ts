// What the components of one run share. One process may run many inline programs, so none of it is global.

import * as pulumi from "@pulumi/pulumi";
import { Graph, Identities, type Identity } from "../../core/engine/seam.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import { pulumiCli } from "../../providers/deletes/command-line.js";
import { type Entry, RunRecord, recordPathOf } from "../../providers/deletes/run-record.js";
import { host } from "./plugin-hooks.js";

/** Under `pulumi.runtime.setMocks` there is no engine, and no cluster and no secret manager is touched. */
export const isMocked = (): boolean => pulumi.runtime.getEngine() === undefined;

export const stackName = (): string =>
  isMocked() ? "mocked" : `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;

/** An inline program's uncaught errors show nowhere else before its end. Any of them fails every program of the process. */
let uncaughtErrors = 0;
const countUncaughtErrors = lazy(() =>
  process
    .on("uncaughtExceptionMonitor", () => uncaughtErrors++)
    .on("unhandledRejection", (error) => {
      uncaughtErrors++;
      // Listening must not keep an application from failing as it otherwise would.
      if (process.listenerCount("unhandledRejection") === 1) throw error;
    }),
);

export class Run {
  readonly graph = new Graph();
  /** "namespace/name" of each service account that an identity of this program trusts. */
  readonly trustedAccounts = new Set<string>();
  /** The addresses of the clusters that it syncs to. */
  readonly servers = new Set<string>();
  /** What the program declares. A preview has no record, and must tell what an update would delete. */
  readonly declared = new Identities();
  /** Undefined in a preview and under mocks, where nothing is deleted. */
  readonly record?: RunRecord;
  /** Whether Pulumi has checked a resource of ours. It checks none in a `destroy` or `refresh` that runs the program. */
  isSyncing = false;

  private readonly waitingReads: (() => unknown)[] = [];
  private readonly lastTasks: (() => Promise<void>)[] = [];
  private readonly uncaughtBefore = uncaughtErrors;

  /** `isProgram` is false in a component provider, which sees only its own components and never learns that the run has ended. */
  constructor(readonly isProgram: boolean) {
    const engine = pulumi.runtime.getEngine();
    if (!engine || pulumi.runtime.isDryRun()) return;
    this.record = new RunRecord(recordPathOf(pulumiCli(addressOf(engine)).runId));
    if (!isProgram) return;
    this.record.add({ seesAll: true });
    countUncaughtErrors();
  }

  noteDeclared(identities: Identity[]): Identity[] {
    for (const identity of pulumi.runtime.isDryRun() ? identities : []) this.declared.add(identity, undefined);
    return identities;
  }

  /** For a namespace that the program manages without a claim of ours. */
  noteManaged(name: string): Identity[] {
    return this.noteDeclared([
      { kind: "Namespace", name },
      { kind: "NamespaceLabels", name },
    ]);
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
    if (host.plugin) host.plugin.onClose(task);
    else if (this.lastTasks.push(task) === 1) process.once("beforeExit", this.end);
  }

  readonly end = lazy(async (): Promise<void> => {
    process.off("beforeExit", this.end);
    if (pulumi.log.hasErrors() || process.exitCode || uncaughtErrors > this.uncaughtBefore)
      this.record?.add({ failed: true });
    for (const task of this.lastTasks) await task();
  });
}

const addressOf = (client: unknown): string =>
  (client as { getChannel(): { getTarget(): string } }).getChannel().getTarget().replace(/^dns:/, "");

const runs = new WeakMap<object, Run>();

/** `fallback` stands for the stack under the mocks of a Pulumi that makes none. */
export function currentRun(fallback: object = {}): Run {
  const stack = host.plugin ? undefined : pulumi.runtime.getStackResource();
  // A component provider's process serves one run.
  return cached(runs, stack ?? (!host.plugin && isMocked() ? fallback : process), () => new Run(stack !== undefined));
}
