// A resource's attributes as state has them, in JSON.

import { jsonOf } from "../../../core/net/http.js";
import type { Request } from "../protocol/messages.js";
import { type Attributes, compact } from "../protocol/values.js";
import { RESOURCES, type ResourceType } from "../schema/blocks.js";
import { Dynamic } from "../schema/dynamic.js";

/** A number that no float holds is sent as its text, which Terraform takes for a number too. */
export function stateIn({ rawState }: Request): Attributes {
  const exact = Buffer.from(rawState?.json ?? [])
    .toString()
    .replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
      token.startsWith('"') || /^-?\d{1,15}$/.test(token) ? token : `"${token}"`,
    );
  return jsonOf<Attributes>(exact) ?? {};
}

/** Version 0 of the schema had a type for each nested object, but for a set's `secrets`. */
export function upgraded(type: ResourceType, request: Request): Attributes {
  const [{ shape }, state] = [RESOURCES[type], stateIn(request)];
  for (const [name, { shape: own }] of Number(request.version) === 0 ? Object.entries(shape.attributes) : [])
    if (own.is === "dynamic" && name !== "secrets" && (state[name] ?? null) !== null)
      state[name] = new Dynamic(compact(own.of, state[name]));
  return compact(shape, state) as Attributes;
}
