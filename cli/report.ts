// Findings, in the forms that people and pipelines read.
import { relative, sep } from "node:path";
import type { Fault } from "../core/schema/errors.js";
import { cached } from "../core/schema/lazy.js";
import { withFlags } from "./command.js";

export type Severity = "error" | "warning";

export interface Finding {
  /** It says only that the input is a part of the whole, so `--strict` leaves it a warning. */
  mayBeSound?: boolean;
  severity: Severity;
  fault: Fault;
}

export const asErrors = (faults: readonly Fault[]): Finding[] => faults.map((fault) => ({ severity: "error", fault }));

export function asJson({ severity, fault: { details, message } }: Finding): object {
  const { location, resource, field, cause, fix } = details;
  return {
    severity,
    ...location,
    resource,
    field: field || undefined,
    cause,
    fix: withFlags(fix),
    message: withFlags(message),
  };
}

/** Warnings of one cause, such as a store that is kept elsewhere, are told once. */
export function asLines(findings: readonly Finding[]): string[] {
  const groups = new Map<unknown, Finding[]>();
  for (const finding of findings)
    cached(groups, finding.severity === "error" ? finding : finding.fault.details.cause, () => []).push(finding);
  const lines = [...groups.values()].map(
    ([first, ...rest]) =>
      `${first?.severity}: ${first?.fault.message}${rest.length > 0 ? ` The same holds for ${rest.length} more.` : ""}`,
  );
  return ["warning", "error"].flatMap((severity) => lines.filter((line) => line.startsWith(severity)));
}

/** Code hosts want a path from the repository's root, where a pipeline runs. */
const pathOf = (file: string): string => relative("", file).replaceAll(sep, "/");
const textOf = ({ details: { resource, field, cause, fix } }: Fault): string =>
  [[resource, field].filter(Boolean).join(", "), `${cause}. ${fix}.`].filter(Boolean).join(": ");

/** A workflow command of GitHub Actions, which annotates the line in a pull request. */
export function asAnnotation({ severity, fault }: Finding): string {
  const { file, line = 1 } = fault.details.location ?? {};
  const place =
    file === undefined ? "" : ` file=${pathOf(file).replace(/[%\r\n:,]/g, encodeURIComponent)},line=${line}`;
  return `::${severity}${place}::${textOf(fault).replace(/[%\r\n]/g, encodeURIComponent)}`;
}

export function asSarif(findings: readonly Finding[]): object {
  const results = findings.map(({ severity, fault }) => {
    const { file, line = 1 } = fault.details.location ?? {};
    const uri = file && pathOf(file).split("/").map(encodeURIComponent).join("/");
    return {
      ruleId: "validate",
      level: severity,
      // SARIF reads braces as placeholders.
      message: { text: textOf(fault).replace(/[{}]/g, "$&$&") },
      locations: uri ? [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }] : [],
    };
  });
  const rules = [{ id: "validate", shortDescription: { text: "A manifest of External Secrets Operator has a fault" } }];
  const driver = { name: "eso-sync", version: process.env.ESO_SYNC_VERSION, rules };
  return { version: "2.1.0", runs: [{ tool: { driver }, results }] };
}

/** In a fence that nothing within can close. */
export function asCodeBlock(language: string, lines: string[]): string[] {
  const fence = "`".repeat(Math.max(2, ...(lines.join().match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return lines.length > 0 ? ["", fence + language, ...lines, fence] : [];
}
