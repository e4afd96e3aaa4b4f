// What the API server and ESO's webhook would refuse of one object.
import * as z from "zod";
import { listOf, quote } from "../../core/schema/errors.js";
import { checkAsWebhook, type ExternalSecretSpec } from "../../core/schema/external-secret.js";
import { check, type Path, type Problem, suggest } from "../../core/schema/parse.js";
import {
  annotations,
  isPlainObject,
  labels,
  namespaceName,
  objectName,
  refuse,
  SECRET_KEY,
  SECRET_KEY_RULE,
} from "../../core/schema/shapes.js";
import { esoShapes, schemaAt } from "./shapes.js";
import type { Subject } from "./subject.js";

/** Those that the API server sets, or that no check here concerns. */
const OTHER_METADATA =
  "generateName uid resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds finalizers ownerReferences managedFields selfLink";
const anything = z.unknown().optional();
const envelope = z.strictObject({
  apiVersion: anything,
  kind: anything,
  metadata: z.strictObject({
    name: objectName,
    namespace: z.union([namespaceName, z.literal("")]).optional(),
    labels: labels.optional(),
    annotations: annotations.optional(),
    ...Object.fromEntries(OTHER_METADATA.split(" ").map((name) => [name, anything])),
  }),
  spec: anything,
  status: anything,
});

/** Where each kind holds the spec of an ExternalSecret, or of a PushSecret. */
export const SECRET_SPECS: Record<string, Path> = {
  ExternalSecret: ["spec"],
  ClusterExternalSecret: ["spec", "externalSecretSpec"],
};
export const PUSH_SPECS: Record<string, Path> = { PushSecret: ["spec"], ClusterPushSecret: ["spec", "pushSecretSpec"] };

const runnable = z.custom<ExternalSecretSpec>().superRefine((spec, context) => {
  checkAsWebhook(spec, context);
  const { data = [], dataFrom = [], target: { template, manifest } = {} } = spec;
  for (const [index, { extract, find, sourceRef }] of dataFrom.entries()) {
    const sources = [extract, find, sourceRef?.generatorRef].filter(Boolean).length;
    if (sources !== 1)
      refuse(
        context,
        ["dataFrom", index],
        `it names ${sources} sources`,
        "Set one of: extract, find, sourceRef.generatorRef",
      );
  }
  if (!spec.secretStoreRef?.name && [...data, ...dataFrom].some(({ sourceRef }) => !sourceRef))
    refuse(context, ["secretStoreRef"], "it is required", "Name the store to read from");
  if (manifest) return;
  for (const key of Object.keys(template?.data ?? {}).filter((one) => !SECRET_KEY.test(one)))
    refuse(context, ["target", "template", "data", key], "it is not a valid key of a Secret", SECRET_KEY_RULE);
  for (const [index, { target = "" }] of (template?.templateFrom ?? []).entries()) {
    if (!/^(|data|labels|annotations)$/i.test(target))
      refuse(
        context,
        ["target", "template", "templateFrom", index, "target"],
        "it is not a part of a Secret",
        "Use Data, Labels or Annotations",
      );
  }
  const namesAccount = template?.metadata?.annotations?.["kubernetes.io/service-account.name"] !== undefined;
  if (
    template?.type === "bootstrap.kubernetes.io/token" ||
    (template?.type === "kubernetes.io/service-account-token" && namesAccount)
  )
    refuse(
      context,
      ["target", "template", "type"],
      "ESO refuses a Secret that would mint a credential for the cluster",
      "Use another type",
    );
});

const below = (prefix: Path, problems: Problem[]): Problem[] =>
  problems.map((one) => ({ ...one, path: [...prefix, ...one.path] }));

