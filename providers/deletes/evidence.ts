// What Pulumi's command and the record of its run show. The engine decides from that. Pure.

import { type Doubt, type Evidence, Identities } from "../../core/engine/seam.js";
import type { Command } from "./command-line.js";
import type { Entry } from "./run-record.js";

const LATER = "The next `pulumi up` of the whole program that succeeds will delete it, unless it is still declared";

/** `command` is undefined where it could not be read. Whatever is not known is a doubt. */
export function evidenceOf(command: Command | undefined, entries: readonly Entry[]): Evidence {
  const checked = new Set(entries.flatMap((entry) => entry.checked ?? []));
  const isWatched = entries.some(({ seesAll }) => seesAll) && !entries.some(({ seesAll }) => seesAll === false);
  const skipsOurs = entries.some(({ registered }) => registered && !checked.has(registered));
  const all: [holds: boolean, reason: string, more?: Partial<Doubt>][] = [
    [entries.some(({ failed }) => failed), "a resource failed or was not created in this run"],
    [entries.some(({ isLost }) => isLost), "the record of this run cannot be read"],
    [
      !command && !isWatched,
      "we cannot tell which Pulumi command is running",
      { fix: "For a `destroy`, set PULUMI_EXTERNAL_SECRETS_DESTROY=true" },
    ],
    [
      command?.isPartial === true && !isWatched,
      "under --continue-on-error, --target and --exclude we cannot see from here whether a resource failed or was left out",
      { fix: "The next `pulumi up` that succeeds without those flags will delete it, unless it is still declared" },
    ],
    [
      entries.reduce((sum, { pending = 0 }) => sum + pending, 0) !== 0,
      "a declaration of this run was left with an input that is not known",
    ],
    // A run that skips all of ours is aimed at something else, such as a resource that has left the program.
    [skipsOurs && checked.size > 0, "this run was aimed at a part of the program"],
    [skipsOurs, "a resource that Pulumi skipped declares it", { ifDeclared: true }],
  ];
  return {
    isDestroy: command?.isDestroy,
    doubts: all.flatMap(([holds, reason, more]) => (holds ? { reason, fix: LATER, ...more } : [])),
    declared: Identities.of(entries.flatMap(({ declares = [] }) => declares)),
    fanOuts: entries.flatMap(({ fanOut }) => fanOut ?? []),
  };
}

/** A release passes under this only where nothing is left to delete. */
export const REFUSE_ALL_DELETES: Evidence = {
  doubts: [{ reason: "the run has not ended", fix: "Run `pulumi up`" }],
  declared: { has: () => false },
};
