// gjson's `@pretty`: indented JSON, with each list that holds no object on one line if it fits.
import { descend, spendBytes } from "../go/budget.js";
import { type Bytes, compare } from "../go/bytes.js";
import { fieldsOf, piecesOf, textOf } from "./scan.js";

function onOneLine(value: Bytes, depth: number): Bytes | undefined {
  if (value[0] !== "[") return value[0] === "{" ? undefined : value;
  const items = piecesOf(value).map((item) => onOneLine(item, descend(depth)));
  return items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
}

export function prettyJson(root: Bytes, argument: Bytes): Bytes {
  const options = new Map(fieldsOf(argument).map(({ key, raw }) => [key, textOf(raw)]));
  const [indent, prefix] = [options.get("indent") ?? "  ", options.get("prefix") ?? ""].map((text) =>
    text.replace(/[^ \t\r\n]/g, ""),
  ) as [Bytes, Bytes];
  const width = Number(options.get("width") ?? 80);

  /** `used` is how much of the line's width gjson counts as taken. */
  const write = (value: Bytes, depth: number, used: number): Bytes => {
    if (!/^[[{]/.test(value)) return value;
    const line = width - used > 3 ? onOneLine(value, depth) : undefined;
    if (line !== undefined && line.length <= width - used) return line;
    const next = descend(depth);
    spendBytes(prefix.length + indent.length * next);
    const margin = `\n${prefix}${indent.repeat(next)}`;
    const fields = value[0] === "{" ? fieldsOf(value) : [];
    if (options.get("sortKeys") === "true") fields.sort((a, b) => compare(a.key, b.key));
    const items =
      value[0] === "{"
        ? fields.map(({ rawKey, raw }) => `${rawKey}: ${write(raw, next, margin.length + rawKey.length + 2)}`)
        : piecesOf(value).map((item, index) => write(item, next, margin.length - Number(index > 0)));
    spendBytes(items.length * margin.length);
    const body = items.length > 0 ? `${margin}${items.join(`,${margin}`)}\n${prefix}${indent.repeat(depth)}` : "";
    return value[0] === "{" ? `{${body}}` : `[${body}]`;
  };
  return root === "" ? "" : `${prefix}${write(root, 0, prefix.length)}\n`;
}
