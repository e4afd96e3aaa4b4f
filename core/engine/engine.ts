// The seam between a host and all that a declaration means. A host translates its inputs into declarations, its steps
// into these calls, and the results into its own state and messages.

import { directBackend } from "../backends/stores.js";
import { type Check, checkerOf } from "../forms/checks.js";
import type { Declaration } from "../forms/declaration.js";
import type { KubeApi, Objects } from "../kube/api.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import type { OperatorSettings } from "../schema/operator.js";
import type { MaybeKnown } from "../schema/parse.js";
import type { Schedule } from "../schema/schedule.js";
import { durationMs } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";
import type { DirectContext } from "../sync/run/context.js";
import type { Graph } from "../sync/run/graph.js";
import { nodeOfSecret } from "../sync/run/graph.js";
import type { Identity } from "../sync/run/identity.js";
import type { State } from "../sync/run/state.js";
import { Scheduler } from "../sync/schedule/scheduler.js";
import type { Sourced } from "../sync/sources/admission.js";
import { type ClusterView, viewOf } from "../sync/sources/cluster.js";
import { readStore } from "../sync/sources/existing-store.js";
import { Logins } from "../sync/sources/logins.js";
import { kindOf, syncLayoutOf } from "./kinds.js";
import { Sync, type SyncOptions } from "./sync.js";

export interface EngineSettings {
  /** Called on first use: another resource of the run may be the one to write the kubeconfig. */
  api(): KubeApi;
  /** Undefined for the direct engine. */
  operator?: MaybeKnown<OperatorSettings>;
  /** ESO may be installed by this same run, so missing CRDs are no error yet. */
  mayBeInstalling?: boolean;
  /** A manager that is down leaves what has not changed as it is. */
  keepsLastSynced?: boolean;
  /** A CronJob keeps the Secrets fresh between runs. Direct engine only. */
  schedule?: Schedule;
  /** It is that CronJob's, so no value's age makes it due. */
  isBetweenRuns?: boolean;
  /** Of one request to a manager whose store sets none. */
  timeout?: string;
  /** How long a login may be denied while a new cloud identity spreads. */
  patienceMs?: number;
  /** Where stores and templates look for what they refer to. @default the cluster */
  cluster?: ClusterView;
  /** Takes the writes in place of the cluster. No read may then have an effect. */
  rehearsal?: Objects;
  /** Those of another engine of the run, which that one closes. */
  logins?: Logins;
  scheduler?: Scheduler;
}

export interface Host {
  /** Shared by all engines of a run, so that each knows what the others declare. */
  graph: Graph;
  /** Ends the reads, and lets only the writes that are under way finish. */
  signal?: AbortSignal;
  /** Set by a host with state. Each apply then notes its outcome in the cluster, and each release takes that away. */
  keepsState?: boolean;
  /** The state of each of the owner's declarations, also of those that have gone. A host without state has none. */
  recorded?(): Promise<readonly State[]>;
}

export class Engine {
  readonly check: Check;
  readonly cluster: ClusterView;
  readonly logins: Logins;
  private readonly owed: (() => Promise<void>)[] = [];
  private readonly newLogins = new Set<DeclaredStore>();
  private readonly context: DirectContext;
  readonly scheduler?: Scheduler;

  constructor(
    readonly settings: EngineSettings,
    readonly host: Host,
  ) {
    const { api, operator, timeout, patienceMs, cluster = viewOf(api), rehearsal, keepsLastSynced } = settings;
    this.check = checkerOf(operator);
    this.cluster = cluster;
    if (settings.schedule && !rehearsal)
      this.scheduler = settings.scheduler ?? new Scheduler(settings.schedule, api, host.signal);
    this.logins = settings.logins ?? new Logins(cluster, { timeout, patienceMs });
    this.context = {
      // What is in no cluster needs none.
      get api() {
        return rehearsal ?? api();
      },
      cluster,
      logins: this.logins,
      graph: host.graph,
      isRehearsal: rehearsal !== undefined,
      keepsLastSynced,
      isBetweenRuns: settings.isBetweenRuns,
    };
  }

  /** A store that something else keeps in the cluster. ESO needs only its name, so the operator engine may do without the rest. */
  async existingStore(named: DeclaredStore): Promise<DeclaredStore> {
    const reading = (async () => readStore(this.settings.api(), named))();
    if (this.settings.operator) return reading.catch(() => named);
    const store = await reading;
    directBackend(store);
    return store;
  }

  /**
   * Enters the declaration in the run, and reads no manager. Declare all before reading any, so that two declarations
   * of one Secret both fail.
   */
  async declare(declaration: Declaration, options: SyncOptions = {}): Promise<Sync> {
    const { kind, value } = declaration;
    const { api, operator: { value: operator } = {}, mayBeInstalling = false } = this.settings;
    const { graph, recorded } = this.host;
    const signal = options.signal ?? this.host.signal;
    // State is read only where it has something to say.
    if (kind.endsWith("PushSecret"))
      this.context.pushedBefore ??= ((await recorded?.()) ?? []).flatMap(({ objects }) =>
        Object.values(objects).filter(({ pushed }) => pushed),
      );
    const context = options.now === undefined ? this.context : { ...this.context, now: options.now };
    const { direct, operator: ofOperator } = kindOf(kind);
    const reconcilers = await (operator && ofOperator
      ? ofOperator.reconcilers(value, {
          ...this.context,
          now: options.now,
          api: api(),
          namespace: operator.namespace,
          controllerClass: operator.controllerClass,
          clusterUrl: operator.clusterUrl,
          timeoutMs: Math.max(durationMs(operator.timeout) ?? 0, options.timeoutMs ?? 0),
          mayBeInstalling,
          newLogins: this.newLogins,
          signal,
          afterRun: (task) => this.owed.push(task),
        })
      : direct.reconcilers(value, context));
    const selection = "selection" in value ? value.selection : undefined;
    const layout = syncLayoutOf(kind, operator ? "operator" : "direct");
    const scheduling = { api, cluster: this.cluster, scheduler: this.scheduler };
    const records = this.host.keepsState && !context.isRehearsal && kindOf(kind).isRecorded;
    const forgetReads = (): void => this.logins.forgetReads();
    const ofRun = { api: () => context.api, graph, signal, recorded, scheduling, records, forgetReads };
    return new Sync(reconcilers, { ...options, ...layout, ...ofRun, selection });
  }

  /** Enters a declaration that has an input which is not known. All that follows from it is then planned as changing. */
  declareUnknown(resource: string, identities: Identity[]): void {
    this.host.graph.addUnknown(resource, identities);
  }

  /** Whether the run has yet to write something that the Secret reads. */
  awaitsWrite(sourced: Sourced): boolean {
    return this.host.graph.awaitedBy(nodeOfSecret(sourced), "pending") !== undefined;
  }

  /** Whether `close` has more to do than to log out. */
  get owesWork(): boolean {
    return this.owed.length > 0;
  }

  /** Does the work that had to wait for the end of the run, and logs out. Gives a warning for each thing that failed. */
  async close(): Promise<string[]> {
    const warnings: string[] = [];
    await forEachAtOnce(this.owed.splice(0), BATCH_WIDTH, (task) =>
      task().catch((error: unknown) => void warnings.push(asFault(error).message)),
    );
    return [...warnings, ...(this.settings.logins ? [] : await this.logins.close())];
  }
}
