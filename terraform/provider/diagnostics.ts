// Faults and warnings, as Terraform shows them.

import { problemOf } from "../../core/manifests/inventory.js";
import { asFault, Fault } from "../../core/schema/errors.js";
import type { Path } from "../../core/schema/parse.js";
import type { Attributes } from "./protocol/values.js";
import { type Step, stepsTo } from "./schema/forms.js";
import type { ObjectShape } from "./schema/shape.js";
import { respelt } from "./schema/spelling.js";

const [ERROR, WARNING] = [1, 2];
const MOST_ERRORS = 20;

interface Diagnostic {
  severity: number;
  summary: string;
  detail?: string;
  attribute?: { steps: Step[] };
}

/** Collects those of one call. */
export class Diagnostics {
  readonly all: Diagnostic[] = [];
  /** Added to each later error. */
  advice?: string;
  /** Where the attributes of each resource that a fault may name are, for the members of a set or a data source. */
  readonly places = new Map<string | undefined, Path>();

  constructor(
    private readonly shape: ObjectShape,
    private readonly config: Attributes | undefined,
  ) {}

  get hasErrors(): boolean {
    return this.all.some(({ severity }) => severity === ERROR);
  }

  /** Terraform hides all but the first of the warnings that share a summary, so each has its own. */
  warn(lines: string[], detail?: string): void {
    const [first, ...rest] = lines.map(respelt);
    if (first)
      this.all.push({ severity: WARNING, summary: first, detail: [...rest, ...(detail ? [detail] : [])].join("\n") });
  }

  fail(error: unknown): void {
    const fault = asFault(error);
    const { resource, field, cause } = fault.details;
    const steps = stepsTo(this.shape, this.config, problemOf(fault, [...(this.places.get(resource) ?? [])]).path);
    const summary = respelt(`${cause.charAt(0).toUpperCase()}${cause.slice(1).split("\n")[0]}`);
    const spelt = new Fault({ ...fault.details, field: field?.replace(/^provider\./, "") });
    this.all.push({
      severity: ERROR,
      summary,
      detail: respelt([spelt.message, this.advice].filter(Boolean).join(" ")),
      attribute: steps.length > 0 ? { steps } : undefined,
    });
  }

  /** Faults with one cause, such as a store that is down, are told once. */
  failAll(faults: Fault[]): void {
    const distinct = [...new Map(faults.toReversed().map((fault) => [fault.details.cause, fault])).values()].slice(
      0,
      MOST_ERRORS,
    );
    for (const fault of distinct) this.fail(fault);
    if (faults.length > distinct.length) this.warn([`${faults.length} Secrets failed in all.`]);
  }
}
