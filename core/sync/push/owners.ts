// Who has pushed to each property of a remote key. ESO's mark says only that some tool did, so each owner adds a tag
// with its name and a digest of each property's name. Pure.

import { OWNER_TAG, type Tags } from "../../backends/marks.js";
import { digestOf } from "../../schema/digest.js";

const WHOLE = "all";
/** A tag's value has at most 256 characters. An owner with more properties than fit counts as having pushed all. */
const [MOST_NAME, MOST_PROPERTIES] = [110, 24];

const idOfProperty = (property: string | undefined): string => (property ? digestOf(property, 5) : WHOLE);
const tagOf = (stack: string): string => OWNER_TAG + digestOf(stack, 10);

export interface Pusher {
  tag: string;
  stack: string;
  properties: string[];
}

const pushersIn = (tags: Tags = {}): Pusher[] =>
  Object.entries(tags).map(([tag, value]) => {
    const split = value.lastIndexOf(":");
    return {
      tag,
      stack: value.slice(0, split),
      properties: value
        .slice(split + 1)
        .split(" ")
        .filter(Boolean),
    };
  });

const overlaps = (id: string, property: string | undefined): boolean =>
  id === WHOLE || !property || id === idOfProperty(property);

export const pushersOf = (tags: Tags | undefined, property: string | undefined): Pusher[] =>
  pushersIn(tags).filter(({ properties }) => properties.some((id) => overlaps(id, property)));

export const isPusher = ({ tag }: Pusher, stack: string | undefined): boolean =>
  stack !== undefined && tag === tagOf(stack);

const textOf = (stack: string, properties: string[]): string =>
  `${stack.replace(/[^\w .=+@/-]/g, "_").slice(0, MOST_NAME)}:${properties.length > MOST_PROPERTIES ? WHOLE : properties.sort().join(" ")}`;

/** The tags in which those who `leave` no longer have the property. */
export function withoutPushers(tags: Tags, property: string | undefined, leave: (pusher: Pusher) => boolean): Tags {
  const changed = pushersOf(tags, property)
    .filter(leave)
    .map(({ tag, stack, properties }) => [
      tag,
      textOf(
        stack,
        properties.filter((id) => !overlaps(id, property)),
      ),
    ]);
  return { ...tags, ...Object.fromEntries(changed) };
}

export function withPusher(tags: Tags, property: string | undefined, stack: string): Tags {
  const { properties = [] } = pushersIn(tags).find((one) => isPusher(one, stack)) ?? {};
  const isThere = properties.includes(WHOLE) || properties.includes(idOfProperty(property));
  return isThere ? tags : { ...tags, [tagOf(stack)]: textOf(stack, [...properties, idOfProperty(property)]) };
}
