// A plan in words, for a host that shows it before it applies it.

import { type Fault, listOf } from "../schema/errors.js";
import type { Verb } from "../sync/run/reconciler.js";
import type { State } from "../sync/run/state.js";
import { faultsOf, type Plan, type Step } from "./prepared.js";
import type { Sync } from "./sync.js";

export const cut = (lines: string[], most: number, and: string): string[] =>
  lines.length > most ? [...lines.slice(0, most), `${and} ${lines.length - most} more`] : lines;

export const warningsOfSync = (sync: Sync): string[] => cut(sync.warnings, 10, "And").map((warning) => `${warning}.`);

export interface Preview {
  changes: string[];
  warnings: string[];
  /** Those that the same run may yet cure, and those of a set, whose other members must still be synced. */
  tolerated: Fault[];
  faults: Fault[];
}

export function previewOf(sync: Sync, { steps, removed }: Plan, label: string, prior?: State): Preview {
  const changes = cut(
    steps.flatMap(({ change }) => (change ? `will ${change}` : [])),
    50,
    "and",
  );
  if (removed.length > 0)
    changes.push(`will delete ${listOf(removed)} at the end, unless that is kept or declared elsewhere`);
  const warnings = [
    ...warningsOfSync(sync),
    ...steps.flatMap(({ resource, warning }) => (warning ? `${resource}: ${warning}.` : [])),
  ];
  if (prior && prior.server !== sync.server)
    warnings.push(
      `${label} moves from ${prior.server} to ${sync.server}. If that is another cluster, what is in the old one stays there.`,
    );
  const isTolerated = (fault: Fault): boolean => sync.settings.isSet || fault.mayResolveLater;
  const faults = faultsOf(steps);
  return {
    changes,
    warnings,
    tolerated: faults.filter(isTolerated),
    faults: faults.filter((one) => !isTolerated(one)),
  };
}

const DONE: Partial<Record<Verb, string>> = {
  write: "wrote",
  claim: "claimed",
  "push to": "pushed to",
  restart: "restarted",
  "wait for": "waited for",
  "count a new revision of": "counted a new revision of",
};

export const pastOf = (verb: Verb): string => DONE[verb] ?? `${verb}d`;

/** Undefined where the step did nothing. */
export const lineOfDone = ({ verb, change = "", fault }: Step): string | undefined =>
  verb && !fault ? pastOf(verb) + change.slice(verb.length).replace(", and restart ", ", and restarted ") : undefined;

/** An update says what it did, as its preview said what it would. */
export const linesOfDone = (steps: Step[]): string[] =>
  cut(
    steps.flatMap((step) => lineOfDone(step) ?? []),
    50,
    "and",
  );
