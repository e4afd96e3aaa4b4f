// Writes one field of a JSON object, and leaves the others as they were written.
import { invalid, quote } from "../../schema/errors.js";
import { type Bytes, fromText } from "../go/bytes.js";
import { parseJson, quoteJson } from "../go/json.js";
import { Dict } from "../go/values.js";
import { fieldsOf } from "./scan.js";

/** The names in a property, which has dots between them and a backslash before a sign of its own. */
export function stepsOf(property: string): Bytes[] {
  const steps = property.match(/(?:\\.|[^.\\])+/gs) ?? [];
  if (steps.join(".") !== property || steps.some((step) => /^-?\d+$|^:|[|#@*?]/.test(step.replace(/\\./gs, "_"))))
    throw invalid(
      `${quote(property)} is not a path of plain names`,
      "Put a backslash before each sign, and name no list's index",
    );
  return steps.map((step) => fromText(step.replace(/\\(.)/gs, "$1")));
}

/** Without `text`, the field is taken out. */
export function withField(json: Bytes, [name = "", ...rest]: Bytes[], text: Bytes | undefined): Bytes {
  if (!(parseJson(json || "{}", { keepDigits: true }) instanceof Dict))
    throw invalid(
      "the remote value is not a JSON object, so it has no properties",
      "Push to another key, or without property",
    );
  const fields = fieldsOf(json.trim() || "{}");
  const found = fields.find(({ key }) => key === name);
  if (!found && text === undefined) return json;
  const raw = rest.length > 0 ? withField(found?.raw ?? "", rest, text) : text === undefined ? text : quoteJson(text);
  const all = found
    ? fields.map((one) => (one === found ? { ...one, raw } : one))
    : [...fields, { rawKey: quoteJson(name), raw }];
  return `{${all.flatMap((one) => (one.raw === undefined ? [] : `${one.rawKey}:${one.raw}`)).join(",")}}`;
}