/** The place of its spec's shape. Undefined, with a finding, if ESO has no such kind or version. */
function shapeOf(subject: Subject): number | undefined {
  const { kinds } = esoShapes();
  const [kind, apiVersion] = [subject.kind, String(subject.at("apiVersion") ?? "")];
  const versions = Object.hasOwn(kinds, kind) ? kinds[kind]?.versions : undefined;
  if (!versions) {
    const meant = suggest(kind, Object.keys(kinds));
    const fix = meant ? `Write "${meant}" if you meant that` : "Ignore this if a newer ESO has it";
    subject.report({ path: ["kind"], cause: `ESO 2.9 has no kind ${quote(kind)}`, fix }, meant ? "error" : "warning");
    return undefined;
  }
  const version = Object.hasOwn(versions, apiVersion) ? versions[apiVersion] : undefined;
  const fix = `Write ${listOf(Object.keys(versions).filter((one) => versions[one]?.isServed))}`;
  if (!version) subject.report({ path: ["apiVersion"], cause: `ESO has no ${kind} of ${quote(apiVersion)}`, fix });
  else if (!version.isServed)
    subject.report({ path: ["apiVersion"], cause: `ESO's chart no longer serves ${apiVersion}`, fix }, "warning");
  return version?.spec;
}

function withHint(subject: Subject, problem: Problem): Problem {
  const field = problem.path.slice(-2).join(".");
  if (
    problem.isUnknownField &&
    /^(azurekv\.auth|ibm\.(region|instanceId|endpoint|iamEndpoint)|gcpsm\.endpoints)$/.test(field)
  )
    return {
      ...problem,
      cause: "only this package knows that field, and ESO does not",
      fix: "Write ESO's own fields, or pass --engine direct",
    };
  const value = subject.at(...problem.path);
  // A placeholder is no credential, so it may be shown.
  const placeholder =
    typeof value === "string" && !problem.isUnknownField ? /<[A-Z][A-Z\d_]+>/.exec(value)?.[0] : undefined;
  return placeholder
    ? {
        ...problem,
        cause: `nothing fills ${placeholder} in`,
        fix: "Fill it in, or pass over a scaffold with --exclude",
      }
    : problem;
}

/** A field that is missing is not reported beside its misspelling. */
const withoutEchoes = (problems: Problem[]): Problem[] =>
  problems.filter(
    ({ path, isUnknownField }) =>
      isUnknownField ||
      !problems.some(
        (other) => other.meant !== undefined && [...other.path.slice(0, -1), other.meant].join() === path.join(),
      ),
  );

export function checkSchema(subject: Subject): void {
  const shape = shapeOf(subject);
  if (shape === undefined) return;
  // SOPS adds its own field, which the tool that decrypts the file takes away.
  const { sops: _, ...content } = subject.found.content;
  const ofSpec =
    content.spec === undefined && !SECRET_SPECS[subject.kind] && !subject.kind.endsWith("Store")
      ? []
      : check(schemaAt(shape), content.spec).problems;
  for (const problem of withoutEchoes([...check(envelope, content).problems, ...below(["spec"], ofSpec)]))
    subject.report(withHint(subject, problem));
  // Text of the wrong form, or a field too many, does not stand in the way of the checks that follow.
  subject.hasShape =
    content.spec !== undefined &&
    ofSpec.every(({ path, isWrongType }) => !isWrongType && subject.at("spec", ...path) !== undefined);
  const at = SECRET_SPECS[subject.kind];
  if (!at || !subject.hasShape) return;
  const sources = ["data", "dataFrom", "secretStoreRef"].map((field) => [...at, field]);
  for (const problem of below(at, check(runnable, subject.at(...at)).problems)) {
    if (subject.isSound || subject.at(...problem.path) !== undefined) subject.report(problem, "error", sources);
  }
}

/** A patch has only some fields, but those must be ESO's. */
export function checkPatch(subject: Subject): void {
  const version = esoShapes().kinds[subject.kind]?.versions[String(subject.at("apiVersion"))];
  if (!version || !isPlainObject(subject.at("spec"))) return;
  for (const problem of below(["spec"], check(schemaAt(version.spec), subject.at("spec")).problems)) {
    if (problem.isUnknownField && !String(problem.path.at(-1)).startsWith("$")) subject.say(problem);
  }
}
