// The program's side of one dynamic resource: it answers the provider's calls, and tells the user what will change.
import * as pulumi from "@pulumi/pulumi";
import type { KubeApi } from "../core/kube/api.js";
import { refOf } from "../core/kube/objects.js";
import { forEachAtOnce } from "../core/net/pool.js";
import { asFault, type Fault, listOf } from "../core/schema/errors.js";
import { applyAll, BATCH_WIDTH, type Progress, planOf, type Result, readAll, summarize } from "../core/sync/batch.js";
import type { Owner } from "../core/sync/claims.js";
import type { Planned, Reconciler, Status } from "../core/sync/reconciler.js";
import { retire } from "../core/sync/release.js";
import type { Answer, Call, SyncKind, SyncState } from "../providers/state.js";
import { stackName } from "./connection.js";

const MOST_CHANGES_SHOWN = 50;
const PROGRESS_INTERVAL_MS = 1000;

export interface Work {
  parent: pulumi.Resource;
  label: string;
  kind: SyncKind;
  isSet: boolean;
  api: KubeApi;
  reconcilers: Reconciler[];
}

export class Steps {
  /** By reconciler id. Filled once it is known what each object is, or will still be. */
  readonly statuses = new Map<string, Status>();
  private previous?: Pick<Call, "id" | "state">;
  private plans?: Result<Planned>[];

  constructor(private readonly work: Work) {}

  private owner(id: string): Owner {
    return { id, stack: `stack ${stackName()}`, resource: this.work.label };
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

  /** The objects in state that are no longer declared. */
  private leavers(state: Call["state"]): string[] {
    const declared = new Set(this.work.reconcilers.map(({ id }) => id));
    return Object.keys(state?.objects ?? {}).filter((id) => !declared.has(id));
  }

  private foresee(): Result<Planned>[] {
    const { id = "", state } = this.previous ?? {};
    this.plans ??= this.work.reconcilers.map((reconciler) =>
      planOf(reconciler, this.owner(id), state?.objects[reconciler.id]),
    );
    for (const { reconciler, value } of this.plans) if (value?.status) this.statuses.set(reconciler.id, value.status);
    return this.plans;
  }

  diff({ id, state }: Call): Answer {
    this.previous = { id, state };
    const isMoved = state?.server !== this.work.api.access.server;
    const differs = ({ reconciler, value }: Result<Planned>): boolean => {
      const [now, recorded] = [value?.status, state?.objects[reconciler.id]];
      return !now || value?.change !== undefined || now.revision !== recorded?.revision || now.uid !== recorded.uid;
    };
    const loses = this.leavers(state).length > 0;
    return { changes: this.foresee().some(differs) || loses || isMoved, replace: loses && !this.work.isSet };
  }

  async write({ id, state }: Call): Promise<Answer> {
    const { api, reconcilers, kind, label } = this.work;
    const results = await applyAll(reconcilers, this.owner(id), state?.objects ?? {}, this.progress("synced"));
    const faults = results.flatMap(({ fault }) => fault ?? []);
    const objects: SyncState["objects"] = {};
    for (const { reconciler, value } of results) {
      if (value) this.statuses.set(reconciler.id, value);
      else this.statuses.delete(reconciler.id);
      const { revision = 0, uid } = value ?? state?.objects[reconciler.id] ?? {};
      objects[reconciler.id] = { revision, uid };
    }
    await forEachAtOnce(this.leavers(state), BATCH_WIDTH, async (leaver) => {
      await retire(api, refOf(kind, leaver), id).catch((error: unknown) =>
        faults.push(asFault(error).at({ resource: label })),
      );
    });
    if (faults.length === 0) return { state: { server: api.access.server, objects } };

    const failed =
      reconcilers.length > 1
        ? `${results.filter(({ fault }) => fault).length} of ${reconcilers.length} Secrets failed; the others are synced.\n`
        : "";
    const partial = { server: state?.server ?? api.access.server, objects: { ...state?.objects, ...objects } };
    return {
      error: failed + summarize(faults),
      state: state || reconcilers.some((reconciler) => reconciler.hasWritten) ? partial : undefined,
    };
  }

  /** Gives the faults that should fail the preview. */
  report(): Fault[] {
    const { parent, api, isSet, label } = this.work;
    const plans = this.foresee();
    const state = this.previous?.state;
    const leavers = this.leavers(state);
    const changes = plans.flatMap(({ value }) => value?.change ?? []);
    const shown = changes.slice(0, MOST_CHANGES_SHOWN).map((change) => `will ${change}`);
    if (changes.length > shown.length) shown.push(`and ${changes.length - shown.length} more`);
    if (leavers.length > 0)
      shown.push(`will let go of ${listOf(leavers)}: deleted at the end, unless kept or declared elsewhere`);
    if (shown.length > 0) void pulumi.log.info(shown.join("\n"), parent);

    const warnings = plans.flatMap(({ reconciler, value }) =>
      value?.warning ? [`${reconciler.resource}: ${value.warning}.`] : [],
    );
    if (state && state.server !== api.access.server) {
      warnings.push(
        `${label} moves from ${state.server} to ${api.access.server}. If that is another cluster, what is in the old one stays there.`,
      );
    }
    // A failing member must not keep the rest of its set from being synced.
    const faults = plans.flatMap(({ fault }) => fault ?? []);
    const tolerated = faults.filter((fault) => isSet || fault.mayResolveLater);
    if (tolerated.length > 0)
      warnings.push(`${summarize(tolerated)}\nThe update will fail on this, unless it cures it first.`);
    if (warnings.length > 0) void pulumi.log.warn(warnings.join("\n"), parent);
    return isSet ? [] : faults.filter((fault) => !fault.mayResolveLater);
  }

  /** For a resource that Pulumi left as it was. */
  unwrap(): void {
    if (!this.plans && this.statuses.size === 0) this.foresee();
  }
}
