// The program's side of one sync resource: it reads, plans and writes when the provider calls.
import * as pulumi from "@pulumi/pulumi";
import type { Answer, Call, Synced, SyncKind } from "../../providers/state/format.js";
import { type IsOwnClaim, ownClaimsTest } from "../../runtime/own-claims.js";
import { stackName } from "../../runtime/run/run.js";
import type { KubeApi } from "../kube/api.js";
import { refOf } from "../kube/objects.js";
import { forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import { applyAll, BATCH_WIDTH, type Progress, planOf, type Result, readAll, summarize } from "../sync/batch.js";
import { isAdopted, type Owner } from "../sync/claims.js";
import type { Planned, Reconciler, Status } from "../sync/reconciler.js";
import { retire } from "../sync/release.js";

const MOST_FORMER_IDS = 5;
const PROGRESS_INTERVAL_MS = 1000;

export interface Work {
  parent: pulumi.Resource;
  /** Of the sync resource. */
  name: string;
  label: string;
  kind: SyncKind;
  isSet: boolean;
  api: KubeApi;
  reconcilers: Reconciler[];
}

export class Steps {
  /** By reconciler id. Filled once it is known what each object is, or will still be. */
  readonly statuses = new Map<string, Status>();
  /** What state holds, once Pulumi has asked for a diff. */
  previous?: Pick<Call, "id" | "state">;
  private plans?: Result<Planned>[];
  private isOwnClaim?: IsOwnClaim;

  constructor(readonly work: Work) {}

  private owner(id: string, reconciler: Reconciler): Owner {
    const stack = `stack ${stackName()}`;
    return {
      id,
      stack,
      resource: this.work.label,
      inherits: (claim) =>
        claim.stack === stack ||
        isAdopted(claim, reconciler.adoptFrom) ||
        this.isOwnClaim?.(claim, reconciler.id) === true,
    };
  }

  private progress(verb: string): Progress {
    let shown = Date.now();
    return (done, total) => {
      if (Date.now() - shown < PROGRESS_INTERVAL_MS) return;
      shown = Date.now();
      void pulumi.log.info(`${verb} ${done} of ${total}`, this.work.parent, undefined, true);
    };
  }

  read(): Promise<void> {
    return readAll(this.work.reconcilers, this.progress("read"));
  }

  /** Lets a declaration whose Secret has a new name take its made values along. */
  async succeed(objects: Synced["objects"] = {}): Promise<void> {
    const [reconciler] = this.work.isSet ? [] : this.work.reconcilers;
    for (const [id, recorded] of Object.entries(objects))
      if (id !== reconciler?.id) await reconciler?.succeed?.(id, recorded);
  }

  /** The objects in state that are no longer declared. */
  leavers(state: Synced | undefined): string[] {
    const declared = new Set(this.work.reconcilers.map(({ id }) => id));
    return Object.keys(state?.objects ?? {}).filter((id) => !declared.has(id));
  }

  /** Whether it is worth trying again, now that we know which claims this stack made under an earlier name. */
  private async learnOwnClaims(results: Result<unknown>[]): Promise<boolean> {
    if (this.isOwnClaim || !results.some(({ isClaimedElsewhere }) => isClaimedElsewhere)) return false;
    this.isOwnClaim = await ownClaimsTest(this.work.name, this.work.api.access.server);
    return true;
  }

  private planAll(): Result<Planned>[] {
    const { id = "", state } = this.previous ?? {};
    this.plans = this.work.reconcilers.map((one) => planOf(one, this.owner(id, one), state?.objects[one.id]));
    for (const { reconciler, value } of this.plans) if (value?.status) this.statuses.set(reconciler.id, value.status);
    return this.plans;
  }

  /** For a preview. */
  async plan(): Promise<Result<Planned>[]> {
    const plans = this.plans ?? this.planAll();
    return (await this.learnOwnClaims(plans)) ? this.planAll() : plans;
  }

  /** Pulumi does nothing else while it waits for this, so it must not ask Pulumi anything. */
  diff({ id, state }: Call): Answer {
    this.previous = { id, state };
    const isMoved = state?.server !== this.work.api.access.server;
    const differs = ({ reconciler, value }: Result<Planned>): boolean => {
      const [now, recorded] = [value?.status, state?.objects[reconciler.id]];
      return (
        !now ||
        value?.change !== undefined ||
        value?.isUnrecorded === true ||
        now.revision !== recorded?.revision ||
        now.uid !== recorded.uid
      );
    };
    const loses = this.leavers(state).length > 0;
    // A set leaves its deletes to its roster, if that knows every member.
    const plans = this.planAll();
    const replace = (loses && (!this.work.isSet || state?.isRosterBehind)) || plans.some(({ value }) => value?.drops);
    return { changes: plans.some(differs) || loses || isMoved, replace };
  }

  private async apply({ id, state }: Call): Promise<Result<Status>[]> {
    const apply = (some: Reconciler[]): Promise<Result<Status>[]> =>
      applyAll(some, (one) => this.owner(id, one), state?.objects ?? {}, this.progress("synced"));
    const results = await apply(this.work.reconcilers);
    if (!(await this.learnOwnClaims(results))) return results;
    const refused = results.filter(({ isClaimedElsewhere }) => isClaimedElsewhere);
    const again = await apply(refused.map(({ reconciler }) => reconciler));
    return [...results.filter(({ isClaimedElsewhere }) => !isClaimedElsewhere), ...again];
  }

  async write(call: Call): Promise<Answer> {
    const { api, reconcilers, kind, label } = this.work;
    const { id, state } = call;
    const results = await this.apply(call);
    const faults = results.flatMap(({ fault }) => fault ?? []);
    const objects: Synced["objects"] = {};
    for (const { reconciler, value } of results) {
      if (value) this.statuses.set(reconciler.id, value);
      else this.statuses.delete(reconciler.id);
      // A set's state stays small without the keys, which each Secret's claim has too.
      const recorded = this.work.isSet && value?.uid ? { ...value, keys: undefined } : value;
      objects[reconciler.id] = recorded ?? state?.objects[reconciler.id] ?? { revision: 0 };
    }
    await forEachAtOnce(this.leavers(state), BATCH_WIDTH, async (leaver) => {
      await retire(api, refOf(kind, leaver), id).catch((error: unknown) =>
        faults.push(asFault(error).at({ resource: label })),
      );
    });
    const replaced = state ? undefined : this.previous;
    const formerIds = replaced
      ? [replaced.id, ...(replaced.state?.formerIds ?? [])].slice(0, MOST_FORMER_IDS)
      : state?.formerIds;
    if (faults.length === 0) return { state: { server: api.access.server, objects, formerIds } };

    const failed =
      reconcilers.length > 1
        ? `${results.filter(({ fault }) => fault).length} of ${reconcilers.length} Secrets failed; the others are synced.\n`
        : "";
    const partial = {
      server: state?.server ?? api.access.server,
      objects: { ...state?.objects, ...objects },
      formerIds,
    };
    return {
      error: failed + summarize(faults),
      state: state || reconcilers.some(({ hasWritten }) => hasWritten) ? partial : undefined,
    };
  }
}
