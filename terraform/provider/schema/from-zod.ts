// Derives Terraform's attributes from the zod schemas. Of a union's forms it takes the one that can say the most.

import * as z from "zod";
import { cached } from "../../../core/schema/lazy.js";
import { isStoreRef, layersOf, metaOf, type Schema, valuesOf } from "../../../core/schema/reflect.js";
import {
  type Attribute,
  innermost,
  listOfShape,
  mapOfShape,
  type ObjectShape,
  objectOf,
  type Shape,
  STRING,
  snakeCase,
} from "./shape.js";

const CREDENTIAL: ObjectShape["attributes"] = {
  credential: { shape: STRING, description: "The name of an entry in the store's or the provider's `credentials`." },
};

const allOptional = ({ attributes }: ObjectShape): ObjectShape["attributes"] =>
  Object.fromEntries(
    Object.entries(attributes).map(([name, attribute]) => [name, { ...attribute, isRequired: false }]),
  );

function ofUnion(options: readonly Schema[]): Shape {
  const shapes = options.map(shapeOf);
  const first = (is: Shape["is"]): Shape | undefined => shapes.find((shape) => shape.is === is);
  const object = shapes.findLast((shape) => shape.is === "object");
  if (object && shapes.some((shape) => shape.is === "object" && shape.stands === "credential"))
    return { is: "object", stands: "credential", attributes: { ...CREDENTIAL, ...allOptional(object) } };
  if (object && options.some((option) => option instanceof z.ZodString)) {
    const text = { shape: STRING, description: "The text as it stands, in place of a remote key." };
    return { is: "object", stands: "text or remote", attributes: { text, ...allOptional(object) } };
  }
  const list = first("list");
  if (list?.is === "list" && first("bool")) return { ...list, ifEmpty: true };
  return first("map") ?? list ?? object ?? STRING;
}

function derive(schema: Schema): Shape {
  const layers = layersOf(schema);
  const [inner, values] = [layers.at(-1), valuesOf(layers)];
  if (values) return layersOf(values).at(-1) instanceof z.ZodUnknown ? { is: "json" } : mapOfShape(shapeOf(values));
  if (inner instanceof z.ZodUnion) return ofUnion(inner.options);
  if (inner instanceof z.ZodArray) return listOfShape(shapeOf(inner.element));
  if (inner instanceof z.ZodObject) {
    if (isStoreRef(schema)) return { is: "store" };
    if (inner.def.catchall instanceof z.ZodUnknown) return { is: "json" };
    return { ...objectOf(attributesOf(inner)), isSelector: "matchLabels" in inner.shape };
  }
  if (metaOf(layers).isSecret) return { is: "object", stands: "credential", attributes: CREDENTIAL };
  const type = inner?._zod.def.type;
  if (type === "boolean") return { is: "bool" };
  if (type === "number" || type === "string" || type === "enum") return { is: type === "number" ? type : "string" };
  throw new Error(`Terraform has no type for ${type}`);
}

const shapes = new Map<Schema, Shape>();
const shapeOf = (schema: Schema): Shape => cached(shapes, schema, () => derive(schema));

function descriptionOf(schema: Schema, shape: Shape): string {
  const layers = layersOf(schema);
  const fallback = layers.find((one) => one instanceof z.ZodDefault)?._zod.def.defaultValue;
  const { description = "", default: given = JSON.stringify(fallback) } = metaOf(layers);
  const choices =
    layers.at(-1) instanceof z.ZodEnum ? (layers.at(-1) as z.ZodEnum).options.map((one) => `"${one}"`) : [];
  return [
    description,
    choices.some((one) => !description.includes(one)) && `One of ${choices.join(", ")}.`,
    innermost(shape).is === "json" && "Give it with `jsonencode`.",
    shape.is === "store" && "Give a store's `ref`.",
    shape.is === "list" && shape.ifEmpty && "Write `[]` for `true`.",
    given && `Default: ${given}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `schema` is an object, or wraps one. */
export function attributesOf(schema: Schema): Record<string, Attribute> {
  const entries = Object.entries<Schema>((layersOf(schema).at(-1) as z.ZodObject).shape).map(
    ([field, one]): [string, Attribute] => {
      const shape = shapeOf(one);
      return [snakeCase(field), { field, shape, description: descriptionOf(one, shape), isRequired: !one._zod.optin }];
    },
  );
  return Object.fromEntries(entries);
}
