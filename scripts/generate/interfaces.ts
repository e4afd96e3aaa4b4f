// Turns the zod schemas into named interfaces. A type that is mapped from a schema has no name and loses its comments.
import * as z from "zod";
import { isStoreRef, layersOf, metaOf, type Schema, valuesOf } from "../../core/schema/reflect.js";

export interface Root {
  name: string;
  schema: z.ZodType;
  /** The fields that cannot be Outputs. */
  plain?: readonly string[] | "all";
}

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function commentOf(layers: Schema[], path: string, undescribed: string[]): string {
  const fallback = layers.find((one) => one instanceof z.ZodDefault)?._zod.def.defaultValue;
  const { description, default: given = JSON.stringify(fallback), example } = metaOf(layers);
  if (!description) undescribed.push(path);
  const lines = [description, given && `@default ${given}`, example && `@example ${example}`].filter(Boolean);
  const wrapped = lines.flatMap(
    (line) =>
      String(line)
        .replaceAll("*/", "*\\/")
        .match(/\S.{0,110}(?=\s|$)|\S+/g) ?? [],
  );
  return wrapped.length > 1 ? `/**\n${wrapped.map((line) => ` * ${line}\n`).join("")} */` : `/** ${wrapped[0]} */`;
}

export class Interfaces {
  /** Each one's text by its name, in the order in which they were met. */
  readonly declared = new Map<string, string>();
  readonly undescribed: string[] = [];
  /** Each one's name, by its zod shape. */
  readonly names = new Map<object, string>();

  add({ name, schema, plain = [] }: Root): void {
    this.object(layersOf(schema), name, plain);
  }

  private object(layers: Schema[], suggested: string, plain: Root["plain"] = []): string {
    const { shape, catchall } = (layers.at(-1) as z.ZodObject)._zod.def;
    const { title: name = suggested, isClosed } = metaOf(layers);
    const isOpen = catchall !== undefined && !(catchall instanceof z.ZodNever) && !isClosed;
    if (Object.keys(shape).length === 0) return isOpen ? "object" : "Record<string, never>";
    const known = this.names.get(shape);
    if (known) return known;
    if (this.declared.has(name)) throw new Error(`Two shapes are named ${name}. Give one a title.`);
    this.names.set(shape, name);
    this.declared.set(name, "");

    const prefix = name.replace(/(Settings|Args|Provider)$/, "");
    const fields = Object.entries(shape).map(([field, schema]: [string, Schema]) => {
      const type = this.fieldType(field, schema, prefix + capital(field));
      const isOptional = schema._zod.optin !== undefined;
      const isPlain = plain === "all" || plain.includes(field);
      const given = isPlain
        ? type.replace(/^pulumi\.Input<(.*)>\[\]$/, "($1)[]")
        : `pulumi.Input<${type}${isOptional ? " | undefined" : ""}>`;
      return `${commentOf(layersOf(schema), `${name}.${field}`, this.undescribed)}\n${field}${isOptional ? "?" : ""}: ${given};`;
    });
    const rest = isOpen ? ["/** Passed on as it stands. */\n[field: string]: unknown;"] : [];
    this.declared.set(name, `export interface ${name} {\n${[...fields, ...rest].join("\n")}\n}`);
    return name;
  }

  /** A program names a store by its component. */
  private fieldType(field: string, schema: Schema, name: string): string {
    const isStore = isStoreRef(schema);
    if (isStore && field === "store") return "Store";
    return `${isStore ? "Store | " : ""}${this.type(schema, name)}${metaOf(layersOf(schema)).wasUntyped ? " | object" : ""}`;
  }

  private type(schema: Schema, name: string): string {
    const layers = layersOf(schema);
    const core = layers.at(-1);
    const item = (of: Schema): string => `pulumi.Input<${this.type(of, `${name}Entry`)}>`;
    const values = valuesOf(layers);
    if (values) return `Record<string, ${values instanceof z.ZodUnknown ? "unknown" : item(values)}>`;
    if (core instanceof z.ZodObject) return this.object(layers, name);
    if (core instanceof z.ZodArray) return `${item(core.element)}[]`;
    if (core instanceof z.ZodUnion) return [...new Set(core.options.map((one) => this.type(one, name)))].join(" | ");
    if (core instanceof z.ZodEnum) return core.options.map((one) => JSON.stringify(one)).join(" | ");
    const type = metaOf(layers).type ?? core?._zod.def.type ?? "";
    if (type === "custom") throw new Error(`${name} has a custom schema. Give it a type.`);
    return type;
  }
}
