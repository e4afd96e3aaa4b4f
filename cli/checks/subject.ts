// One of ESO's objects under examination, and what is said about it.

import type { Found } from "../../core/manifests/documents.js";
import { problemOf } from "../../core/manifests/inventory.js";
import { type Repository, VARIABLE } from "../../core/manifests/repository.js";
import { Fault, type FaultDetails } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import { fieldName, type Path, type Problem, valueAt } from "../../core/schema/parse.js";
import type { Finding, Severity } from "../report.js";

export type Reason = Pick<FaultDetails, "cause" | "fix">;

/** Why an object is not checked, or not all of it. */
export const UNCHECKED = {
  template: {
    cause: "it is a Helm template, and is not checked",
    fix: "Pipe `helm template` into `eso-sync validate -f -`",
  },
  patch: { cause: "it is a kustomize patch, and is not checked in full", fix: "Check what it builds, with -k" },
  jinja: { cause: "it is a template, and is not checked", fix: "Check the files that are made from it" },
  unlisted: {
    cause: "it lacks fields, and the kustomization beside it does not list it",
    fix: "List it, or remove it",
  },
  overlay: { cause: "an overlay completes it, so it is not checked in full", fix: "Check each overlay, with -k" },
  variable: {
    cause: "it holds a variable that is filled in later, so it is not checked in full",
    fix: "Pipe the result into `eso-sync validate --strict -f -`, as from `flux build kustomization`",
  },
} satisfies Record<string, Reason>;

export const hasVariable = (value: unknown): boolean => typeof value === "string" && value.search(VARIABLE) >= 0;

const overlap = (a: Path, b: Path): boolean =>
  a.slice(0, b.length).every((step, index) => String(step) === String(b[index]));

export class Subject {
  readonly kind: string;
  readonly name: string;
  readonly findings: Finding[] = [];
  unchecked?: Reason;
  /** Whether its spec has the shape of its kind, but for fields that are filled in later. */
  hasShape = false;
  private readonly changed = lazy(() => this.repository.changedIn(this.found));

  constructor(
    readonly found: Found,
    readonly repository: Repository,
    /** For an object that names none. Undefined where the tool that deploys it decides. */
    private readonly defaultNamespace?: string,
  ) {
    this.kind = String(found.content.kind);
    this.name = String(this.at("metadata", "name") ?? "");
  }

  at(...path: PropertyKey[]): unknown {
    return valueAt(this.found.content, path);
  }

  /** As its file says. */
  get namespace(): string | undefined {
    return this.kind.startsWith("Cluster")
      ? undefined
      : String(this.at("metadata", "namespace") || "") || this.defaultNamespace;
  }

  /** Each namespace that it is deployed into. Undefined stands for one that the files do not tell. */
  get namespaces(): (string | undefined)[] {
    if (this.mayChange(["metadata", "namespace"])) return [undefined];
    const builds = this.repository.buildsOf(this.found);
    const all = builds.length > 0 ? builds.map(({ namespace }) => namespace ?? this.namespace) : [this.namespace];
    return [...new Set(all.map((one) => (hasVariable(one) ? undefined : one)))];
  }

  get resource(): string {
    return `${this.kind} ${JSON.stringify(this.namespace ? `${this.namespace}/${this.name}` : this.name)}`;
  }

  get isSound(): boolean {
    return this.findings.every(({ severity }) => severity !== "error");
  }

  /** Whether an overlay may edit any of these fields. */
  mayChange(...paths: Path[]): boolean {
    return this.changed().some((changed) => paths.some((path) => overlap(changed, path)));
  }

  say({ path, cause, fix }: Problem, severity: Severity = "error", mayBeSound = false): void {
    const place = { location: this.found.locate(path), resource: this.resource, field: fieldName(path) };
    this.findings.push({ severity, mayBeSound, fault: new Fault({ kind: "invalid", cause, fix, ...place }) });
  }

  /** Says the problem, unless a later step may put it right. `basis` names the further fields that it follows from. */
  report(problem: Problem & { isCertain?: boolean }, severity: Severity = "error", basis: Path[] = []): void {
    const value = this.at(...problem.path);
    if (!problem.isCertain && (hasVariable(value) || problem.path.some(hasVariable)))
      this.unchecked ??= UNCHECKED.variable;
    else if (this.mayChange(problem.path, ...basis)) this.unchecked ??= UNCHECKED.overlay;
    else if (value === undefined && this.repository.isUnlisted(this.found)) this.unchecked ??= UNCHECKED.unlisted;
    else this.say(problem, severity);
  }

  /** Runs a check that throws, whose field is below `prefix`. */
  attempt(prefix: Path, check: () => unknown, severity?: Severity): void {
    try {
      check();
    } catch (error) {
      this.report(problemOf(error, [...prefix]), severity);
    }
  }
}
