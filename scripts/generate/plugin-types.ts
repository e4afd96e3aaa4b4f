// Turns zod schemas into the types of a Pulumi package. Of a union that other languages express badly, the full form stays.
import * as z from "zod";
import { isStoreRef, layersOf, metaOf, type Schema, valuesOf } from "../../core/schema/reflect.js";
import {
  type ComplexTypeSpec,
  type ObjectSpec,
  PACKAGE,
  type PropertySpec,
  PULUMI_ESC,
  type TypeSpec,
} from "../../plugin/package.js";
import { capital } from "./interfaces.js";

const ANY = { $ref: "pulumi.json#/Any" };

export const tokenOf = (name: string): string => `${PACKAGE}:index:${name}`;
export const mapOf = (additionalProperties: TypeSpec): TypeSpec => ({ type: "object", additionalProperties });
export const anyOf = (...components: string[]): TypeSpec => {
  const oneOf = components.map((name) => ({ $ref: `#/resources/${tokenOf(name)}` }));
  return oneOf.length > 1 ? { oneOf } : oneOf[0];
};
export const STORE = anyOf("SecretStore", "ClusterSecretStore");

const coreOf = (schema: Schema): Schema => layersOf(schema).at(-1) as Schema;
const optionsOf = (schema: Schema): readonly Schema[] => {
  const core = coreOf(schema);
  return core instanceof z.ZodUnion ? core.options.flatMap(optionsOf) : [schema];
};
const isSecret = (schema: Schema): boolean =>
  [schema, ...optionsOf(schema)].some((one) => metaOf(layersOf(one)).isSecret);
const hasFields = (schema: Schema): boolean => Object.keys((coreOf(schema) as z.ZodObject).shape ?? {}).length > 0;

/** A credential keeps both forms, as neither can say what the other does. So does a flag beside a list. */
function fullForms(schema: Schema): readonly Schema[] {
  const all = optionsOf(schema);
  const list = all.find((one) => coreOf(one) instanceof z.ZodArray);
  const object = all.find(hasFields);
  if (list) return all.some((one) => coreOf(one) instanceof z.ZodBoolean) ? all : [list];
  if (object) return isSecret(schema) ? all : [object];
  return all.filter((one) => !(coreOf(one) instanceof z.ZodObject));
}

export class PackageTypes {
  readonly types: Record<string, ComplexTypeSpec> = {};

  /** `names` are those of TypeScript's interfaces, by zod shape. */
  constructor(private readonly names: Map<object, string>) {}

  named(name: string, make: () => ComplexTypeSpec): TypeSpec {
    this.types[tokenOf(name)] ??= make();
    return { $ref: `#/types/${tokenOf(name)}` };
  }

  /** `owner` starts the name of an enum. */
  property(owner: string, field: string, schema: Schema): PropertySpec {
    const layers = layersOf(schema);
    const { description, default: meant } = metaOf(layers);
    const given = layers.find((one) => one instanceof z.ZodDefault)?._zod.def.defaultValue;
    // Python's SDK cannot be imported if a type refers to a component, as the components import the types.
    const type =
      isStoreRef(schema) && field === "store"
        ? ANY
        : this.type(schema, owner.replace(/(Settings|Provider)$/, "") + capital(field));
    return {
      ...type,
      description: meant ? `${description} Default: ${meant}.` : description,
      // An SDK sends a default as if the user had, so only one that parsing fills in anyway may be one.
      default: typeof given === "object" ? undefined : given,
      secret: isSecret(schema) || undefined,
    };
  }

  private fields(name: string, shape: Record<string, Schema>): ObjectSpec {
    const fields = Object.entries(shape);
    const required = fields.filter(([, one]) => one._zod.optin === undefined).map(([field]) => field);
    return {
      properties: Object.fromEntries(
        fields.map(([field, one]) => [field === "pulumi" ? PULUMI_ESC : field, this.property(name, field, one)]),
      ),
      required: required.length > 0 ? required : undefined,
    };
  }

  private type(schema: Schema, name: string): TypeSpec {
    const layers = layersOf(schema);
    const [core, values] = [coreOf(schema), valuesOf(layers)];
    if (values) return mapOf(this.type(values, `${name}Entry`));
    if (core instanceof z.ZodArray) return { type: "array", items: this.type(core.element, `${name}Entry`) };
    if (core instanceof z.ZodUnion) {
      const oneOf = fullForms(schema).map((one) => this.type(one, name));
      return oneOf.length > 1 ? { oneOf } : oneOf[0];
    }
    if (core instanceof z.ZodObject) {
      const { shape, catchall } = core._zod.def;
      const isOpen = catchall !== undefined && !(catchall instanceof z.ZodNever) && !metaOf(layers).isClosed;
      const own = this.names.get(shape);
      return own && !isOpen ? this.named(own, () => ({ type: "object", ...this.fields(own, shape) })) : mapOf(ANY);
    }
    if (core instanceof z.ZodEnum)
      return this.named(name, () => ({
        type: "string",
        enum: core.options.map((value) => ({ value: String(value) })),
      }));
    if (core instanceof z.ZodNumber) return { type: core.format?.includes("int") ? "integer" : "number" };
    const type = metaOf(layers).type ?? core._zod.def.type;
    if (type === "string" || type === "boolean") return { type };
    if (type === "Record<string, unknown>") return mapOf(ANY);
    if (type === "unknown") return ANY;
    throw new Error(`${name} is a ${type}, for which the plugin's schema has no type.`);
  }
}
