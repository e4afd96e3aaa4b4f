// Takes one declaration from its inputs to the point where the provider can call it, and answers those calls.

import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import {
  type DeclarationKind,
  type Declared,
  declarationOf,
  type EngineName,
  spreadingOf,
} from "../../core/engine/declaration.js";
import type { Engine } from "../../core/engine/engine.js";
import { previewOf, warningsOfSync } from "../../core/engine/preview.js";
import type { Plan, Sync, SyncOptions } from "../../core/engine/sync.js";
import { asFault, type Fault, summarize } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Owner } from "../../core/sync/claims.js";
import type { Answer, Call, SyncedState } from "../../providers/state/format.js";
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
import { objectsOfComponent, ownClaimsTest } from "../state/synced-before.js";

const MOST_FORMER_IDS = 5;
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

export interface Prepared {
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
  private diffed?: Pick<Call, "id" | "state"> & { plan: Plan };
  /** The objects that this component had on the other engine. */
  private predecessor?: SyncedState["objects"];
  private readonly run: Run;
  private readonly arrived: () => void;

  constructor(
    private readonly kind: K,
    private readonly child: Child<Declared[K]>,
    private readonly live: LiveEngine,
    /** Of the sync resource. */
    private readonly name: string,
  ) {
    this.run = currentRun(child.parent);
    this.arrived = live.loginScope.expect();
  }

  readonly read = lazy(async (): Promise<void> => {
    const { sync } = this;
    // A read that a cancel has ended fails the step that asks for it.
    if (sync) await this.live.loginScope.use(() => sync.read().then(() => sync.succeed(this.predecessor), asFault));
    this.arrived();
    await this.live.loginScope.rest(false);
  });

  async prepare(): Promise<Prepared> {
    try {
      const prepared = await this.declare();
      this.run.hasUnknowns ||= !this.sync;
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
      recallClaims: () => ownClaimsTest(this.name, this.sync?.server ?? ""),
      progress(verb, done, total) {
        if (total < 2 || Date.now() - shown < PROGRESS_INTERVAL_MS) return;
        shown = Date.now();
        void pulumi.log.info(`${verb} ${done} of ${total}`, parent, undefined, true);
      },
    };
  }

  private async declare(): Promise<Prepared> {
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
      if (sync.hasMadeValues)
        this.predecessor = await objectsOfComponent(
          (await urnOf(parent)).split("::")[2]?.split("$").at(-1) ?? "",
          child.name,
        );
      this.sync = sync;
      this.run.noteNamespaces(sync.server, sync.declares);
      if (declaration.kind === "ClusterExternalSecret")
        this.run.record?.add({ fanOut: { ...spreadingOf(declaration.value), server: sync.server } });
    });
    return { dependsOn, stored: cluster?.stored, after: [...wanted.after, ...connection.after] };
  }

  private owner(id: string): Owner {
    return { id, stack: `stack ${stackName()}`, resource: this.child.label };
  }

  private readonly cancelled = (): Answer => ({
    error: `${this.child.label}: the run was cancelled. Run \`pulumi up\` again to finish it.`,
  });

  /** What is under way at a cancel or a timeout still ends whole, and the next run recognises it by its claim. */
  answer(call: Call): Promise<Answer> {
    const answering = this.takeStep(call);
    return host.plugin ? Promise.race([answering, host.plugin.cancelled.then(this.cancelled)]) : answering;
  }

  private async takeStep(call: Call): Promise<Answer> {
    const { sync } = this;
    const { id, state, step } = call;
    if (step === "check") {
      this.isChecked = true;
      this.run.startSyncing();
      return {};
    }
    if (!sync) return step === "diff" ? { changes: true } : { error: `${this.child.label}: an input is not known.` };
    this.run.claimIds.add(id);
    await this.read();
    if (host.plugin?.signal.aborted) return this.cancelled();
    if (step === "diff") {
      // Pulumi does nothing else while it waits for this answer, so nothing here may ask Pulumi anything.
      await sync.succeed(state?.objects);
      const plan = sync.plan(this.owner(id), state);
      this.diffed = { id, state, plan };
      // A set leaves its deletes to its roster, if that knows every member.
      const loses = plan.leavers.length > 0 && (!sync.settings.isSet || state?.isRosterBehind);
      return { changes: plan.changes, replace: loses || plan.steps.some(({ drops }) => drops) };
    }
    const { loginScope, opened } = this.live;
    const answer = await this.withinTimeout(
      call,
      loginScope.use(() => this.write(sync, call)),
    );
    if ((await opened).engine.owesWork) loginScope.closeAtEnd();
    await loginScope.rest(answer.error !== undefined);
    return answer;
  }

  private async write(sync: Sync, { id, state: prior }: Call): Promise<Answer> {
    const { state, error } = await sync.apply(this.owner(id), prior);
    const replaced = prior ? undefined : this.diffed;
    const formerIds = replaced
      ? [replaced.id, ...(replaced.state?.formerIds ?? [])].slice(0, MOST_FORMER_IDS)
      : prior?.formerIds;
    return { state: state && { ...state, formerIds }, error };
  }

  private withinTimeout({ state }: Call, writing: Promise<Answer>): Promise<Answer> {
    const step = state ? "update" : "create";
    const { parent, label } = this.child;
    const ms = timeoutOf(parent, step);
    if (ms === undefined) return writing;
    const error = `${label}, customTimeouts.${step}: it was not synced within ${ms / 1000} s. Allow more time.`;
    return Promise.race([writing, sleep(ms, { error }, { ref: false })]);
  }

  /** Call it once Pulumi is done with the resource. Prints the warnings, and in a preview the changes. */
  async report(): Promise<void> {
    const { sync, isChecked } = this;
    const { parent, label } = this.child;
    if (!sync || !isChecked) return;
    if (!pulumi.runtime.isDryRun()) return warn(parent, warningsOfSync(sync));
    await this.read();
    if (host.plugin?.signal.aborted) return;
    const { id = "", state, plan: first = sync.plan(this.owner(id), state) } = this.diffed ?? {};
    const plan = (await sync.recallClaims()) ? sync.plan(this.owner(id), state) : first;
    const { changes, warnings, tolerated, faults } = previewOf(sync, plan, label, state);
    if (changes.length > 0) void pulumi.log.info(changes.join("\n"), parent);
    warn(parent, [...warnings, ...(tolerated.length > 0 ? [summarize(tolerated), MAY_RESOLVE] : [])]);
    if (faults.length === 0) return;
    await this.live.loginScope.rest(true);
    // Fails the preview from the side, as a throw here would start the walk that `detached` avoids.
    void Promise.reject(resourceError(summarize(faults), parent));
  }
}
