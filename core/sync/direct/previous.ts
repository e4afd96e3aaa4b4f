// `keepPrevious`: beside each made key, the value that it had before its last rotation. Pure.

import type { Content } from "../../content/content.js";
import type { Values } from "../../content/keys.js";
import { invalid } from "../../schema/errors.js";
import type { Claim } from "../claims.js";
import { previousKeyOf } from "../generators.js";
import { keptEntriesOf } from "../made.js";

const FIELD = "generate.keepPrevious";

const plainKeysOf = (made: Claim["made"]): string[] => keptEntriesOf({ made }).flatMap(({ at }) => Object.values(at));

/** The claim as templates alone would have given it. */
export function withoutPrevious(claim: Claim): Claim {
  const previous = plainKeysOf(claim.made).map(previousKeyOf);
  return { ...claim, keys: claim.keys?.filter((key) => !previous.includes(key)) };
}

/** `isHeld` says that `content` is the live data, which has these keys already. */
export function withPrevious(content: Content, made: Claim["made"], live: Values, isHeld: boolean): Content {
  if (keptEntriesOf({ made }).some(({ partial }) => partial)) {
    const cause = "a made value is not a key of the Secret by itself, so it has no place for the last one";
    throw invalid(cause, 'Set the template\'s mergePolicy to "Merge"', FIELD);
  }
  const data = new Map(content.data);
  for (const key of plainKeysOf(made)) {
    const [previous, value = "", before = value] = [previousKeyOf(key), data.get(key), live.get(key)];
    if (data.has(previous) && !isHeld) throw invalid(`the Secret has a key ${previous} already`, "Rename that", FIELD);
    data.set(previous, before === value ? (live.get(previous) ?? value) : before);
  }
  return { ...content, data };
}
