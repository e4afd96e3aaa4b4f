// `ESO_CRDS=FOLDER npm run generate` takes the shapes of ESO's kinds from the CRDs that its API types give. It keeps the
// fields and their limits, and stores each distinct shape once.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { Shape, Shapes } from "../../cli/checks/shapes.js";

const LIMITS = [
  "type",
  "required",
  "enum",
  "pattern",
  "format",
  "minLength",
  "maxLength",
  "minimum",
  "maximum",
  "minItems",
  "minProperties",
  "maxProperties",
];

interface Schema extends Record<string, unknown> {
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema;
  required?: string[];
  "x-kubernetes-validations"?: { rule: string }[];
}

export function esoShapes(folder = process.env.ESO_CRDS): Map<string, string> {
  if (!folder) return new Map();
  const known = new Map<string, number>();
  const indexOf = (schema: Schema): number => {
    const { properties, items, additionalProperties, required } = schema;
    const defaulted = Object.entries(properties ?? {}).filter(([, one]) => one.default !== undefined);
    const shape: Shape = {
      ...Object.fromEntries(LIMITS.map((name) => [name, schema[name]])),
      required: required?.filter((name) => properties?.[name]?.default === undefined),
      fields: properties && Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, indexOf(one)])),
      items: items && indexOf(items),
      values: additionalProperties && indexOf(additionalProperties),
      isOpen: schema["x-kubernetes-preserve-unknown-fields"] as boolean | undefined,
      rules: schema["x-kubernetes-validations"]?.map(({ rule }) => rule.replace(/\s+/g, " ")),
      defaults:
        schema["x-kubernetes-validations"] && Object.fromEntries(defaulted.map(([name, one]) => [name, one.default])),
      ...(schema["x-kubernetes-int-or-string"] === true && { type: "int-or-string" }),
    };
    const text = JSON.stringify(shape);
    if (!known.has(text)) known.set(text, known.size);
    return known.get(text) as number;
  };
  const kinds: Shapes["kinds"] = {};
  for (const name of readdirSync(folder)
    .filter((one) => one.includes("external-secrets.io_"))
    .sort()) {
    const { spec } = parse(readFileSync(join(folder, name), "utf8"));
    const versions = spec.versions.map(
      (one: { name: string; served: boolean; schema: { openAPIV3Schema: Schema } }) => [
        `${spec.group}/${one.name}`,
        { spec: indexOf(one.schema.openAPIV3Schema.properties?.spec ?? {}), isServed: one.served },
      ],
    );
    kinds[spec.names.kind] = { isNamespaced: spec.scope === "Namespaced", versions: Object.fromEntries(versions) };
  }
  const lines = Object.entries(kinds).map(([kind, one]) => `"${kind}": ${JSON.stringify(one)}`);
  const text = `{"kinds": {\n${lines.join(",\n")}\n},\n"shapes": [\n${[...known.keys()].join(",\n")}\n]}\n`;
  return new Map([["cli/checks/eso-shapes.json", text]]);
}
