// The seam between a host and all that a declaration means. A host translates its inputs into declarations, its steps
// into these calls, and the results into its own state and messages.

import { directBackend } from "../backends/stores.js";
import type { KubeApi, Objects } from "../kube/api.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import { lazy } from "../schema/lazy.js";
import type { OperatorSettings } from "../schema/operator.js";
import type { MaybeKnown } from "../schema/parse.js";
import { durationMs } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";
import { type ClusterView, viewOf } from "../sync/cluster.js";
import type { DirectContext } from "../sync/context.js";
import type { Declarations } from "../sync/declarations.js";
import { Logins } from "../sync/direct/logins.js";
import { Earlier, type Synced } from "../sync/earlier.js";
import { readStore } from "../sync/existing-store.js";
import { type Check, checkerOf } from "./checks.js";
import { type Declaration, syncLayoutOf } from "./declaration.js";
import { directReconcilers, reconcilersOfOperator } from "./reconcilers.js";
import { Sync, type SyncOptions } from "./sync.js";

export { Declarations } from "../sync/declarations.js";

export interface EngineSettings {
  /** Called on first use: another resource of the run may be the one to write the kubeconfig. */
  api(): KubeApi;
  /** Undefined for the direct engine. */
  operator?: MaybeKnown<OperatorSettings>;
  /** ESO may be installed by this same run, so missing CRDs are no error yet. */
  mayBeInstalling?: boolean;
  /** A manager that is down leaves what has not changed as it is. */
  keepsLastSynced?: boolean;
  /** Of one request to a manager whose store sets none. */
  timeout?: string;
  /** How long a login may be denied while a new cloud identity spreads. */
  patienceMs?: number;
  /** Where stores and templates look for what they refer to. @default the cluster */
  cluster?: ClusterView;
  /** Takes the writes in place of the cluster. No read may then have an effect. */
  rehearsal?: Objects;
}

export interface Host {
  /** Shared by all engines of a run, so that each knows what the others declare. */
  declarations: Declarations;
  /** Ends the reads, and lets only the writes that are under way finish. */
  signal?: AbortSignal;
  /** The state of each of the owner's declarations, also of those that have gone. A host without state has none. */
  recorded?(): Promise<readonly Synced[]>;
}

export class Engine {
  readonly check: Check;
  readonly cluster: ClusterView;
  readonly logins: Logins;
  private readonly owed: (() => Promise<void>)[] = [];
  private readonly newLogins = new Set<DeclaredStore>();
  private readonly context: () => DirectContext;

  constructor(
    readonly settings: EngineSettings,
    readonly host: Host,
  ) {
    const { api, operator, timeout, patienceMs, cluster = viewOf(api), rehearsal, keepsLastSynced } = settings;
    this.check = checkerOf(operator);
    this.cluster = cluster;
    this.logins = new Logins(cluster, { timeout, patienceMs });
    this.context = lazy(() => ({
      api: rehearsal ?? api(),
      cluster,
      logins: this.logins,
      declarations: host.declarations,
      isRehearsal: rehearsal !== undefined,
      keepsLastSynced,
    }));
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
    const around = this.context();
    const { kind } = declaration;
    // State is read only where it has something to say.
    if (kind.endsWith("PushSecret")) around.earlier ??= new Earlier((await this.host.recorded?.()) ?? []);
    const { api, operator: { value: operator } = {}, mayBeInstalling = false } = this.settings;
    const reconcilers = operator
      ? await reconcilersOfOperator(declaration, {
          ...around,
          api: api(),
          namespace: operator.namespace,
          controllerClass: operator.controllerClass,
          clusterUrl: operator.clusterUrl,
          timeoutMs: Math.max(durationMs(operator.timeout) ?? 0, options.timeoutMs ?? 0),
          mayBeInstalling,
          newLogins: this.newLogins,
          signal: this.host.signal,
          afterRun: (task) => this.owed.push(task),
        })
      : await directReconcilers(declaration, around, api);
    const selection = "selection" in declaration.value ? declaration.value.selection : undefined;
    const layout = syncLayoutOf(kind, operator ? "operator" : "direct");
    return new Sync(reconcilers, { ...options, ...layout, api: around.api, signal: this.host.signal, selection });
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
    return [...warnings, ...(await this.logins.close())];
  }
}
