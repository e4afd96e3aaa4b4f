// plugin/schema.json. Every exported component is in it: its arguments from their zod schemas, and its outputs, with the
// few arguments that are components, from its TypeScript declaration.
import { readFileSync } from "node:fs";
import ts from "typescript";
import type * as z from "zod";
import { layersOf } from "../../core/schema/reflect.js";
import { PACKAGE, type PropertySpec, type ResourceSpec, type TypeSpec } from "../../plugin/package.js";
import { ROOTS } from "./args.js";
import { capital, Interfaces } from "./interfaces.js";
import { anyOf, mapOf, PackageTypes, STORE, tokenOf } from "./plugin-types.js";
import { Reference } from "./reference.js";

/** Functions, and resources of another package, cannot cross to another language. */
const TYPESCRIPT_ONLY = ["OperatorArgs.transform", "Operator.chart", "Operator.reloaderChart"];

const EXISTING = {
  type: "boolean",
  plain: true,
  description:
    "True names a store that another stack keeps in the cluster. It then takes only `engine`, `name` and a SecretStore's `namespace`.",
};
/** A push takes one store or several, and a Secret by its component or by its name. */
const PUSH_TYPES: Record<string, TypeSpec[]> = {
  store: [...(STORE.oneOf ?? []), { type: "array", items: STORE }],
  secret: [{ type: "string" }, ...(anyOf("ExternalSecret", "ClusterExternalSecret", "Parameters").oneOf ?? [])],
};

const declarationOf = (symbol: ts.Symbol): ts.PropertySignature => symbol.declarations?.[0] as ts.PropertySignature;
const homeOf = (symbol: ts.Symbol): string | undefined =>
  (declarationOf(symbol).parent as Partial<ts.InterfaceDeclaration>).name?.text;

class Components {
  private readonly reference = new Reference("index.ts");
  private readonly checker = this.reference.checker;
  private readonly interfaces = new Interfaces();
  readonly types = new PackageTypes(this.interfaces.names);

  constructor() {
    for (const root of ROOTS) this.interfaces.add(root);
  }

  all(): Record<string, ResourceSpec> {
    return Object.fromEntries(this.reference.components().map((name) => [tokenOf(name), this.component(name)]));
  }

  private fieldsOf(type: ts.Type): ts.Symbol[] {
    return this.reference
      .fieldsOf(type)
      .filter(({ symbol, path }) => !path.includes(".") && !(symbol.flags & ts.SymbolFlags.Method))
      .flatMap(({ symbol }) => (TYPESCRIPT_ONLY.includes(`${homeOf(symbol)}.${symbol.name}`) ? [] : [symbol]));
  }

  private declared(name: string): ts.Symbol[] {
    return this.fieldsOf(this.checker.getDeclaredTypeOfSymbol(this.reference.exported.get(name) as ts.Symbol));
  }

  /** Of a union, the first member is the one that other languages get. */
  private type(node: ts.TypeNode, name: string): TypeSpec {
    if (ts.isUnionTypeNode(node)) return this.type(node.types[0], name);
    if (ts.isArrayTypeNode(node)) return { type: "array", items: this.type(node.elementType, name) };
    const written = ts.isTypeReferenceNode(node) ? node.typeName.getText() : node.getText();
    const inner = (node as ts.TypeReferenceNode).typeArguments?.at(-1);
    if (inner) return written === "Record" ? mapOf(this.type(inner, name)) : this.type(inner, name);
    if (written === "string" || written === "boolean") return { type: written };
    if (written === "StoreKind") return { type: "string" };
    if (written === "Store") return STORE;
    if (written === "Engine") return anyOf("DirectSync", "Operator");
    if (written === "ClusterSecretStore") return anyOf(written);
    if (written === "SecretSet") return mapOf({ $ref: `#/types/${tokenOf("SecretStatus")}` });
    const own = ts.isTypeLiteralNode(node) ? name : written;
    // Those of the zod schemas are in the package through the component that they were written for.
    if (this.interfaces.declared.has(own)) return { $ref: `#/types/${tokenOf(own)}` };
    return this.types.named(own, () => ({
      type: "object",
      ...this.object(own, this.fieldsOf(this.checker.getTypeFromTypeNode(node))),
    }));
  }

  private descriptionOf(symbol: ts.Symbol): string {
    return ts.displayPartsToString(symbol.getDocumentationComment(this.checker));
  }

  private property(owner: string, symbol: ts.Symbol): PropertySpec {
    const { type } = declarationOf(symbol);
    return { ...this.type(type as ts.TypeNode, owner + capital(symbol.name)), description: this.descriptionOf(symbol) };
  }

  private object(owner: string, fields: ts.Symbol[]): Pick<ResourceSpec, "properties" | "required"> {
    return {
      properties: Object.fromEntries(fields.map((one) => [one.name, this.property(owner, one)])),
      required: requiredOf(fields),
    };
  }

  private argument(component: string, symbol: ts.Symbol): PropertySpec {
    const declaration = declarationOf(symbol);
    const oneOf = component.endsWith("PushSecret") && PUSH_TYPES[symbol.name];
    if (oneOf) return { oneOf, description: this.descriptionOf(symbol) };
    const root = ROOTS.find(({ name }) => name === homeOf(symbol));
    const schema = root && (layersOf(root.schema).at(-1) as z.ZodObject).shape[symbol.name];
    const spec = schema ? this.types.property(root.name, symbol.name, schema) : this.property(component, symbol);
    const isPlain = !/pulumi\.Input|Store|Engine/.test(declaration.type?.getText() ?? "");
    return isPlain ? { ...spec, ...(spec.items && { items: { ...spec.items, plain: true } }), plain: true } : spec;
  }

  private component(name: string): ResourceSpec {
    const args = this.declared(`${name}Args`);
    const isStore = name.endsWith("SecretStore");
    return {
      isComponent: true,
      description: this.reference.summaryOf(name),
      inputProperties: {
        ...Object.fromEntries(args.map((one) => [one.name, this.argument(name, one)])),
        ...(isStore && { existing: EXISTING }),
      },
      requiredInputs: requiredOf(args.filter((one) => !isStore || one.name !== "provider")),
      ...this.object(name, this.declared(name)),
    };
  }
}

const requiredOf = (fields: ts.Symbol[]): string[] =>
  fields.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name);

export function pluginSchema(): Map<string, string> {
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const { name, version, publisher, description, license, keywords } = manifest;
  const components = new Components();
  const resources = components.all();
  const respectSchemaVersion = true;
  const language = {
    go: {
      importBasePath: `${publisher === "local" ? "example.com" : `github.com/${publisher}`}/${name}/sdk/go/externalsecrets`,
      // A tenant takes a list of stores, and the SDK does not compile without a type for that list.
      generateResourceContainerTypes: true,
      respectSchemaVersion,
    },
    python: { respectSchemaVersion, pyproject: { enabled: true } },
  };
  const schema = {
    name: PACKAGE,
    displayName: "External Secrets",
    version,
    description,
    license,
    keywords,
    ...(publisher !== "local" && { publisher, pluginDownloadURL: `github://api.github.com/${publisher}/${name}` }),
    language,
    resources,
    types: components.types.types,
  };
  const repository = publisher === "local" ? undefined : `github:${publisher}/${name}`;
  const files = { "plugin/schema.json": schema, "package.json": { ...manifest, repository } };
  return new Map(Object.entries(files).map(([path, value]) => [path, `${JSON.stringify(value, null, 2)}\n`]));
}
