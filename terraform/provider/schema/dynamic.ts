// Terraform takes quadratic time to convert a map of typed objects: over half a minute for a set of 1,000. So such a map is
// declared to it as dynamic, and held to its type here.
import { invalid, listOf } from "../../../core/schema/errors.js";
import { fieldName, type Path, UNKNOWN } from "../../../core/schema/parse.js";
import { isPlainObject } from "../../../core/schema/shapes.js";
import { mapItems, type Shape } from "./shape.js";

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
  if (is === "number") return /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : undefined;
  return String(value);
}

/** The value as Terraform would have converted it to the shape, without its null attributes. */
export function conformed(shape: Shape, value: unknown, path: Path): unknown {
  if (value instanceof Dynamic && shape.is === "dynamic") return conformed(shape.of, value.value, path);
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
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(
    given.map(([name, item]) => {
      const [attribute, own] = [
        Object.hasOwn(shape.attributes, name) ? shape.attributes[name] : undefined,
        [...path, name],
      ];
      if (!attribute)
        throw invalid(
          "there is no such attribute",
          `Use one of ${listOf(Object.keys(shape.attributes), 40)}`,
          fieldName(own),
        );
      if (attribute.isWriteOnly)
        throw invalid("Terraform would keep it in state", "Use another form of the credential", fieldName(own));
      return [name, conformed(attribute.shape, item, own)];
    }),
  );
}
