// The tag or label by which ESO tells the values that it may write over.
import { because, stringMap } from "../schema/shapes.js";

export const MARK = { "managed-by": "external-secrets" };

export type Tags = Record<string, string>;
type AnyTags = Record<string, string | undefined> | null | undefined;

export const OWNER_TAG = "pushed-by-";

/** Those of a key's tags that name who pushed to it. */
export const ownerTagsAmong = (all: AnyTags): Tags =>
  Object.fromEntries(
    Object.entries(all ?? {}).flatMap(([name, value = ""]) => (name.startsWith(OWNER_TAG) ? [[name, value]] : [])),
  );

export const hasTags = (actual: AnyTags, wanted: AnyTags): boolean =>
  Object.entries(wanted ?? {}).every(([name, value]) => actual?.[name] === value);

export const ownTags = stringMap.refine(
  (tags) => !("managed-by" in tags),
  because('"managed-by" is the mark of a pushed value', "Remove it"),
);
