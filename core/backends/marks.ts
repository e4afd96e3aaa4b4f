// The tag or label by which ESO tells the values that it may write over.
import { because, stringMap } from "../schema/shapes.js";

export const MARK = { "managed-by": "external-secrets" };

type Tags = Record<string, string | undefined> | null | undefined;

export const hasTags = (actual: Tags, wanted: Tags): boolean =>
  Object.entries(wanted ?? {}).every(([name, value]) => actual?.[name] === value);

export const ownTags = stringMap.refine(
  (tags) => !("managed-by" in tags),
  because('"managed-by" is the mark of a pushed value', "Remove it"),
);
