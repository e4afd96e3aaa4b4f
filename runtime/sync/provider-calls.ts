// Takes one declaration from its inputs to the point where the provider can call it, and answers those calls.

import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { Steps } from "../../core/engine/sync.js";
import type { KubeApi } from "../../core/kube/api.js";
import { Fault } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Reconciler } from "../../core/sync/reconciler.js";
import type { Answer, Call, Synced, SyncKind } from "../../providers/state/format.js";
import type { Connection } from "../engines/connection.js";
import type { Child } from "../engines/engine.js";
import type { LoginScope } from "../engines/login-scope.js";
import { reportAs } from "../inputs/messages.js";
import { urnOf } from "../inputs/outputs.js";
import { timeoutOf } from "../inputs/resource-options.js";
import type { Parsed } from "../inputs/unwrap.js";
import { builtInProvider } from "../run/ask-pulumi.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun, isMocked, type Run } from "../run/run.js";
import { objectsOfComponent } from "../state/synced-before.js";
import { MAY_RESOLVE } from "./preview.js";

export interface SyncOptions<T> {
  kind: SyncKind;
  isSet: boolean;
  connection: Promise<Parsed<Connection>>;
  /** Throws what can be seen without the cluster. Also given values with placeholders. */
  check?(declared: T): void | Promise<void>;
  reconcilers(declared: T, api: KubeApi): Reconciler[] | Promise<Reconciler[]>;
  /** Lets the engine know when its logins are in use. */
  loginScope?: LoginScope;
  /** For state, where a delete must log in to a manager. */
  stores?: Promise<pulumi.Output<string> | undefined>;
}

export interface Prepared {
  dependsOn: pulumi.Resource[];
  /** The way to the cluster, for state. */
  stored?: pulumi.Input<string>;
  /** Carries the dependencies of the declaration's inputs. */
  after: pulumi.Output<true>[];
}

/** At preview, a kubeconfig file that is not there may be one that the update writes. */
function apiIfAny(connection: Connection): KubeApi | undefined {
  try {
    return connection.api();
  } catch (error) {
    if (!pulumi.runtime.isDryRun() || !(error instanceof Fault) || !error.mayResolveLater) throw error;
    void pulumi.log.warn(`${error.message} ${MAY_RESOLVE}`);
    return undefined;
  }
}

export class Syncer<T> {
  /** Undefined while an input is not known. */
  steps?: Steps;
  /** False for a resource that Pulumi skips: one that is not targeted, or any in `destroy` and `refresh`. */
  isChecked = false;
  /** The objects that this component had on the other engine. */
  private predecessor?: Synced["objects"];
  private readonly run: Run;
  private readonly arrived?: () => void;

  constructor(
    private readonly child: Child<T>,
    private readonly options: SyncOptions<T>,
    /** Of the sync resource. */
    private readonly name: string,
  ) {
    this.run = currentRun(child.parent);
    this.arrived = options.loginScope?.expect();
  }

  private use<R>(work: () => Promise<R>): Promise<R> {
    return this.options.loginScope?.use(work) ?? work();
  }

  readonly read = lazy(async (): Promise<void> => {
    const { steps } = this;
    if (steps) await this.use(() => steps.read().then(() => steps.succeed(this.predecessor)));
    this.arrived?.();
    await this.options.loginScope?.rest(false);
  });

  async prepare(): Promise<Prepared> {
    try {
      const prepared = await this.makeSteps();
      await (this.steps ? this.run.whenSyncing(this.read) : this.read());
      return prepared;
    } catch (error) {
      this.arrived?.();
      await this.options.loginScope?.rest(true);
      throw error;
    }
  }

  private async makeSteps(): Promise<Prepared> {
    const { child, options, name } = this;
    const { parent, label } = child;
    // The parent has its URN only once its own `dependsOn` is done, and nothing is read before that.
    const [wanted, connection, dependsOn = []] = await Promise.all([
      child.declared,
      options.connection,
      child.dependsOn,
      urnOf(parent),
      builtInProvider(),
    ]);
    await Promise.all(dependsOn.map(urnOf));
    const { value } = wanted;
    if (value !== undefined) await reportAs(parent, label, () => options.check?.(value));
    const reachable = wanted.isKnown && connection.isKnown && !isMocked() ? connection.value : undefined;
    const api = reportAs(parent, label, () => reachable && apiIfAny(reachable));
    if (api && value !== undefined) {
      await reportAs(parent, label, () => reachable?.checkProviderOf(parent));
      const reconcilers = await reportAs(parent, label, () => options.reconcilers(value, api));
      if (!options.isSet && reconcilers.some(({ hasMadeValues }) => hasMadeValues))
        this.predecessor = await objectsOfComponent(child.name);
      this.steps = new Steps({ parent, name, label, kind: options.kind, isSet: options.isSet, api, reconcilers });
    }
    const stored = connection.isKnown ? connection.value?.stored : undefined;
    return { dependsOn, stored, after: [...wanted.after, ...connection.after] };
  }

  /** What is under way at a cancel or a timeout still ends whole, and the next run recognises it by its claim. */
  answer(call: Call): Promise<Answer> {
    const error = `${this.child.label}: the run was cancelled. Run \`pulumi up\` again to finish it.`;
    const answering = this.takeStep(call);
    return host.plugin ? Promise.race([answering, host.plugin.cancelled.then(() => ({ error }))]) : answering;
  }

  private async takeStep(call: Call): Promise<Answer> {
    const { steps } = this;
    if (call.step === "check") {
      this.isChecked = true;
      this.run.startSyncing();
      return {};
    }
    if (!steps)
      return call.step === "diff" ? { changes: true } : { error: `${this.child.label}: an input is not known.` };
    this.run.claimIds.add(call.id);
    await this.read();
    if (call.step === "diff") {
      await steps.succeed(call.state?.objects);
      return steps.diff(call);
    }
    const answer = await this.withinTimeout(
      call,
      this.use(() => steps.write(call)),
    );
    await this.options.loginScope?.rest(answer.error !== undefined);
    return answer;
  }

  private withinTimeout({ state }: Call, writing: Promise<Answer>): Promise<Answer> {
    const step = state ? "update" : "create";
    const { parent, label } = this.child;
    const ms = timeoutOf(parent, step);
    if (ms === undefined) return writing;
    const error = `${label}, customTimeouts.${step}: it was not synced within ${ms / 1000} s. Allow more time.`;
    return Promise.race([writing, sleep(ms, { error }, { ref: false })]);
  }
}
