// What ESO's own fields cannot say, as the annotations of an ExternalSecret say it.

import * as z from "zod";
import type { Metadata } from "../kube/objects.js";
import { invalid, quote } from "../schema/errors.js";
import { type DeclaredSecret, type ExternalSecretSpec, generatorUses, syncsOnce } from "../schema/external-secret.js";
import {
  annotationOfSetting,
  type GeneratedSettings,
  generatedSettings,
  needlessSettings,
  settingsAmong,
} from "../schema/generated.js";
import { OPTIONAL_ANNOTATION, RESTART_ANNOTATION, VERSION_ANNOTATION } from "../schema/gitops.js";
import { fieldName, parse } from "../schema/parse.js";
import { workloadsNamed } from "../schema/workloads.js";

const AT = ["metadata", "annotations"];

const ours = z.object({
  "force-sync": z.string().optional(),
  [VERSION_ANNOTATION]: z.string().optional(),
  [RESTART_ANNOTATION]: z.string().optional(),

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

function generatedIn(annotations: Record<string, string> = {}): GeneratedSettings | undefined {
  const entries = Object.entries(generatedSettings.shape).map(([field, schema]) => {
    const name = annotationOfSetting(field);
    const isFlag = schema.unwrap() instanceof z.ZodBoolean;
    const ofText = isFlag
      ? z
          .enum(["true", "false"])
          .transform((text) => text === "true")
          .optional()
      : schema;
    return [field, parse(ofText, annotations[name], [...AT, name])];
  });
  return settingsAmong(Object.fromEntries(entries));
}

/** A rendered ExternalSecret has its version in its name, as only a new object makes ESO generate again. */
function renderedVersionIn(name: string, spec: ExternalSecretSpec): string | undefined {
  const isRendered = syncsOnce(spec) && generatorUses(spec).some(({ ref }) => ref.name.endsWith("-generated"));
  return isRendered && name !== spec.target?.name ? /-v(\d{1,9}|[\da-f]{8})$/.exec(name)?.[1] : undefined;
}

export function settingsIn(
  { name, annotations }: Pick<Metadata, "name" | "annotations">,
  spec: ExternalSecretSpec,
): Pick<DeclaredSecret, "forceSync" | "version" | "restart" | "generated" | "optional"> {
  const given = annotations ? parse(ours, annotations, AT) : {};
  const [restart, optional] = [given[RESTART_ANNOTATION], given[OPTIONAL_ANNOTATION]];
  const generated = annotations && generatedIn(annotations);
  if (generated && generatorUses(spec).length === 0) throw needlessSettings(generated);
  return {
    forceSync: given["force-sync"],
    version: given[VERSION_ANNOTATION] ?? renderedVersionIn(name, spec),
    restart: restart ? workloadsNamed(restart.split(",")) : undefined,
    generated,
    optional: optional ? optionalIn(spec, optional) : undefined,
  };
}
