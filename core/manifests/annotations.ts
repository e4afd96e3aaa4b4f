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
