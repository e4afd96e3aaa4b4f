import { Regexp } from "../../go/regexp.js";
import { List, strings } from "../../go/values.js";
import { type Functions, fn, withMust } from "./signature.js";

const replacing = (literal: boolean): Functions[string] =>
  fn(["string", "string", "string"], (pattern, subject, replacement) =>
    new Regexp(pattern).replaceAll(subject, replacement, literal),
  );

export const patterns: Functions = {
  ...withMust({
    regexFind: fn(["string", "string"], (pattern, subject) => new Regexp(pattern).findAll(subject, 1)[0] ?? ""),
    regexFindAll: fn(["string", "string", "int"], (pattern, subject, most) => {
      const found = new Regexp(pattern).findAll(subject, Number(most));
      return new List(found, "string", found.length === 0);
    }),
    regexReplaceAll: replacing(false),
    regexReplaceAllLiteral: replacing(true),
    regexSplit: fn(["string", "string", "int"], (pattern, subject, most) =>
      strings(new Regexp(pattern).split(subject, Number(most))),
    ),
  }),
  mustRegexMatch: fn(["string", "string"], (pattern, subject) => new Regexp(pattern).test(subject)),
  regexMatch: fn(
    ["string", "string"],
    (pattern, subject) => Regexp.isValid(pattern) && new Regexp(pattern).test(subject),
  ),
  regexQuoteMeta: fn(["string"], (bytes) => bytes.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")),
};
