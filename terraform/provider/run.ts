// What the calls to one provider process share. Terraform starts a process for each walk: to validate, to plan, to apply.
import { setMaxListeners } from "node:events";
import { type Check, checkerOf } from "../../core/engine/checks.js";
import { Declarations, Engine, type EngineSettings } from "../../core/engine/engine.js";
import { processOf } from "../../core/engine/process.js";
import { connectTo, type KubeApi } from "../../core/kube/api.js";
import { invalid, quote } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import { type OperatorSettings, operatorSettings } from "../../core/schema/operator.js";
import { parse, parseWithPlaceholders, UNKNOWN, valueAt } from "../../core/schema/parse.js";
import { accessFor } from "./cluster.js";
import type { Attributes } from "./protocol/values.js";
import { PROVIDER } from "./schema/blocks.js";
import { toForm } from "./schema/forms.js";
import { type ProviderSettings, providerSettings } from "./schema/settings.js";

export interface Command {
  isDestroy: boolean;
  /** It is aimed at a part of the configuration, so what it drops may be declared by a part that it leaves out. */
  isAimed: boolean;
}

export function commandOf(words: string[], env: NodeJS.ProcessEnv): Command {
  const verb = words.slice(1).find((word) => !word.startsWith("-"));
  const all = [...words, ...[env.TF_CLI_ARGS, env[`TF_CLI_ARGS_${verb}`]].flatMap((more) => more?.split(/\s+/) ?? [])];
  return {
    isDestroy: verb === "destroy" || all.some((word) => /^--?destroy(=true)?$/.test(word)),
    isAimed: all.some((word) => /^--?(target|exclude)(-file)?(=|$)/.test(word)),
  };
}

export class Run {
  /** Undefined until the provider is configured, and while a setting other than a credential is not known. */
  settings?: ProviderSettings;
  /** Undefined where the engine is not known. */
  checkOffline?: Check;
  private credentials: unknown = UNKNOWN;
  private opened?: Engine;
  private readonly stopper = new AbortController();
  readonly declarations = new Declarations();

  constructor() {
    setMaxListeners(0, this.stopper.signal);
  }

  readonly command = lazy((): Command => {
    try {
      return commandOf(processOf(process.ppid).words, process.env);
    } catch {
      return { isDestroy: false, isAimed: false };
    }
  });

  /** Throws what is wrong. */
  private static settingsOf({ credentials: _, ...config }: Attributes): ProviderSettings | undefined {
    const { value, isKnown } = parseWithPlaceholders(
      providerSettings,
      toForm(PROVIDER.shape, config, { credential: String, store: String }),
    );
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
  }

  credential(name: string): unknown {
    const found = valueAt(this.credentials, [name]);
    if (found === UNKNOWN || (typeof found === "string" && found !== "")) return found;
    throw invalid(`the provider's credentials have no ${quote(name)}, or it is empty`, "Set it there");
  }

  /** The rest may be called only once `settings` is known. */
  readonly api = lazy((): KubeApi => connectTo(accessFor(this.settings?.kubernetes), this.settings?.requestTimeout));

  /** How claims name this workspace. */
  get stack(): string {
    return `terraform ${this.settings?.owner}`;
  }

  get operator(): OperatorSettings {
    return parse(operatorSettings, { ...this.settings?.operator, install: false });
  }

  newEngine(settings: Partial<EngineSettings>, declarations = new Declarations()): Engine {
    return new Engine({ api: this.api, ...settings }, { declarations, signal: this.stopper.signal });
  }

  get engine(): Engine {
    const { engine, whenUnavailable } = this.settings ?? {};
    if (this.opened) return this.opened;
    // Nothing tells a provider whether another resource of this apply installs ESO.
    const ofOperator = engine === "operator" && {
      operator: { value: this.operator, isKnown: true },
      mayBeInstalling: true,
    };
    this.opened = this.newEngine({ ...ofOperator, keepsLastSynced: whenUnavailable === "keep" }, this.declarations);
    return this.opened;
  }

  stop(): void {
    this.stopper.abort();
  }

  async close(): Promise<void> {
    for (const warning of (await this.opened?.close()) ?? []) console.error(`[WARN] ${warning}`);
  }
}
