// The blocks as Terraform is told of them.

import { type Block, DATA_SOURCES, EPHEMERAL_RESOURCES, PROVIDER, RESOURCES } from "./blocks.js";
import type { Shape } from "./shape.js";
import { respelt } from "./spelling.js";

const [MARKDOWN, SINGLE_BLOCK] = [1, 1];
/** Version 0 had typed attributes for nested objects. */
const VERSION = 1;

/** In Terraform's JSON notation of types. */
export function typeOfShape(shape: Shape): unknown {
  if (shape.is === "list" || shape.is === "map") return [shape.is, typeOfShape(shape.of)];
  if (shape.is !== "object") return shape.is === "json" || shape.is === "store" ? "string" : shape.is;
  return [
    "object",
    Object.fromEntries(Object.entries(shape.attributes).map(([name, one]) => [name, typeOfShape(one.shape)])),
  ];
}

function wireBlock({ description, shape }: Block): object {
  const all = Object.entries(shape.attributes);
  return {
    description,
    descriptionKind: MARKDOWN,
    attributes: all
      .filter(([, { isBlock }]) => !isBlock)
      .map(([name, { shape, description, field, isRequired, isComputed, isSensitive, isWriteOnly }]) => ({
        name,
        description: respelt(description),
        descriptionKind: MARKDOWN,
        required: isRequired,
        optional: !isRequired && (!isComputed || field !== undefined),
        computed: isComputed,
        sensitive: isSensitive,
        writeOnly: isWriteOnly,
        type: Buffer.from(JSON.stringify(typeOfShape(shape))),
      })),
    blocks: all
      .filter(([, { isBlock }]) => isBlock)
      .map(([name, one]) => ({ name, nesting: SINGLE_BLOCK, block: wireBlock(one as Block) })),
  };
}

const schemasOf = (blocks: Record<string, Block>, version = 0): object =>
  Object.fromEntries(Object.entries(blocks).map(([name, one]) => [name, { version, block: wireBlock(one) }]));

export const wireSchema = (): object => ({
  provider: { block: wireBlock(PROVIDER) },
  resources: schemasOf(RESOURCES, VERSION),
  dataSources: schemasOf(DATA_SOURCES),
  ephemeralResources: schemasOf(EPHEMERAL_RESOURCES),
  capabilities: { planDestroy: true, isSchemaOptional: true, moveState: true },
});
