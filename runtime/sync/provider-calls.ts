// Takes one declaration from its inputs to the point where the provider can call it, and answers those calls.

import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import type { Engine, Plan, Sync, SyncOptions } from "../../core/engine/seam.js";
import {
  identify,
  linesOfDone,
  migrate,
  type Prepared,
  previewOf,
  type State,
  type Step,
  warningsOfSync,
} from "../../core/engine/seam.js";
import {
  type DeclarationKind,
  type Declared,
  declarationOf,
  type EngineName,
  spreadingOf,
} from "../../core/forms/declaration.js";
import { asFault, type Fault, summarize } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Answer, Question } from "../../providers/state/format.js";
import type { Connection } from "../engines/connection.js";
import type { Child } from "../engines/engine.js";
import type { LoginScope } from "../engines/login-scope.js";
import { reportAs, resourceError, warn } from "../inputs/messages.js";
import { urnOf } from "../inputs/outputs.js";
import { timeoutOf } from "../inputs/resource-options.js";
import type { Parsed } from "../inputs/unwrap.js";
import { builtInProvider } from "../run/ask-pulumi.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun, isMocked, type Run, stackName } from "../run/run.js";
import { checkPlainSecrets } from "../state/plain-secrets.js";
import { stateOfComponent } from "../state/synced-before.js";

const PROGRESS_INTERVAL_MS = 1000;
const MAY_RESOLVE = "`pulumi up` will fail here, unless the same run creates what is missing.";

export interface OpenEngine {
  engine: Engine;
  connection: Parsed<Connection>;
}

export interface LiveEngine {
  engineName: EngineName;
  opened: Promise<OpenEngine>;
  loginScope: LoginScope;
  /** For state, where a delete must log in to a manager. */
  stores?: Promise<pulumi.Output<string> | undefined>;
}

export interface Registration {
  dependsOn: pulumi.Resource[];
  /** The way to the cluster, for state. */
  stored?: pulumi.Input<string>;
  /** Carries the dependencies of the declaration's inputs. */
  after: pulumi.Output<true>[];
}

/** Throws the fault, unless this is a preview and the update may yet create what is missing. */
export function warnAtPreview(fault: Fault, resource: pulumi.Resource): undefined {
  if (!pulumi.runtime.isDryRun() || !fault.mayResolveLater) throw fault;
  warn(resource, [`${fault.message} ${MAY_RESOLVE}`]);
}

export class ProviderCalls<K extends DeclarationKind> {
  /** Undefined while an input is not known. */
  sync?: Sync;
  /** False for a resource that Pulumi skips: one that is not targeted, or any in `destroy` and `refresh`. */
  isChecked = false;
  /** What state holds, and the plan for it, once Pulumi has asked for a diff. */
  private diffed?: { state?: State; prepared: Prepared; plan: Plan };
  /** What this component had before: on the other engine, or before a replacement that Pulumi asks no diff for. */
  private predecessor?: State;
  private done: Step[] = [];
  private readonly run: Run;
  private readonly arrived: () => void;

  constructor(
    private readonly kind: K,
    private readonly child: Child<Declared[K]>,
    private readonly live: LiveEngine,
  ) {
    this.run = currentRun(child.parent);
    this.arrived = live.loginScope.expect();
  }

  readonly read = lazy(async (): Promise<void> => {
    const { sync } = this;
    // A read that a cancel has ended fails the step that asks for it.
    if (sync) await this.live.loginScope.use(() => sync.read().catch(asFault));
    this.arrived();
    await this.live.loginScope.rest(false);
  });

  async prepare(): Promise<Registration> {
    try {
      const prepared = await this.declare();

      await (this.sync ? this.run.whenSyncing(this.read) : this.read());
      return prepared;
    } catch (error) {
      this.arrived();
      await this.live.loginScope.rest(true);
      throw error;
    }
  }

  private syncOptions(): SyncOptions {
    const { parent } = this.child;
    let shown = Date.now();
    return {
      timeoutMs: Math.max(timeoutOf(parent, "create") ?? 0, timeoutOf(parent, "update") ?? 0),

      progress(verb, done, total) {
        if (total < 2 || Date.now() - shown < PROGRESS_INTERVAL_MS) return;
        shown = Date.now();
        void pulumi.log.info(`${verb} ${done} of ${total}`, parent, undefined, true);
      },
    };
  }

