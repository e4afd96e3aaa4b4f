// The type of a Terraform attribute, with what it takes to turn its value into a field of the zod schemas and back.

export interface Attribute {
  shape: Shape;
  description: string;
  /** Its name in the zod schema. Undefined where that has none. */
  field?: string;
  isRequired?: boolean;
  /** The provider sets it. With `field`, the user may too. */
  isComputed?: boolean;
  isSensitive?: boolean;
  isWriteOnly?: boolean;
  /** It is written as a block, without "=". */
  isBlock?: boolean;
}

export interface ObjectShape {
  is: "object";
  attributes: Record<string, Attribute>;
  /** It stands for a union, which Terraform lacks: a credential in one of its two forms, or a text in place of a remote key. */
  stands?: "credential" | "text or remote";
  /** It selects everything when it is empty. */
  isSelector?: boolean;
}

export type Shape =
  /** "json" is a text with an object whose fields we do not know, and "store" one with a store's `ref`. */
  | { is: "string" | "number" | "bool" | "json" | "store" }
  /** `ifEmpty` is the field's value for a list with no item. */
  | { is: "list"; of: Shape; ifEmpty?: unknown }
  | { is: "map"; of: Shape }
  /** Terraform is not told its type: see dynamic.ts. */
  | { is: "dynamic"; of: Shape }
  | ObjectShape;

export const STRING: Shape = { is: "string" };
export const listOfShape = (of: Shape): Shape => ({ is: "list", of });
export const mapOfShape = (of: Shape): Shape => ({ is: "map", of });
export const dynamic = (of: Shape): Shape => ({ is: "dynamic", of });
export const objectOf = (attributes: ObjectShape["attributes"]): ObjectShape => ({ is: "object", attributes });
export const computed = (shape: Shape, description: string): Attribute => ({ shape, description, isComputed: true });

/** A list or a map with each item replaced. Any other value stays as it is. */
export function mapItems(
  shape: Shape,
  value: unknown,
  map: (of: Shape, item: unknown, key: string | number) => unknown,
): unknown {
  if (shape.is === "list") return (value as unknown[]).map((item, index) => map(shape.of, item, index));
  if (shape.is !== "map") return value;
  return Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, map(shape.of, item, key)]));
}

export const innermost = (shape: Shape): Shape => ("of" in shape ? innermost(shape.of) : shape);

export const snakeCase = (field: string): string =>
  field
    .replace(/IDs\b/, "Ids")
    .replace("SDKURL", "SdkUrl")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1_$2")
    .toLowerCase();
