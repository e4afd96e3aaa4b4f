// Terraform's values as the forms that the zod schemas take, and back.

import { jsonOf } from "../../../core/net/http.js";
import { invalid, within } from "../../../core/schema/errors.js";
import type { StoreRef } from "../../../core/schema/external-secret.js";
import { fieldName, type Path, UNKNOWN, valueAt } from "../../../core/schema/parse.js";
import { isPlainObject } from "../../../core/schema/shapes.js";
import { type Attributes, isWhollyKnown } from "../protocol/values.js";
import { conformed, Dynamic } from "./dynamic.js";
import { mapItems, type ObjectShape, type Shape, snakeCase } from "./shape.js";

/** What a value may refer to. Each gives UNKNOWN for what is not known yet. */
export interface Lookups {
  credential(name: string): unknown;
  store(ref: string): unknown;
}

function ofUnion({ stands }: ObjectShape, value: Attributes, form: Attributes, lookups: Lookups): unknown {
  const [own, choices] = stands === "credential" ? [stands, "credential and name"] : ["text", "text and key"];
  if (Number(own in value) + Math.sign(Object.keys(form).length) !== 1) {
    if (!isWhollyKnown(value)) return UNKNOWN;
    throw invalid(`it must have exactly one of ${choices}`, "Set one");
  }
  const given = value[own];
  return own === "credential" && typeof given === "string" ? lookups.credential(given) : (given ?? form);
}

export function toForm(shape: Shape, value: unknown, lookups: Lookups, path: Path = []): unknown {
  if (value === UNKNOWN || value === null) return value ?? undefined;
  const here = <T>(work: () => T): T => within({ field: fieldName(path) }, work);
  if (shape.is === "dynamic") return toForm(shape.of, conformed(shape, value, path), lookups, path);
  // One that no float holds exactly comes as a text.
  if (shape.is === "number") return Number(value);
  if (shape.is === "store") return here(() => lookups.store(String(value)));
  if (shape.is === "json") {
    const parsed = jsonOf(String(value));
    if (isPlainObject(parsed)) return parsed;
    throw invalid("it is not a JSON object", "Give it with jsonencode", fieldName(path));
  }
  if (shape.is === "list" && shape.ifEmpty && (value as unknown[]).length === 0) return shape.ifEmpty;
  if (shape.is !== "object")
    return mapItems(shape, value, (of, item, key) => toForm(of, item, lookups, [...path, key]));
  const form: Attributes = {};
  for (const [name, item] of Object.entries(value as Attributes)) {
    const { field, shape: inner } = shape.attributes[name] ?? {};
    if (field && inner) form[field] = toForm(inner, item, lookups, [...path, field]);
  }
  return shape.stands ? here(() => ofUnion(shape, value as Attributes, form, lookups)) : form;
}

/** For an import. A field that has no attribute is added to `left`. */
export function fromForm(
  shape: Shape,
  value: unknown,
  refOfStore: (ref: StoreRef) => string,
  left: string[],
  path: Path = [],
): unknown {
  if (value === undefined || value === null) return undefined;
  if (shape.is === "dynamic") return fromForm(shape.of, value, refOfStore, left, path);
  if (shape.is === "store") return refOfStore(value as StoreRef);
  if (shape.is === "json") return JSON.stringify(value);
  if (shape.is === "string") return String(value);
  if (shape.is !== "object")
    return mapItems(shape, value, (of, item, key) => fromForm(of, item, refOfStore, left, [...path, key]));
  const entries = Object.entries(value).flatMap(([field, item]) => {
    const attribute = shape.attributes[snakeCase(field)];
    if (!attribute && item !== undefined) left.push(fieldName([...path, field]));
    return attribute && item !== undefined && item !== null
      ? [[snakeCase(field), fromForm(attribute.shape, item, refOfStore, left, [...path, field])]]
      : [];
  });
  return Object.fromEntries(entries);
}

export type Step = { name: string } | { key: string } | { index: number };

/** The attribute that a path of the form leads to, and the item in it. OpenTofu finds no line for a longer path. */
export function stepsTo(shape: ObjectShape, config: Attributes | undefined, [step, next, ...rest]: Path): Step[] {
  const name = snakeCase(String(step));
  const given = config?.[name];
  // A store's manager is a top-level attribute, and ESO's `target` has short forms there.
  if (given === undefined && (step === "provider" || step === "target") && next !== undefined)
    return stepsTo(shape, config, [next, ...rest]);
  const attribute = shape.attributes[name];
  if (!attribute) return [];
  const items = given instanceof Dynamic ? given.value : given;
  const hasItem = "of" in attribute.shape && next !== undefined && valueAt(items, [next]) !== undefined;
  return hasItem ? [{ name }, Array.isArray(items) ? { index: Number(next) } : { key: String(next) }] : [{ name }];
}
