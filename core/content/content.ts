// Fetched values and a spec become a Secret's content, in ESO's order.
import { invalid, within } from "../schema/errors.js";
import { type DeclaredSecret, merges, type Template, type TemplateFrom } from "../schema/external-secret.js";
import { OWN_ANNOTATIONS } from "../schema/gitops.js";
import { fieldName } from "../schema/parse.js";
import { without } from "../schema/shapes.js";
import type { Chance, Chances } from "./chance.js";
import { checkSize, metered } from "./go/budget.js";
import { type Bytes, fromText, toText } from "./go/bytes.js";
import { formatFloat } from "./go/numbers.js";
import { Dict, type Value } from "./go/values.js";
import { parseYaml } from "./go/yaml-read.js";
import { fieldNamesIn, publicKeyTest } from "./key-names.js";
import { decode, shapeEntry, type Values } from "./keys.js";
import { execute } from "./template/execute.js";

/** One template of a `templateFrom` entry. Without a key it gives YAML that holds keys and values. */
export interface TemplateSource {
  key?: string;
  source: Bytes;
}

/** One slot for each entry of the spec's lists. Undefined marks a remote key that is missing and may be. */
export interface Fetched {
  dataFrom: (Values | undefined)[];
  data: (Bytes | undefined)[];
  templateFrom: TemplateSource[][];
}

export interface Content {
  type?: string;
  data: Map<string, Bytes>;
  labels: Map<string, string>;
  annotations: Map<string, string>;
  /** Keys, of the data or the metadata, that a template made from a value. They are never printed or stored. */
  hiddenKeys?: Set<string>;
  /** No value was fetched, which is when `deletionPolicy` applies. Optional entries that are absent give an empty Secret. */
  sourceless: boolean;
}

function valuesOf({ spec }: DeclaredSecret, fetched: Fetched, chance: Chance): Values {
  const values: Values = new Map();
  for (const [index, entry] of (spec.dataFrom ?? []).entries()) {
    const [found, field] = [fetched.dataFrom[index], `dataFrom[${index}]`];
    for (const pair of found ? within({ field }, () => shapeEntry(found, entry, field, chance)) : [])
      values.set(...pair);
  }
  for (const [index, { secretKey, remoteRef }] of (spec.data ?? []).entries()) {
    const found = fetched.data[index];
    if (found === undefined) continue;
    values.set(
      secretKey,
      within({ field: fieldName(["data", secretKey]) }, () => decode(found, remoteRef)),
    );
  }
  return values;
}

/** Go prints a float that is wanted as text with the digits of a float32. */
function scalarText(value: Value): Bytes {
  if (value === null) return "";
  if (typeof value === "object") throw invalid("the template gives a nested value", "Give each key text, or quote it");
  if (typeof value !== "number") return String(value);
  const candidates = Array.from({ length: 9 }, (_, index) => Number(Math.fround(value).toPrecision(index + 1)));
  return formatFloat(candidates.find((short) => Math.fround(short) === Math.fround(value)) ?? value, "g");
}

function pairsOf(yaml: Bytes): [string, Bytes][] {
  const mapping = parseYaml(toText(yaml));
  if (mapping !== null && !(mapping instanceof Dict)) {
    throw invalid(
      "the template does not give a YAML mapping",
      "Write one `key: value` a line, and pipe values to quote",
    );
  }
  return [...(mapping ?? [])].map(([key, value]) => [toText(key), scalarText(value)]);
}

function applyTemplate(
  content: Content,
  template: Template,
  values: Values,
  sources: TemplateSource[][],
  chances: Chances,
): void {
  let size = 0;
  const run = (target: string, source: Bytes): Bytes => {
    const output = execute(source, values, { chance: target === "data" ? chances.hidden : chances.visible });
    size += output.length;
    checkSize(size);
    return output;
  };
  const isPublic = publicKeyTest(() =>
    [
      ...sources.flat().map(({ source }) => source),
      ...values.keys(),
      ...[...values.values()].flatMap(fieldNamesIn),
    ].map(toText),
  );
  const put = (target: string, key: string, value: Bytes): unknown =>
    target === "labels" || target === "annotations"
      ? content[target].set(key, toText(value))
      : content.data.set(key, value);
  const applyEntry = (
    { target = "Data", valuesDecodingStrategy }: TemplateFrom,
    { key, source }: TemplateSource,
  ): void => {
    const output = run(target.toLowerCase(), source);
    for (const [name, value] of key === undefined ? pairsOf(output) : [[key, output] as const]) {
      if (key === undefined && !isPublic(name)) content.hiddenKeys?.add(name);
      put(target.toLowerCase(), name, decode(value, { decodingStrategy: valuesDecodingStrategy }));
    }
  };
  for (const [index, entry] of (template.templateFrom ?? []).entries()) {
    for (const source of sources[index] ?? [])
      within({ field: `template.templateFrom[${index}]` }, () => applyEntry(entry, source));
  }
  const inline = {
    data: template.data,
    labels: template.metadata?.labels,
    annotations: template.metadata?.annotations,
  };
  for (const [target, templates = {}] of Object.entries(inline)) {
    // Sorted, so that random functions draw in the same order however the keys were written.
    for (const key of Object.keys(templates).sort()) {
      const field = fieldName(["template", ...(target === "data" ? [] : ["metadata"]), target, key]);
      put(
        target,
        key,
        within({ field }, () => run(target, fromText(templates[key] ?? ""))),
      );
    }
  }
}

/** All the templates and rewrites of one Secret share one budget of steps and bytes. */
export const makeContent = (secret: DeclaredSecret, fetched: Fetched, chances: Chances): Content =>
  metered(() => contentOf(secret, fetched, chances));

function contentOf(secret: DeclaredSecret, fetched: Fetched, chances: Chances): Content {
  const values = valuesOf(secret, fetched, chances.visible);
  const { template, deletionPolicy } = secret.spec.target ?? {};
  const hasData = Object.keys(template?.data ?? {}).length + (template?.templateFrom?.length ?? 0) > 0;
  const passed = hasData && template?.mergePolicy !== "Merge" ? [] : [...values];
  // Only without a template do the ExternalSecret's own labels and annotations reach the Secret.
  const { labels = {}, annotations = {} } = template ? {} : secret.metadata;
  const content: Content = {
    type: template?.type || undefined,
    data: new Map(passed.map(([key, value]) => [toText(key), value])),
    labels: new Map(Object.entries(labels)),
    // Two merges into one Secret would take turns at writing their versions.
    annotations: new Map(Object.entries(without(annotations, merges(secret) ? OWN_ANNOTATIONS : []))),
    hiddenKeys: new Set(),
    sourceless: values.size === 0 && !(secret.optional && (deletionPolicy ?? "Retain") === "Retain"),
  };
  if (template && (!content.sourceless || deletionPolicy === "Merge")) {
    applyTemplate(content, template, values, fetched.templateFrom, chances);
  }
  return content;
}
