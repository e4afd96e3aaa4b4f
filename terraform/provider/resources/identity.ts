// A resource's identity, by which an `import` block may name it in place of an id.

import { jsonOf } from "../../../core/net/http.js";
import type { Request } from "../protocol/messages.js";
import { type Attributes, decodeValue, encodeValue } from "../protocol/values.js";
import { type ObjectShape, objectOf, STRING } from "../schema/shape.js";

const NAME = { name: { shape: STRING, description: "The object's name.", isRequired: true } };
const IN_NAMESPACE = objectOf({
  ...NAME,
  namespace: { shape: STRING, description: "Its namespace.", isRequired: true },
});

export const IDENTITIES: Partial<Record<string, ObjectShape>> = {
  externalsecrets_store: IN_NAMESPACE,
  externalsecrets_secret: IN_NAMESPACE,
  externalsecrets_push: IN_NAMESPACE,
  externalsecrets_cluster_store: objectOf(NAME),
  externalsecrets_cluster_secret: objectOf(NAME),
  externalsecrets_cluster_push: objectOf(NAME),
};

export const identitySchemas = (): object => ({
  schemas: Object.fromEntries(
    Object.entries(IDENTITIES).map(([type, shape]) => [
      type,
      {
        attributes: Object.entries(shape?.attributes ?? {}).map(([name, { description }]) => ({
          name,
          description,
          type: Buffer.from('"string"'),
          isRequired: true,
        })),
      },
    ]),
  ),
});

/** It is the `id`, in parts. */
export function identityOfState(type: string, state: Attributes | undefined): { data: object } | undefined {
  const shape = IDENTITIES[type];
  if (!shape || typeof state?.id !== "string") return undefined;
  const [name, namespace] = state.id.split("/").reverse();
  return { data: encodeValue(shape, { name, namespace }) };
}

export function idOfIdentity({ typeName, identity, rawState }: Request): string {
  const shape = IDENTITIES[typeName];
  const given = rawState
    ? jsonOf<Attributes>(Buffer.from(rawState.json ?? []).toString())
    : shape && decodeValue(shape, identity?.data);
  return [given?.namespace, given?.name].filter(Boolean).join("/");
}
