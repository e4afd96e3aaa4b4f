import { quote } from "../../schema/errors.js";
import { suggest } from "../../schema/parse.js";
import { MAX_DEPTH } from "../go/budget.js";
import { type Bytes, toText } from "../go/bytes.js";
import { fitsInt64, parseFloat64, parseInteger } from "../go/numbers.js";
import { functions } from "./functions/index.js";
import { lex, runeValue, syntaxError, type Token, unquoteLiteral } from "./lex.js";

export type Operand =
  | { kind: "constant"; value: Bytes | boolean | bigint | number | null }
  | { kind: "dot" }
  | { kind: "variable"; name: string }
  | { kind: "function"; name: string }
  | { kind: "fields"; of: Operand; names: Bytes[] }
  | Pipeline;

export interface Pipeline {
  kind: "pipeline";
  line: number;
  variables: string[];
  assigns: boolean;
  commands: [Operand, ...Operand[]][];
}

export type Node =
  | { kind: "text"; text: Bytes }
  | { kind: "print"; pipeline: Pipeline }
  | { kind: "if" | "with" | "range"; pipeline: Pipeline; body: Node[]; otherwise: Node[] }
  | { kind: "template"; name: Bytes; line: number; pipeline?: Pipeline }
  | { kind: "break" | "continue" };

export interface Program {
  body: Node[];
  definitions: Map<Bytes, Node[]>;
}

const CONSTANTS = new Map<string, boolean | null>([
  ["true", true],
  ["false", false],
  ["nil", null],
]);

class Parser {
  readonly definitions = new Map<Bytes, Node[]>();
  private at = 0;
  private depth = 0;
  private loops = 0;
  private variables = ["$"];

  constructor(private readonly tokens: Token[]) {}

  private peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  private fail(cause: string, fix?: string): never {
    throw syntaxError((this.peek() ?? this.tokens.at(-1))?.line ?? 1, cause, fix);
  }

  private accept(kind: Token["kind"], text?: string): Token | undefined {
    const token = this.peek();
    if (token?.kind !== kind || (text !== undefined && token.text !== text)) return undefined;
    this.at++;
    return token;
  }

  private close(keyword: string): void {
    if (!this.accept("close")) this.fail(`"${keyword}" takes nothing more`);
  }

  private nested<T>(work: () => T): T {
    if (++this.depth > MAX_DEPTH) this.fail(`it nests more than ${MAX_DEPTH} levels deep`, "Make it flatter");
    const result = work();
    this.depth--;
    return result;
  }

  /** Reads up to an `end` or `else`, and says which it met. */
  list(): { nodes: Node[]; stop?: string } {
    const nodes: Node[] = [];
    while (this.peek()) {
      const text = this.accept("text")?.text;
      if (text !== undefined) {
        nodes.push({ kind: "text", text });
        continue;
      }
      this.accept("open");
      const stop = (this.accept("word", "end") ?? this.accept("word", "else"))?.text;
      if (stop) return { nodes, stop };
      const node = this.action();
      if (node) nodes.push(node);
    }
    return { nodes };
  }

  private listToEnd(keyword: string): Node[] {
    const { nodes, stop } = this.list();
    if (stop !== "end") this.fail(`"${keyword}" is not closed`, "Add {{ end }}");
    this.close("end");
    return nodes;
  }

  private action(): Node | undefined {
    for (const kind of ["if", "with", "range"] as const) {
      if (this.accept("word", kind)) return this.nested(() => this.branch(kind));
    }
    for (const kind of ["break", "continue"] as const) {
      if (!this.accept("word", kind)) continue;
      if (this.loops === 0) this.fail(`"${kind}" is outside a range`);
      this.close(kind);
      return { kind };
    }
    const keyword = (this.accept("word", "define") ?? this.accept("word", "template") ?? this.accept("word", "block"))
      ?.text;
    if (!keyword) return { kind: "print", pipeline: this.pipeline() };

    const token = this.accept("string") ?? this.fail(`"${keyword}" needs a quoted name`);
    const name = unquoteLiteral(token);
    if (keyword === "define") {
      if (this.depth > 0) this.fail('"define" is inside another action');
      this.close(keyword);
      return void this.define(name);
    }
    const pipeline = keyword === "template" && this.accept("close") ? undefined : this.pipeline();
    if (keyword === "block") this.define(name);
    return { kind: "template", name, line: token.line, pipeline };
  }

  private define(name: Bytes): void {
    const { variables, loops } = this;
    [this.variables, this.loops] = [["$"], 0];
    const body = this.nested(() => this.listToEnd("define"));
    [this.variables, this.loops] = [variables, loops];
    const isBlank = (nodes: Node[]): boolean => nodes.every((node) => node.kind === "text" && node.text.trim() === "");
    const previous = this.definitions.get(name);
    if (!previous || isBlank(previous)) this.definitions.set(name, body);
    else if (!isBlank(body)) this.fail("a template is defined twice");
  }

