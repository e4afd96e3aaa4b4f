// Draws a valid object of every kind and provider from ESO's shapes, and plants one fault in a copy of it.
import { evaluate } from "@marcbachmann/cel-js";
import { esoShapes, type Shape } from "../../cli/checks/shapes.js";
import { seeded } from "../support/random.js";

const { kinds, shapes } = esoShapes();
const TEXTS = ["a", "https://example.com", "1h", "a.example.com", "v1", "/a", "0"];
const FORMATS = { byte: "YQ==", "date-time": "2030-01-01T00:00:00Z" };

type Random = ReturnType<typeof seeded>;
type Site = { path: (string | number)[]; shape: Shape };

function drawValue(shape: Shape, random: Random, sites: Site[], path: Site["path"], only?: string) {
  const inner = (index: number, step: string | number) =>
    drawValue(shapes[index], random, sites, [...path, step], only);
  const name = String(path.at(-1));
  sites.push({ path, shape });
  if (shape.enum) return random.pick(shape.enum);
  if (shape.type === "string") {
    if (/^refresh/.test(name)) return "1h";
    const fits = (text: string) => new RegExp(shape.pattern ?? "").test(text) && text.length >= (shape.minLength ?? 0);
    return FORMATS[shape.format] ?? TEXTS.find(fits) ?? "a";
  }
  if (shape.type === "boolean") return random.chance(0.5);
  if (/int|number/.test(shape.type ?? "")) return shape.minimum ?? 1;
  if (shape.items !== undefined) return [inner(shape.items, 0)];
  if (shape.values !== undefined) return { a: inner(shape.values, "a") };
  const fields = Object.keys(shape.fields ?? {});
  const isAllowed = (chosen: string[]) =>
    chosen.length >= (shape.minProperties ?? 0) && chosen.length <= (shape.maxProperties ?? Infinity);
  for (const start = sites.length; ; sites.length = start) {
    const chosen =
      shape.maxProperties === 1
        ? [fields.includes(only) ? only : random.pick(fields)]
        : fields.filter((field) => shape.required?.includes(field) || random.chance(0.4));
    const value = Object.fromEntries(chosen.map((field) => [field, inner(shape.fields[field], field)]));
    if (
      isAllowed(chosen) &&
      (shape.rules ?? []).every((rule) => evaluate(rule, { self: { ...shape.defaults, ...value } }))
    )
      return value;
  }
}

/** Each gives the value to put at a site, or undefined where it does not apply. */
const FAULTS: Record<string, (shape: Shape, value) => unknown> = {
  // The API server lets a list through where a text has a format.
  "a wrong type": ({ type, format }) =>
    type === undefined ? undefined : type === "array" ? "a" : format ? true : ["a"],
  "an unknown field": ({ fields, isOpen }, value) => (fields && !isOpen ? { ...value, unheardOf: "a" } : undefined),
  "a missing field": ({ required }, value) => required?.[0] && { ...value, [required[0]]: undefined },
  "a value that is no choice": (shape) => shape.enum && "unheard of",
  "a text of the wrong form": ({ pattern, format }) =>
    (pattern && !new RegExp(pattern).test("! !")) || format in FORMATS ? "! !" : undefined,
  "a second choice": ({ maxProperties, fields }, value) =>
    maxProperties === 1 && Object.keys(fields).length > 1
      ? { ...Object.fromEntries(Object.keys(fields).map((name) => [name, {}])), ...value }
      : undefined,
};

export function drawObjects(seed: number, namespace: string, tries: number) {
  const random = seeded(seed);
  const served = Object.entries(kinds).flatMap(([kind, { isNamespaced, versions }]) =>
    Object.entries(versions).flatMap(([apiVersion, { spec, isServed }]) =>
      isServed ? [{ kind, apiVersion, isNamespaced, shape: shapes[spec] }] : [],
    ),
  );
  let count = 0;
  return served.flatMap(({ kind, apiVersion, isNamespaced, shape }) => {
    const providers = kind.endsWith("Store") ? Object.keys(shapes[shape.fields.provider].fields) : [undefined];
    const times = /External|Push/.test(kind) ? 30 * tries : tries;
    return providers
      .flatMap((provider) => Array(times).fill(provider))
      .map((provider) => {
        const sites: Site[] = [];
        const spec = drawValue(shape, random, sites, ["spec"], provider);
        const object = {
          apiVersion,
          kind,
          metadata: { name: `drawn-${count++}`, namespace: isNamespaced ? namespace : undefined },
          spec,
        };
        const faulty = Object.entries(FAULTS).flatMap(([fault, plant]) => {
          const at = (root: object, path: Site["path"]) => path.reduce((part, step) => part[step], root);
          const fitting = sites.filter(({ path, shape }) => plant(shape, at(object, path)) !== undefined);
          if (fitting.length === 0) return [];
          const [{ path, shape }, copy] = [random.pick(fitting), structuredClone(object)];
          at(copy, path.slice(0, -1))[path.at(-1)] = plant(shape, at(object, path));
          copy.metadata.name = `drawn-${count++}`;
          return [{ fault, object: copy }];
        });
        return { kind, provider, object, faulty };
      });
  });
}
