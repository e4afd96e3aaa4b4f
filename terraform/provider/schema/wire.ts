// The blocks as Terraform is told of them.

import { cached } from "../../../core/schema/lazy.js";
import { type Block, DATA_SOURCES, EPHEMERAL_RESOURCES, PROVIDER, RESOURCES } from "./blocks.js";
import { respelt } from "./from-zod.js";
import type { Attribute, ObjectShape, Shape } from "./shape.js";

const NESTING = { object: 1, list: 2, map: 4 };
const MARKDOWN = 1;

/** In Terraform's JSON notation of types. */
export function typeOfShape(shape: Shape): unknown {
  if (shape.is === "list" || shape.is === "map") return [shape.is, typeOfShape(shape.of)];
  if (shape.is !== "object") return shape.is === "json" || shape.is === "store" ? "string" : shape.is;
  return [
    "object",
    Object.fromEntries(Object.entries(shape.attributes).map(([name, one]) => [name, typeOfShape(one.shape)])),
  ];
}

/** The attributes of an object, or of each in a list or a map. Undefined where a plain type says all. */
export function nestedIn({ shape, isComputed }: Attribute): ObjectShape | undefined {
  const inner = shape.is === "list" || shape.is === "map" ? shape.of : shape;
  return inner.is === "object" && Object.keys(inner.attributes).length > 0 && !isComputed ? inner : undefined;
}

const described = new Map<ObjectShape, object[]>();

const wireAttributes = (shape: ObjectShape): object[] =>
  cached(described, shape, () =>
    Object.entries(shape.attributes).map(([name, attribute]) => {
      const { shape, description, field, isRequired, isComputed, isSensitive, isWriteOnly } = attribute;
      const nested = nestedIn(attribute);
      return {
        name,
        description: respelt(description),
        descriptionKind: MARKDOWN,
        required: isRequired,
        optional: !isRequired && (!isComputed || field !== undefined),
        computed: isComputed,
        sensitive: isSensitive,
        writeOnly: isWriteOnly,
        ...(nested
          ? { nested: { attributes: wireAttributes(nested), nesting: NESTING[shape.is as keyof typeof NESTING] } }
          : { type: Buffer.from(JSON.stringify(typeOfShape(shape))) }),
      };
    }),
  );

const schemaOf = ({ description, shape }: Block): object => ({
  version: 0,
  block: { description, descriptionKind: MARKDOWN, attributes: wireAttributes(shape) },
});
const schemasOf = (blocks: Record<string, Block>): object =>
  Object.fromEntries(Object.entries(blocks).map(([name, one]) => [name, schemaOf(one)]));

export const wireSchema = (): object => ({
  provider: schemaOf(PROVIDER),
  resources: schemasOf(RESOURCES),
  dataSources: schemasOf(DATA_SOURCES),
  ephemeralResources: schemasOf(EPHEMERAL_RESOURCES),
  capabilities: { planDestroy: true, isSchemaOptional: true, moveState: true },
});
