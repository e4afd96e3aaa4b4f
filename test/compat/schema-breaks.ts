// What in a package schema would stop a program that was written against an earlier one.
import type { ObjectSpec, PackageSchema, PropertySpec, TypeSpec } from "../../plugin/package.js";

/** Go's type changes with any of these, even where a union grows. */
const typeOf = ({ type, $ref, items, additionalProperties, oneOf, plain }: TypeSpec): string =>
  JSON.stringify([
    type,
    $ref,
    plain,
    oneOf && "union",
    ...[items, additionalProperties].map((one) => one && typeOf(one)),
  ]);

function ofProperties(path: string, then: Record<string, PropertySpec> = {}, now: Record<string, PropertySpec> = {}) {
  return Object.entries(then).flatMap(([name, was]) => {
    const is = now[name];
    if (!is) return [`${path}.${name} is gone`];
    const isNarrower = was.oneOf?.some((one) => !is.oneOf?.map(typeOf).includes(typeOf(one)));
    return typeOf(was) !== typeOf(is) || isNarrower || was.default !== is.default
      ? [`${path}.${name} has changed`]
      : [];
  });
}

const added = (path: string, few: string[] = [], more: string[] = [], what: string) =>
  more.filter((name) => !few.includes(name)).map((name) => `${path}.${name} ${what}`);

export function breaksOf(then: PackageSchema, now: PackageSchema): string[] {
  const each = <T extends ObjectSpec>(
    was: Record<string, T>,
    is: Record<string, T>,
    more: (name: string, was: T, is: T) => string[],
  ) =>
    Object.entries(was).flatMap(([token, one]) => {
      const [name, other] = [token.split(":")[2], is[token]];
      if (!other) return [`${name} is gone`];
      const optional = added(name, other.required, one.required, "is no longer required");
      return [...ofProperties(name, one.properties, other.properties), ...optional, ...more(name, one, other)];
    });
  return [
    ...each(then.resources, now.resources, (name, was, is) => [
      ...ofProperties(name, was.inputProperties, is.inputProperties),
      ...added(name, was.requiredInputs, is.requiredInputs, "is now required"),
    ]),
    ...each(then.types, now.types, (name, was, is) => [
      ...added(name, was.required, is.required, "is now required"),
      ...added(
        name,
        is.enum?.map(({ value }) => value),
        was.enum?.map(({ value }) => value),
        "is gone",
      ),
    ]),
  ];
}
