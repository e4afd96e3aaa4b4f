// What ESO's own fields cannot say, as the annotations of an ExternalSecret say it.
import * as z from "zod";
import { invalid, quote } from "../schema/errors.js";
import { type DeclaredSecret, type ExternalSecretSpec, generatorUses, rotationOf } from "../schema/external-secret.js";
import {
  KEEP_PREVIOUS_ANNOTATION,
  OPTIONAL_ANNOTATION,
  RESTART_ANNOTATION,
  ROTATE_AFTER_ANNOTATION,
  VERSION_ANNOTATION,
} from "../schema/gitops.js";
import { fieldName, parse } from "../schema/parse.js";
import { age } from "../schema/shapes.js";
import { workloadsNamed } from "../schema/workloads.js";
import { nothingToRotate } from "../sync/made.js";

const AT = ["metadata", "annotations"];

const ours = z.object({
  "force-sync": z.string().optional(),
  [VERSION_ANNOTATION]: z.string().optional(),
  [RESTART_ANNOTATION]: z.string().optional(),
  [ROTATE_AFTER_ANNOTATION]: age.optional(),
  [KEEP_PREVIOUS_ANNOTATION]: z.enum(["true", "false"]).optional(),
  [OPTIONAL_ANNOTATION]: z.string().optional(),
});

function optionalIn({ data = [], dataFrom = [] }: ExternalSecretSpec, list: string): string[] {
  const entries = [
    ...data.map(({ secretKey }) => `data.${secretKey}`),
    ...dataFrom.flatMap(({ extract, find }, index) => ((extract ?? find) ? `dataFrom[${index}]` : [])),
  ];
  const named = list.split(",").map((one) => one.trim());
  const unknown = named.find((one) => !entries.includes(one));
  if (unknown === undefined) return named;
  const fix = 'Write each as "data.KEY" or "dataFrom[INDEX]", with commas between them';
  throw invalid(`${quote(unknown)} is no entry that reads a store`, fix, fieldName([...AT, OPTIONAL_ANNOTATION]));
}

export function settingsIn(
  annotations: Record<string, string> | undefined,
  spec: ExternalSecretSpec,
): Pick<DeclaredSecret, "forceSync" | "version" | "restart" | "rotation" | "optional"> {
  const given = annotations ? parse(ours, annotations, AT) : {};
  const [restart, optional] = [given[RESTART_ANNOTATION], given[OPTIONAL_ANNOTATION]];
  const rotation = rotationOf(given[KEEP_PREVIOUS_ANNOTATION] === "true", given[ROTATE_AFTER_ANNOTATION]);
  if (rotation && generatorUses(spec).length === 0) throw nothingToRotate();
  return {
    forceSync: given["force-sync"],
    version: given[VERSION_ANNOTATION],
    restart: restart ? workloadsNamed(restart.split(",")) : undefined,
    rotation,
    optional: optional ? optionalIn(spec, optional) : undefined,
  };
}

/** Those of the tools that applied the object, and those that `settingsIn` reads. */
const MARKS =
  /^(kubectl\.kubernetes\.io\/|meta\.helm\.sh\/|[\w.]*(argoproj|fluxcd)\.io\/|pulumi-external-secrets\/|(app\.kubernetes\.io\/managed-by|force-sync)$)/;

/** The labels or annotations that an import keeps. With Argo CD's or Flux's marks, that tool would prune the Secret. */
export function unmarked(entries: Record<string, string> = {}): Record<string, string> | undefined {
  const kept = Object.entries(entries).filter(([key]) => !MARKS.test(key));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The `generate` argument that says what these annotations do. */
export function generateOf({ version, rotation }: Pick<DeclaredSecret, "version" | "rotation">): object | undefined {
  if (version === undefined && !rotation) return undefined;
  return { version, rotateAfter: rotation?.rotateAfter, keepPrevious: rotation?.keepPrevious || undefined };
}
