// Decides whether a delete may go ahead. Pure.

import { Fault } from "../../core/schema/errors.js";
import type { Command } from "./command-line.js";
import type { Entry } from "./run-record.js";

export interface Verdict {
  /** Throws unless the run shows that `what`, whose key this is, may go. The resource then stays in state. */
  require(key: string, what: string): void;
  declares(key: string): boolean;
  fanOuts?: NonNullable<Entry["fanOut"]>[];
}

const LATER = "The next `pulumi up` of the whole program that succeeds will delete it, unless it is still declared";

/** `command` is undefined where it could not be read. Whatever is not known counts against the delete. */
export function verdictOf(command: Command | undefined, entries: readonly Entry[]): Verdict {
  if (command?.isDestroy) return { require: () => undefined, declares: () => false };
  const all = (field: "declares" | "checked"): Set<string> => new Set(entries.flatMap((entry) => entry[field] ?? []));
  const [declared, checked] = [all("declares"), all("checked")];
  const isWatched = entries.some(({ seesAll }) => seesAll) && !entries.some(({ seesAll }) => seesAll === false);
  const skipsOurs = entries.some(({ registered }) => registered && !checked.has(registered));
  const doubts: [holds: boolean, reason: string, fix?: string][] = [
    [entries.some(({ failed }) => failed), "a resource failed or was not created in this run"],
    [entries.some(({ isLost }) => isLost), "the record of this run cannot be read"],
    [
      !command && !isWatched,
      "we cannot tell which Pulumi command is running",
      "For a `destroy`, set PULUMI_EXTERNAL_SECRETS_DESTROY=true",
    ],
    [
      command?.isPartial === true && !isWatched,
      "under --continue-on-error, --target and --exclude we cannot see from here whether a resource failed or was left out",
      "The next `pulumi up` that succeeds without those flags will delete it, unless it is still declared",
    ],
    [
      entries.reduce((sum, { pending = 0 }) => sum + pending, 0) !== 0,
      "a declaration of this run was left with an input that is not known",
    ],
    // A run that skips all of ours is aimed at something else, such as a resource that has left the program.
    [skipsOurs && checked.size > 0, "this run was aimed at a part of the program"],
  ];
  return {
    declares: (key) => declared.has(key),
    fanOuts: entries.flatMap(({ fanOut }) => fanOut ?? []),
    require(key, what) {
      const skipped = skipsOurs && declared.has(key) ? "a resource that Pulumi skipped declares it" : undefined;
      const [, reason = skipped, fix = LATER] = doubts.find(([holds]) => holds) ?? [];
      if (reason) throw new Fault({ kind: "conflict", cause: `${what} is kept for now, as ${reason}`, fix });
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