  private async declare(): Promise<Registration> {
    const { child } = this;
    const { parent, label } = child;
    // The parent has its URN only once its own `dependsOn` is done, and nothing is read before that.
    const [wanted, { engine, connection }, dependsOn = []] = await Promise.all([
      child.declared,
      this.live.opened,
      child.dependsOn,
      urnOf(parent),
      builtInProvider(),
    ]);
    await Promise.all(dependsOn.map(urnOf));
    const cluster = connection.isKnown ? connection.value : undefined;
    await reportAs(parent, label, async () => {
      if (!wanted.isKnown && wanted.form) {
        const identities = identify(this.kind, wanted.form.value, wanted.form);
        engine.declareUnknown(label, this.run.noteDeclared(identities));
      }
      if (wanted.value === undefined) return;
      const declaration = declarationOf(this.kind, wanted.value);
      warn(parent, engine.check(declaration, wanted.isKnown));
      if (!wanted.isKnown || !cluster || isMocked()) return;
      // A kubeconfig file that is not there may be one that the update writes.
      const api = await (async () => cluster.api())().catch((error: unknown) => warnAtPreview(asFault(error), parent));
      if (!api) return;
      await cluster.checkProviderOf(parent);
      const sync = await engine.declare(declaration, this.syncOptions());
      await checkPlainSecrets(declaration, sync, api);
      if (sync.hasGeneratedValues)
        this.predecessor = await stateOfComponent(
          (await urnOf(parent)).split("::")[2]?.split("$").at(-1) ?? "",
          child.name,
        );
      this.sync = sync;
      this.run.servers.add(api.access.server);
      if (pulumi.runtime.isDryRun()) this.run.noteDeclared(sync.identities);
      if (declaration.kind === "ClusterExternalSecret")
        this.run.record?.add({ fanOut: { ...spreadingOf(declaration.value), server: sync.server } });
    });
    return { dependsOn, stored: cluster?.stored, after: [...wanted.after, ...connection.after] };
  }

  private prepareFor(sync: Sync, id: string, state: State | undefined): Promise<Prepared> {
    const previous = (state ? [] : [this.diffed?.state ?? this.predecessor]).flatMap((one) => one ?? []);
    return sync.prepare({ owner: { id, stack: `stack ${stackName()}`, resource: this.child.label }, state, previous });
  }

  private readonly cancelled = (): Answer => ({
    error: `${this.child.label}: the run was cancelled. Run \`pulumi up\` again to finish it.`,
  });

  /** What is under way at a cancel or a timeout still ends whole, and the next run recognises it by its claim. */
  answer(call: Question): Promise<Answer> {
    const answering = this.takeStep(call);
    return host.plugin ? Promise.race([answering, host.plugin.cancelled.then(this.cancelled)]) : answering;
  }

  private async takeStep(call: Question): Promise<Answer> {
    const { sync } = this;
    const { id, step } = call;
    const state = call.state && migrate(call.state, id);
    if (step === "check") {
      this.isChecked = true;
      this.run.startSyncing();
      return {};
    }
    if (!sync) return step === "diff" ? { changes: true } : { error: `${this.child.label}: an input is not known.` };

    await this.read();
    if (host.plugin?.signal.aborted) return this.cancelled();
    if (step === "diff") {
      // Pulumi does nothing else while it waits for this answer, so nothing here may ask Pulumi anything.
      const prepared = await this.prepareFor(sync, id, state);
      const plan = prepared.plan();
      this.diffed = { state, prepared, plan };
      // A set leaves its deletes to its roster, if that knows every member.
      const loses = plan.removed.length > 0 && (!sync.settings.isSet || call.state?.isRosterBehind);
      return { changes: plan.changes, replace: loses || plan.steps.some(({ drops }) => drops) };
    }
    const { loginScope, opened } = this.live;
    const answer = await this.withinTimeout(
      call,
      loginScope.use(() => this.write(sync, id, state)),
    );
    if ((await opened).engine.owesWork) loginScope.closeAtEnd();
    await loginScope.rest(answer.error !== undefined);
    return answer;
  }

  private async write(sync: Sync, id: string, before: State | undefined): Promise<Answer> {
    const prepared =
      before && this.diffed?.state?.claimId === id ? this.diffed.prepared : await this.prepareFor(sync, id, before);
    const { steps, ...answer } = await prepared.apply();
    this.done = steps;
    return answer;
  }

  private withinTimeout({ state }: Question, writing: Promise<Answer>): Promise<Answer> {
    const step = state ? "update" : "create";
    const { parent, label } = this.child;
    const ms = timeoutOf(parent, step);
    if (ms === undefined) return writing;
    const error = `${label}, customTimeouts.${step}: it was not synced within ${ms / 1000} s. Allow more time.`;
    return Promise.race([writing, sleep(ms, { error }, { ref: false })]);
  }

  private show(lines: string[], sync: Sync): void {
    const where = this.run.servers.size > 1 ? `${sync.server}: ` : "";
    if (lines.length > 0) void pulumi.log.info(lines.map((line) => where + line).join("\n"), this.child.parent);
  }

  /** Call it once Pulumi is done with the resource. Prints the warnings, and in a preview the changes. */
  async report(): Promise<void> {
    const { sync, isChecked } = this;
    const { parent, label } = this.child;
    if (!sync || !isChecked) return;
    if (!pulumi.runtime.isDryRun()) {
      this.show(linesOfDone(this.done), sync);
      return warn(parent, warningsOfSync(sync));
    }
    await this.read();
    if (host.plugin?.signal.aborted) return;
    const { state, prepared = await this.prepareFor(sync, "", undefined), plan: first } = this.diffed ?? {};
    const plan = await prepared.review(first);
    const { changes, warnings, tolerated, faults } = previewOf(sync, plan, label, state);
    this.show(changes, sync);
    warn(parent, [...warnings, ...(tolerated.length > 0 ? [summarize(tolerated), MAY_RESOLVE] : [])]);
    if (faults.length === 0) return;
    await this.live.loginScope.rest(true);
    // Fails the preview from the side, as a throw here would start the walk that `detached` avoids.
    void Promise.reject(resourceError(summarize(faults), parent));
  }
}
