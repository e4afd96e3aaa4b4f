// Values as TypeScript. Whatever a manifest holds becomes a literal, so none of it can become code.
import { isPlainObject } from "../../core/schema/shapes.js";

/** The name of a variable of the program. */
export class Variable {
  constructor(readonly name: string) {}
}

const WIDTH = 100;

const keyOf = (key: string): string =>
  key === "__proto__" ? `[${JSON.stringify(key)}]` : /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);

export function literal(value: unknown, indent = ""): string {
  if (value instanceof Variable) return value.name;
  if (!Array.isArray(value) && !isPlainObject(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const items = Array.isArray(value)
    ? value.map((item) => literal(item, inner))
    : Object.entries(value).flatMap(([key, item]) => {
        if (item === undefined) return [];
        return item instanceof Variable && item.name === key ? key : `${keyOf(key)}: ${literal(item, inner)}`;
      });
  const [open, close, gap] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", items.length > 0 ? " " : ""];
  const line = open + gap + items.join(", ") + gap + close;
  if (indent.length + line.length <= WIDTH - 20 && !line.includes("\n")) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
}

/** Gives out names that are valid, and each only once. */
export class Names {
  private readonly taken = new Set<string>();

  unique(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.taken.has(name); count++) name = `${wanted}${count}`;
    this.taken.add(name);
    return name;
  }

  variable(words: string): Variable {
    const name = words.replace(/[^A-Za-z\d]+(.?)/g, (_, first: string) => first.toUpperCase());
    return new Variable(this.unique(name.replace(/^(?=\d)/, "_")));
  }
}
