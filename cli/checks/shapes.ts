// Every kind of ESO, as the API server would check it. `npm run generate` makes eso-shapes.json.
import * as z from "zod";
import { listOf } from "../../core/schema/errors.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import { because, dictionary, duration, onFirstUse, refuse } from "../../core/schema/shapes.js";

/** Numbers under `fields`, `items` and `values` are places in the list of shapes. */
export interface Shape {
  type?: string;
  fields?: Record<string, number>;
  items?: number;
  values?: number;
  required?: string[];
  isOpen?: boolean;
  enum?: (string | number)[];
  pattern?: string;
  format?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  minProperties?: number;
  maxProperties?: number;
  /** CEL expressions, and the defaults that they see. */
  rules?: string[];
  defaults?: Record<string, unknown>;
}

export interface Shapes {
  kinds: Record<string, { isNamespaced: boolean; versions: Record<string, { spec: number; isServed: boolean }> }>;
  shapes: Shape[];
}

export const esoShapes = lazy(() => require("./eso-shapes.json") as Shapes);
const cel = lazy(() => require("@marcbachmann/cel-js") as { evaluate(rule: string, context: object): unknown });

/** The CRDs take any text here, and the controller then cannot decode the object. */
const DURATIONS = ["refreshInterval", "refreshTime"];
const BASE64 = /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

function textOf({ pattern, format, minLength = 0, maxLength = Infinity }: Shape): z.ZodType {
  const text = z.string().min(minLength).max(maxLength);
  if (format === "byte")
    return text.refine((one) => BASE64.test(one.replace(/[\r\n]/g, "")), because("it is not base64", "Encode it"));
  if (format === "date-time")
    return text.refine(
      (one) => z.iso.datetime({ offset: true }).safeParse(one).success,
      because("it is not a time", 'Write it as "2030-01-31T00:00:00Z"'),
    );
  return pattern
    ? text.regex(
        new RegExp(pattern),
        because("it has characters or a form that ESO does not allow", `Make it match ${pattern}`),
      )
    : text;
}

function objectOf(shape: Shape): z.ZodType {
  const { fields = {}, required = [], minProperties = 0, maxProperties = Infinity, rules = [] } = shape;
  // A field's schema is made when an object has that field: most use one provider of more than forty.
  const schemas = Object.entries(fields).map(([name, index]): [string, z.ZodType] => {
    const isDuration = DURATIONS.includes(name) && esoShapes().shapes[index]?.type === "string";
    const schema = onFirstUse(() => (isDuration ? duration : schemaAt(index)));
    return [name, required.includes(name) ? schemaAt(index) : schema.optional()];
  });
  const object = (shape.isOpen ? z.looseObject : z.strictObject)(Object.fromEntries(schemas));
  return object.superRefine((value, context) => {
    const given = Object.keys(value);
    const choices = listOf(Object.keys(fields));
    if (given.length > maxProperties) refuse(context, [], `${listOf(given)} are set at once`, "Keep one");
    if (given.length < minProperties && context.issues.length === 0)
      refuse(context, [], "none of its choices is set", `Set one of: ${choices}`);
    for (const rule of rules.filter((one) => cel().evaluate(one, { self: { ...shape.defaults, ...value } }) !== true))
      refuse(
        context,
        [],
        "its fields do not go together",
        `Set them so that ${rule.replaceAll("||", "or").replaceAll("&&", "and").replaceAll("self.", "")}`,
      );
  });
}

function schemaOf(shape: Shape): z.ZodType {
  const { type, minimum = -Infinity, maximum = Infinity } = shape;
  if (shape.enum) return z.literal(shape.enum);
  if (type === "string") return textOf(shape);
  if (type === "integer") return (shape.format === "int32" ? z.int32() : z.int()).min(minimum).max(maximum);
  if (type === "number") return z.number();
  if (type === "boolean") return z.boolean();
  if (type === "int-or-string") return z.union([z.string(), z.int()]);
  if (shape.items !== undefined) return z.array(schemaAt(shape.items)).min(shape.minItems ?? 0);
  if (shape.values !== undefined) return dictionary(z.string(), schemaAt(shape.values));
  return type === "object" ? objectOf(shape) : z.unknown();
}

const schemas = new Map<number, z.ZodType>();

export const schemaAt = (index: number): z.ZodType =>
  cached(schemas, index, () => schemaOf(esoShapes().shapes[index] ?? {}));
