// Decides from the record of a run whether a delete may go ahead. Pure.
import { Fault } from "../../core/schema/errors.js";
import type { RunSummary } from "./run-record.js";

export interface Verdict {
  /** Throws unless the run shows that `what`, whose key this is, may go. The resource then stays in state. */
  require(key: string, what: string): void;
  declares(key: string): boolean;
}

const HIDDEN = "under --continue-on-error the plugin cannot see whether another resource failed";

const NO_DECLARATIONS: RunSummary = {
  pending: 0,
  failed: false,
  declared: new Set(),
  registered: new Set(),
  held: new Set(),
  checked: new Set(),
};

function doubtOf(run: RunSummary, hidesFailures: boolean): string | undefined {
  if (run.failed) return "a resource failed or was not created in this run";
  if (hidesFailures) return HIDDEN;
  if (run.pending > 0) return "a declaration of this run was left with an input that is not known";
  const isAimed = run.checked.size > 0 && [...run.registered].some((key) => !run.checked.has(key));
  return isAimed ? "this run was aimed at a part of the program" : undefined;
}

/** `identity` is that of the state which Pulumi is deleting. */
export function verdictOf(recorded: RunSummary | undefined, identity: string, hidesFailures = false): Verdict {
  const run = recorded ?? (hidesFailures ? NO_DECLARATIONS : undefined);
  // Pulumi skips all of our resources in `destroy --run-program`, and in an `up` that is aimed at none of them. Only
  // the former deletes one that the program has just registered.
  const areAllSkipped = run?.checked.size === 0;
  if (!run || (areAllSkipped && run.held.has(identity))) return { require: () => undefined, declares: () => false };
  const doubt = doubtOf(run, hidesFailures);
  return {
    declares: (key) => run.declared.has(key),
    require(key, what) {
      const reason =
        doubt ?? (areAllSkipped && run.declared.has(key) ? "a resource that Pulumi skipped declares it" : undefined);
      if (reason === undefined) return;
      throw new Fault({
        kind: "conflict",
        cause: `${what} is kept for now, as ${reason}`,
        fix: `The next \`pulumi up\` of the whole program that succeeds${hidesFailures ? " without that flag" : ""} will delete it, unless it is still declared${areAllSkipped && recorded ? ". To destroy it, leave out --run-program" : ""}`,
      });
    },
  };
}

/** Passes only where nothing is left to delete. */
export const NOTHING_GOES: Verdict = {
  declares: () => false,
  require() {
    throw new Fault({ kind: "conflict", cause: "it is still there", fix: "Run `pulumi up`" });
  },
};
