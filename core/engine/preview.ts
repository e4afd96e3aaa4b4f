// A plan in words, for a host that shows it before it applies it.

import { type Fault, listOf } from "../schema/errors.js";
import type { Synced } from "../sync/earlier.js";
import { faultsOf, type Plan, type Sync } from "./sync.js";

const cut = (lines: string[], most: number, and: string): string[] =>
  lines.length > most ? [...lines.slice(0, most), `${and} ${lines.length - most} more`] : lines;

export const warningsOfSync = (sync: Sync): string[] => cut(sync.warnings, 10, "And").map((warning) => `${warning}.`);

export interface Preview {
  changes: string[];
  warnings: string[];
  /** Those that the same run may yet cure, and those of a set, whose other members must still be synced. */
  tolerated: Fault[];
  faults: Fault[];
}

export function previewOf(sync: Sync, { steps, leavers }: Plan, label: string, prior?: Synced): Preview {
  const changes = cut(
    steps.flatMap(({ change }) => (change ? `will ${change}` : [])),
    50,
    "and",
  );
  if (leavers.length > 0)
    changes.push(`will let go of ${listOf(leavers)}: deleted at the end, unless kept or declared elsewhere`);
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
