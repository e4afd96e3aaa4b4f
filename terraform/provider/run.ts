// What the calls to one provider process share. Terraform starts a process for each walk: to validate, to plan, to apply.

import { setMaxListeners } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Doubt, Engine, type EngineSettings, type Evidence, Graph, scheduleOf } from "../../core/engine/seam.js";
import { type Check, checkerOf } from "../../core/forms/checks.js";
import { connectTo, type KubeApi } from "../../core/kube/api.js";
import { asFault, invalid, quote } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import { type OperatorSettings, operatorSettings } from "../../core/schema/operator.js";
import { parse, parseWithPlaceholders, UNKNOWN, valueAt } from "../../core/schema/parse.js";
import { processOf } from "../../core/system/process.js";
import { accessFor, checkNamesCluster } from "./cluster.js";
import type { Attributes } from "./protocol/values.js";
import { PROVIDER } from "./schema/blocks.js";
import { toForm } from "./schema/forms.js";
import { type ProviderSettings, providerSettings } from "./schema/settings.js";

/** What the command line says of a delete. */
export type Command = Pick<Evidence, "isDestroy" | "doubts"> & { isTest?: boolean };

const AIMED: Doubt = {
  reason: "a plan with -target or -exclude does not show that nothing else declares it",
  fix: "Apply the whole configuration, or use `destroy -target`",
};
const UNREAD_COMMAND: Doubt = {
  reason: "Terraform's command line cannot be read, which may aim it at a part of the configuration",
  fix: "Run it where a process may read its parent's command line",
};

/** The name of the selected workspace, where that is not the default one. */
export function workspaceIn(env: NodeJS.ProcessEnv): string | undefined {
  const file = join(env.TF_DATA_DIR || ".terraform", "environment");
  const name =
    env.TFC_WORKSPACE_NAME || env.TF_WORKSPACE || (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
  return name === "default" ? undefined : name || undefined;
}

export function commandOf(words: string[], env: NodeJS.ProcessEnv): Command {
  const verb = words.slice(1).find((word) => !word.startsWith("-"));
  const all = [...words, ...[env.TF_CLI_ARGS, env[`TF_CLI_ARGS_${verb}`]].flatMap((more) => more?.split(/\s+/) ?? [])];
  return {
    isTest: verb === "test",
    isDestroy: verb === "destroy" || all.some((word) => /^--?destroy(=true)?$/.test(word)),
    doubts: all.some((word) => /^--?(target|exclude)(-file)?(=|$)/.test(word)) ? [AIMED] : [],
  };
}

export class Run {
  /** Undefined until the provider is configured, and while a setting other than a credential is not known. */
  settings?: ProviderSettings;
  /** Undefined where the engine is not known. */
  checkOffline?: Check;
  /** False in the walk that validates. */
  isConfigured = false;
  private remembersReads = false;
  private credentials: unknown = UNKNOWN;
  private opened?: Engine;
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;

  constructor() {
    setMaxListeners(0, this.stopper.signal);
  }

  readonly command = lazy((): Command => {
    try {
      return commandOf(processOf(process.ppid).words, process.env);
    } catch {
      return { doubts: [UNREAD_COMMAND] };
    }
  });

  /** Throws what is wrong. */
  private static settingsOf({ credentials: _, ...config }: Attributes): ProviderSettings | undefined {
    checkNamesCluster(config.kubernetes);
    const { value, isKnown } = parseWithPlaceholders(
      providerSettings,
      toForm(PROVIDER.shape, config, { credential: String, store: String }),
    );
    if (value?.schedule && config.engine === "operator")
      throw invalid("ESO keeps the Secrets fresh by itself", "Remove it, or use the direct engine", "schedule");
    return isKnown ? value : undefined;
  }

  /** `terraform validate` configures no provider, but shows it its own block first. */
  validate(config: Attributes): void {
    Run.settingsOf(config);
    const operator = config.engine === "operator" ? { value: this.operator, isKnown: false } : undefined;
    if (config.engine !== UNKNOWN) this.checkOffline = checkerOf(operator);
  }

  configure(config: Attributes): void {
    [this.settings, this.credentials] = [Run.settingsOf(config), config.credentials ?? {}];
    this.isConfigured = true;
  }

  credential(name: string): unknown {
    const found = valueAt(this.credentials, [name]);
    if (found === UNKNOWN || (typeof found === "string" && found !== "")) return found;
    throw invalid(`the provider's credentials have no ${quote(name)}, or it is empty`, "Set it there");
  }

  /** The rest may be called only once `settings` is known. */
  readonly api = (): KubeApi => {
    if (this.remembersReads) this.connect().rememberReads();
    return this.connect();
  };

  private readonly connect = lazy(
    (): KubeApi => connectTo(accessFor(this.settings?.kubernetes), this.settings?.requestTimeout),
  );

  /** A process that refreshes writes nothing, unless it serves a test. So its plans may use what its refreshes have read. */
  rememberReads(): void {
    this.remembersReads = !this.command().isTest;
  }

  readonly isReachable = lazy(async (): Promise<boolean> => {
    const probe = async (): Promise<unknown> => this.api().get({ kind: "Namespace", name: "default" });
    return probe().then(
      () => true,
      (error: unknown) => asFault(error).kind === "denied",
    );
  });

  get readsValues(): boolean {
    return this.settings?.planChecks !== "skip";
  }

  get owner(): string {
    return `terraform ${this.settings?.owner}`;
  }

  private readonly workspace = lazy(() => workspaceIn(process.env));

  /** How claims name this workspace. */
  get stack(): string {
    return [this.owner, this.workspace()].filter(Boolean).join("@");
  }

  get operator(): OperatorSettings {
    return parse(operatorSettings, { ...this.settings?.operator, install: false });
  }

  get engine(): Engine {
    const { engine, whenUnavailable, schedule } = this.settings ?? {};
    if (this.opened) return this.opened;
    // Nothing tells a provider whether another resource of this apply installs ESO.
    const ofOperator = engine === "operator" && {
      operator: { value: this.operator, isKnown: true },
      mayBeInstalling: true,
    };
    const settings = {
      api: this.api,
      ...ofOperator,
      keepsLastSynced: whenUnavailable === "keep",
      schedule: schedule && scheduleOf(schedule, this.stack),
    };
    this.opened = new Engine(settings, { graph: new Graph(), keepsState: true, signal: this.signal });
    return this.opened;
  }

  /** An engine whose declarations are apart from the run's, with the run's logins. */
  newEngine(settings: Partial<EngineSettings> = {}): Engine {
    const { logins, cluster, scheduler } = this.engine;
    return new Engine(
      { ...this.engine.settings, logins, cluster, scheduler, ...settings },
      { graph: new Graph(), signal: this.signal },
    );
  }

  stop(): void {
    this.stopper.abort();
  }

  async close(): Promise<void> {
    for (const warning of (await this.opened?.close()) ?? []) console.error(`[WARN] ${warning}`);
  }
}
