// Terraform drops an unknown key of a typed object before a provider sees it, and takes quadratic time to convert a
// map of them. So each input that has an object in it is declared to Terraform as dynamic, and held to its type here.

import { invalid, listOf, quote } from "../../../core/schema/errors.js";
import { cached } from "../../../core/schema/lazy.js";
import { fieldName, type Path, suggest, UNKNOWN } from "../../../core/schema/parse.js";
import { isPlainObject } from "../../../core/schema/shapes.js";
import { mapItems, type ObjectShape, type Shape } from "./shape.js";

/** As the user wrote it, which is how a plan must give it back. `type` is in Terraform's JSON notation. */
export class Dynamic {
  constructor(
    readonly value: unknown,
    readonly type: unknown = typeOfValue(value),
  ) {}
}

function typeOfValue(value: unknown): unknown {
  if (Array.isArray(value)) return ["tuple", value.map(typeOfValue)];
  if (!isPlainObject(value)) return typeof value === "boolean" ? "bool" : typeof value;
  return ["object", Object.fromEntries(Object.entries(value).map(([name, item]) => [name, typeOfValue(item)]))];
}

function converted({ is }: Shape, value: unknown): unknown {
  if (typeof value === "object") return undefined;
  if (is === "bool") return { true: true, false: false }[String(value)];
  if (is === "number") return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(String(value)) ? Number(value) : undefined;
  return String(value);
}

function noSuchAttribute(name: string, { attributes, stands }: ObjectShape, path: Path): Error {
  if (stands === "credential" && name === "value")
    return invalid(
      "Terraform would keep this value in state",
      "Put it into `credentials`, and name it here with `credential`",
      fieldName(path),
    );
  const names = Object.keys(attributes);
  const meant = suggest(name, names);
  const fix = meant ? `Write "${meant}" if you meant that` : `Use one of ${listOf(names, 40)}`;
  return invalid(`there is no attribute ${quote(name)}`, fix, fieldName(path));
}

/** One call looks at an input several times, and a set's is large. Nothing changes a result. */
const conformedValues = new WeakMap<Dynamic, unknown>();

/** The value as Terraform would have converted it to the shape, without its null attributes. */
export function conformed(shape: Shape, value: unknown, path: Path): unknown {
  if (shape.is === "dynamic")
    return value instanceof Dynamic
      ? cached(conformedValues, value, () => conformed(shape.of, value.value, path))
      : conformed(shape.of, value, path);
  if (value === UNKNOWN || value === null) return value;
  const wrong = (wanted: string): Error => invalid(`it is not ${wanted}`, `Give ${wanted}`, fieldName(path));
  if (shape.is === "list" || shape.is === "map") {
    if (shape.is === "list" ? !Array.isArray(value) : !isPlainObject(value)) throw wrong(`a ${shape.is}`);
    return mapItems(shape, value, (of, item, key) => conformed(of, item, [...path, key]));
  }
  if (shape.is !== "object") {
    const result = converted(shape, value);
    if (result === undefined) throw wrong(shape.is === "bool" || shape.is === "number" ? `a ${shape.is}` : "a string");
    return result;
  }
  if (!isPlainObject(value)) throw wrong("an object");
  const entries = Object.entries(value).map(([name, item]): [string, unknown] => {
    const attribute = Object.hasOwn(shape.attributes, name) ? shape.attributes[name] : undefined;
    if (!attribute) throw noSuchAttribute(name, shape, path);
    return [name, conformed(attribute.shape, item ?? null, [...path, name])];
  });
  const isBlank = ([, item]: [string, unknown]): boolean =>
    item === null || (typeof item === "object" && Object.keys(item).length === 0);
  if (shape.isSelector && entries.length > 0 && entries.every(isBlank))
    throw invalid(
      "all that it has is null or empty, so it would select everything",
      "Give it a label, or write {} to select everything",
      fieldName(path),
    );
  return Object.fromEntries(entries.filter(([, item]) => item !== null));
}

/** A block's attributes as plain values. */
export const plain = (shape: ObjectShape, attributes: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) => {
      const { shape: own, isComputed } = shape.attributes[name] ?? {};
      const result = own && !isComputed ? conformed(own, value ?? null, [name]) : value;
      return result === null || result === undefined ? [] : [[name, result]];
    }),
  );

/** The same for state. What is refused today equals nothing that a block can say. */
export function plainPrior(shape: ObjectShape, prior: Record<string, unknown> = {}): Record<string, unknown> {
  const attempt = ([name, value]: [string, unknown]): Record<string, unknown> => {
    try {
      return plain(shape, { [name]: value });
    } catch {
      return { [name]: value };
    }
  };
  return Object.assign({}, ...Object.entries(prior).map(attempt));
}
