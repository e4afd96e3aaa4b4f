// What a preview tells the user about one sync resource.
import * as pulumi from "@pulumi/pulumi";
import type { Steps } from "../../core/engine/sync.js";
import { type Fault, listOf } from "../../core/schema/errors.js";
import { summarize } from "../../core/sync/batch.js";

const MOST_CHANGES_SHOWN = 50;
const MOST_WARNINGS_SHOWN = 10;

export const MAY_RESOLVE = "`pulumi up` will fail here, unless the same run creates what is missing.";

/** Prints what the reconcilers have to say after a run of any kind. */
export function reportWarnings({ work: { reconcilers, parent } }: Steps): void {
  const all = reconcilers.flatMap(({ resource, warnings = [] }) =>
    warnings.map((warning) => `${resource}: ${warning}.`),
  );
  const shown = all.slice(0, MOST_WARNINGS_SHOWN);
  if (all.length > shown.length) shown.push(`And ${all.length - shown.length} more.`);
  if (shown.length > 0) void pulumi.log.warn(shown.join("\n"), parent);
}

/** Prints the changes and the warnings, and gives the faults that should fail the preview. */
export async function reportPlan(steps: Steps): Promise<Fault[]> {
  const { parent, api, isSet, label } = steps.work;
  const plans = await steps.plan();
  const state = steps.previous?.state;
  const leavers = steps.leavers(state);
  const changes = plans.flatMap(({ value }) => value?.change ?? []);
  const shown = changes.slice(0, MOST_CHANGES_SHOWN).map((change) => `will ${change}`);
  if (changes.length > shown.length) shown.push(`and ${changes.length - shown.length} more`);
  if (leavers.length > 0)
    shown.push(`will let go of ${listOf(leavers)}: deleted at the end, unless kept or declared elsewhere`);
  if (shown.length > 0) void pulumi.log.info(shown.join("\n"), parent);

  reportWarnings(steps);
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
  if (tolerated.length > 0) warnings.push(`${summarize(tolerated)}\n${MAY_RESOLVE}`);
  if (warnings.length > 0) void pulumi.log.warn(warnings.join("\n"), parent);
  return isSet ? [] : faults.filter((fault) => !fault.mayResolveLater);
}
