// What a zod schema says of itself, for the types, schemas and references that are made from it.
import * as z from "zod";
import { storeRef } from "./external-secret.js";

/** What a schema's `.meta()` may say. */
export interface Meta {
  description?: string;
  default?: unknown;
  example?: string;
  /** The name of its interface. @default that of its parent and its field */
  title?: string;
  /** The type to give a custom schema. */
  type?: string;
  /** The schema takes further fields, and the type does not. */
  isClosed?: boolean;
  /** A release typed the field as any object, and programs of that release must still compile. */
  wasUntyped?: boolean;
  /** Other languages' SDKs treat it as a secret. */
  isSecret?: boolean;
}

export type Schema = z.core.$ZodType;

/** The schema, and all that it wraps on its input side, outermost first. */
export function layersOf(schema: Schema): Schema[] {
  const { innerType, in: input, out } = schema._zod.def as { innerType?: Schema; in?: Schema; out?: Schema };
  const inner = out instanceof z.ZodLazy ? out._zod.innerType : (innerType ?? input);
  return [schema, ...(inner ? layersOf(inner) : [])];
}

export const metaOf = (layers: Schema[]): Meta =>
  Object.assign({}, ...layers.map((one) => z.globalRegistry.get(one)).reverse());

export const isStoreRef = (schema: Schema): boolean =>
  (layersOf(schema).at(-1) as z.ZodObject)._zod.def.shape === storeRef._zod.def.shape;

/** The schema of a record's values. A Map on the output side stands for a record whose keys are checked by hand. */
export function valuesOf(layers: Schema[]): Schema | undefined {
  const entries =
    layers.map((one) => (one._zod.def as { out?: Schema }).out).find((one) => one instanceof z.ZodMap) ?? layers.at(-1);
  return entries instanceof z.ZodMap || entries instanceof z.ZodRecord ? entries._zod.def.valueType : undefined;
}
