// Our messages and descriptions name fields as the zod schemas do, and Terraform's users know them as attributes.

import { lazy } from "../../../core/schema/lazy.js";
import { DATA_SOURCES, EPHEMERAL_RESOURCES, PROVIDER, RESOURCES } from "./blocks.js";
import { innermost, type Shape, snakeCase } from "./shape.js";

function fieldsIn(shape: Shape): (string | undefined)[] {
  const inner = innermost(shape);
  if (inner.is !== "object") return [];
  return Object.values(inner.attributes).flatMap((one) => [one.field, ...fieldsIn(one.shape)]);
}

const fields = lazy(() => {
  const blocks = [{ PROVIDER }, RESOURCES, DATA_SOURCES, EPHEMERAL_RESOURCES].flatMap((some) => Object.values(some));
  return new Set(blocks.flatMap(({ shape }) => fieldsIn(shape)));
});

/** The text with our fields as Terraform's users write them. What stands in double quotes is the user's own, and a template's fields are ESO's. */
export const respelt = (text: string): string =>
  text.replace(/"(?:[^"\\]|\\.)*"|`\.[^`]*`|\b[a-z]+[A-Z]\w*/g, (word) =>
    fields().has(word) ? snakeCase(word) : word,
  );