  private branch(kind: "if" | "with" | "range"): Node {
    const scope = this.variables.length;
    const pipeline = this.pipeline(kind === "range" ? 2 : 1);
    this.loops += Number(kind === "range");
    const { nodes: body, stop } = this.list();
    this.loops -= Number(kind === "range");
    let otherwise: Node[] = [];
    if (!stop) this.fail(`"${kind}" is not closed`, "Add {{ end }}");
    if (stop === "else" && kind !== "range" && this.accept("word", kind)) {
      otherwise = [this.nested(() => this.branch(kind))];
    } else {
      this.close(stop);
      if (stop === "else") otherwise = this.listToEnd(kind);
    }
    this.variables.length = scope;
    return { kind, pipeline, body, otherwise };
  }

  private declarations(most: number): Pick<Pipeline, "variables" | "assigns"> {
    const signAt = (ahead: number): string => (this.peek(ahead)?.kind === "sign" ? (this.peek(ahead)?.text ?? "") : "");
    const count = most === 2 && signAt(1) === "," ? 2 : 1;
    const names = [this.peek(), this.peek(2)].slice(0, count);
    const sign = signAt(count * 2 - 1);
    if (!sign.endsWith("=") || names.some((token) => token?.kind !== "variable"))
      return { variables: [], assigns: false };
    const variables = names.map((token) => token?.text ?? "");
    this.at += count * 2;
    this.variables.push(...variables);
    return { variables, assigns: sign === "=" };
  }

  private pipeline(mostVariables = 1, inParentheses = false): Pipeline {
    const line = this.peek()?.line ?? 1;
    const pipeline: Pipeline = { kind: "pipeline", line, ...this.declarations(mostVariables), commands: [] };
    do {
      const operands: Operand[] = [];
      while (operands.length === 0 || this.peek()?.spaced) {
        const operand = this.operand();
        if (!operand) break;
        operands.push(operand);
      }
      const [first, ...rest] = operands;
      if (!first) break;
      if (pipeline.commands.length > 0 && (first.kind === "constant" || first.kind === "dot")) {
        this.fail("a value is piped into something that is not a function");
      }
      pipeline.commands.push([first, ...rest]);
    } while (this.accept("sign", "|"));
    if (pipeline.commands.length === 0) this.fail("an action has no value");
    if (!(inParentheses ? this.accept("sign", ")") : this.accept("close"))) {
      this.fail(inParentheses ? "a parenthesis is not closed" : "an action holds something out of place");
    }
    return pipeline;
  }

  private operand(): Operand | undefined {
    const term = this.term();
    const names: Bytes[] = [];
    while (term && this.peek()?.kind === "field" && !this.peek()?.spaced && this.peek()?.text !== ".") {
      if (term.kind === "constant" || term.kind === "dot") this.fail("a constant has no fields");
      names.push(this.accept("field")?.text.slice(1) ?? "");
    }
    if (!term || names.length === 0) return term;
    return term.kind === "fields" ? { ...term, names: [...term.names, ...names] } : { kind: "fields", of: term, names };
  }

  private term(): Operand | undefined {
    if (this.accept("sign", "(")) return this.nested(() => this.pipeline(1, true));
    const token = this.peek();
    if (!token || token.kind === "sign" || token.kind === "close") return undefined;
    this.at++;
    const { kind, text } = token;
    if (kind === "string") return { kind: "constant", value: unquoteLiteral(token) };
    if (kind === "rune") return { kind: "constant", value: runeValue(token) };
    if (kind === "number") return { kind: "constant", value: this.number(text) };
    if (kind === "field")
      return text === "." ? { kind: "dot" } : { kind: "fields", of: { kind: "dot" }, names: [text.slice(1)] };
    if (kind === "variable") {
      if (!this.variables.includes(text))
        this.fail(`variable ${quote(toText(text))} is not defined`, "Declare it with :=");
      return { kind: "variable", name: text };
    }
    const constant = CONSTANTS.get(text);
    if (constant !== undefined) return { kind: "constant", value: constant };
    if (functions.has(text) || text === "and" || text === "or") return { kind: "function", name: text };
    if (text === "getHostByName")
      this.fail(
        "getHostByName is refused, as it could send a value out in a DNS query",
        "Fetch the address as a value",
      );
    const meant = suggest(text, [...functions.keys()]);
    const fix = `${meant ? `Write "${meant}" if you meant that, or put` : "Put"} a dot before the name of a key`;
    return this.fail(`there is no function ${quote(toText(text))}`, fix);
  }

  private number(text: string): bigint | number {
    const integer = parseInteger(text);
    if (integer !== undefined && fitsInt64(integer)) return integer;
    const float = /[.eE]/.test(text) ? parseFloat64(text.replaceAll("_", "")) : undefined;
    return float ?? this.fail("a number is malformed or too large");
  }
}

export function parseTemplate(source: Bytes): Program {
  const tokens = lex(source);
  const parser = new Parser(tokens);
  const { nodes, stop } = parser.list();
  if (stop) throw syntaxError(tokens.at(-1)?.line ?? 1, `"${stop}" has no if, with or range to go with`);
  return { body: nodes, definitions: parser.definitions };
}
