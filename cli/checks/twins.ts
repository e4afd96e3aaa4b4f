// Two objects of one name, and two writers of one Secret. They clash only where they are deployed together.
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { listOf, nameOfLocation, quote } from "../../core/schema/errors.js";
import { declaredKeys, type ExternalSecretSpec } from "../../core/schema/external-secret.js";
import { cached } from "../../core/schema/lazy.js";
import type { Path } from "../../core/schema/parse.js";
import type { Severity } from "../report.js";
import type { Subject } from "./subject.js";

/** Each group of objects that it is deployed with, and how sure that is. */
function groupsOf(subject: Subject): { id: string; severity: Severity }[] {
  const { file } = subject.found.piece ?? {};
  // A chart's conditions may leave either of two objects out.
  if (!file || subject.repository.isInChart(file)) return [];
  const builds = subject.repository.buildsOf(subject.found);
  const own = (id: string, severity: Severity, namespace = subject.namespace) => ({
    id: JSON.stringify([id, namespace]),
    severity,
  });
  if (builds.length > 0)
    return builds.map(({ folder, affixes, namespace }) => own(`${folder} ${affixes}`, "error", namespace));
  // Files side by side may be one for each environment.
  return file.isFound ? [own(file.name, "error"), own(dirname(file.name), "warning")] : [own("", "error")];
}

type Clash = (later: Subject, previous: Subject) => { cause: string; fix: string; isCertain: boolean } | undefined;

function compare(subjects: Subject[], path: Path, keyOf: (subject: Subject) => string, clash: Clash): void {
  const seen = new Map<string, Subject[]>();
  for (const subject of subjects) {
    const rivals = groupsOf(subject).flatMap(({ id, severity }) => {
      const previous = cached(seen, `${id} ${keyOf(subject)}`, () => []);
      return previous.splice(0, Infinity, ...previous.slice(0, 8), subject).map((other) => ({ other, severity }));
    });
    for (const { other, severity } of rivals.filter((rival) => rival.other !== subject)) {
      const found = clash(subject, other);
      const identity = [["metadata", "name"], ["metadata", "namespace"], path];
      if (!found || [subject, other].some((one) => one.mayChange(...identity))) continue;
      subject.say({ ...found, path }, found.isCertain ? severity : "warning");
      break;
    }
  }
}

const placeOf = (subject: Subject): string => nameOfLocation(subject.found.locate());
const specOf = (subject: Subject): ExternalSecretSpec => subject.at("spec") as ExternalSecretSpec;
const policyOf = (subject: Subject): string => specOf(subject).target?.creationPolicy ?? "Owner";
const targetOf = (subject: Subject): string =>
  `${specOf(subject).target?.manifest?.kind ?? "Secret"} ${quote(specOf(subject).target?.name || subject.name)}`;

export function checkTwins(subjects: Subject[], isForOperator: boolean): void {
  compare(
    subjects,
    ["metadata", "name"],
    ({ kind, name }) => `${kind} ${name}`,
    (later, previous) =>
      isDeepStrictEqual(later.found.content, previous.found.content)
        ? undefined
        : {
            cause: `it is also declared at ${placeOf(previous)}, and differs`,
            fix: "Remove or rename one",
            isCertain: true,
          },
  );
  const writers = subjects.filter((one) => one.kind === "ExternalSecret" && one.hasShape && policyOf(one) !== "None");
  compare(writers, ["spec", "target"], targetOf, (later, previous) => {
    const policies = [later, previous].map(policyOf);
    const [ours = [], theirs = []] = [later, previous].map((one) => declaredKeys(specOf(one)).keys);
    const shared = policies.every((one) => one.endsWith("Merge"))
      ? ours.filter((key) => theirs.includes(key))
      : undefined;
    if (later.name === previous.name || shared?.length === 0) return undefined;
    return {
      cause: `${targetOf(later)} is declared twice: ${previous.resource} at ${placeOf(previous)} declares ${shared ? listOf(shared) : "it"} too`,
      fix: 'Remove one, change its target, or have both write their own keys with creationPolicy "Merge"',
      // The controller fails a second owner. Other writers undo each other in silence.
      isCertain: !isForOperator || policies.every((one) => one === "Owner"),
    };
  });
}
