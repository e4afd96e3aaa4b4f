// Runs Go's text/template. No error quotes a value: only names that the template itself holds, and types.
import { asFault, Fault, invalid, listOf, quote } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { Chance } from "../chance.js";
import { checkSize, descend, metered, spend, spendBytes } from "../go/budget.js";
import { type Bytes, toText } from "../go/bytes.js";
import { show } from "../go/fmt.js";
import { Time } from "../go/time.js";
import { ANY, Dict, integerOf, isTrue, List, Sized, Struct, typeOf, type Value } from "../go/values.js";
import { timeMethods } from "./functions/dates.js";
import { functions } from "./functions/index.js";
import type { Parameter, TemplateFunction } from "./functions/signature.js";
import { versionMethods } from "./functions/versions.js";
import { type Node, type Operand, type Pipeline, type Program, parseTemplate } from "./parse.js";

export const MAX_TEMPLATE_BYTES = 1024 * 1024;

interface Options {
  chance: Chance;
  /** Key rewrites run without `missingkey=error`. */
  allowMissingKeys?: boolean;
}

type Jump = "break" | "continue" | undefined;

function fits(value: Value, parameter: Parameter): boolean {
  if (parameter === "list") return value instanceof List;
  if (parameter === "items") return value instanceof List && value.element === ANY;
  if (parameter === "dict") return value instanceof Dict && value.element === ANY;
  return parameter === "any" || typeOf(value) === (parameter === "time" ? "time.Time" : parameter);
}

function* itemsOf(value: Value, withKeys: boolean): Generator<[Value, Value]> {
  const count = integerOf(value);
  if (value instanceof Dict) yield* value.sorted();
  else if (value instanceof List) for (const [index, item] of value.items.entries()) yield [BigInt(index), item];
  else if (count !== undefined && !withKeys) {
    for (let index = 0n; index < count; index++)
      yield [null, value instanceof Sized ? new Sized(index, value.type) : index];
  } else if (value !== null) throw invalid(`it cannot range over a ${typeOf(value)}`, "Range over a list or a map");
}

class Execution {
  output: Bytes = "";
  line = 1;
  private variables: { name: string; value: Value }[] = [];

  constructor(
    private readonly program: Program,
    private readonly root: Dict,
    private readonly options: Options,
  ) {}

  invoke(body: Node[], dot: Value, depth: number): void {
    const outer = this.variables;
    this.variables = [{ name: "$", value: dot }];
    this.walk(body, dot, depth);
    this.variables = outer;
  }

  private walk(nodes: Node[], dot: Value, depth: number): Jump {
    const next = descend(depth);
    for (const node of nodes) {
      const jump = this.step(node, dot, next);
      if (jump) return jump;
    }
    return undefined;
  }

  private write(bytes: Bytes): undefined {
    spend();
    checkSize(this.output.length + bytes.length);
    this.output += bytes;
  }

  private step(node: Node, dot: Value, depth: number): Jump {
    switch (node.kind) {
      case "text":
        return this.write(node.text);
      case "break":
      case "continue":
        return node.kind;
      case "print": {
        const value = this.pipeline(node.pipeline, dot);
        return node.pipeline.variables.length > 0 ? undefined : this.write(value === null ? "<no value>" : show(value));
      }
      case "template": {
        this.line = node.line;
        const body = this.program.definitions.get(node.name);
        if (!body) throw invalid(`template ${quote(toText(node.name))} is not defined`, "Define it");
        return void this.invoke(body, node.pipeline ? this.pipeline(node.pipeline, dot) : null, depth);
      }
      default: {
        const scope = this.variables.length;
        const value = this.pipeline(node.pipeline, dot);
        const entered = node.kind === "range" ? this.range(node.pipeline, node.body, value, depth) : isTrue(value);
        const body = !entered ? node.otherwise : node.kind === "range" ? [] : node.body;
        const jump = this.walk(body, entered && node.kind === "with" ? value : dot, depth);
        this.variables.length = scope;
        return jump;
      }
    }
  }

  /** Whether there was anything to range over. */
  private range({ variables }: Pipeline, body: Node[], over: Value, depth: number): boolean {
    const scope = this.variables.length;
    let entered = false;
    for (const [key, item] of itemsOf(over, variables.length === 2)) {
      entered = true;
      for (const [index, name] of variables.entries())
        this.variable(name).value = index < variables.length - 1 ? key : item;
      const jump = this.walk(body, item, depth);
      this.variables.length = scope;
      if (jump === "break") break;
    }
    return entered;
  }

  private variable(name: string): { value: Value } {
    spend(this.variables.length / 16);
    const found = this.variables.findLast((variable) => variable.name === name);
    if (!found) throw invalid(`variable ${quote(toText(name))} is not defined`, "Declare it with :=");
    return found;
  }

  private pipeline({ commands, variables, assigns, line }: Pipeline, dot: Value): Value {
    let piped: Value[] = [];
    for (const [first, ...operands] of commands) {
      this.line = line;
      if (first.kind === "constant" && first.value === null) throw invalid("nil is not a command", "Remove it");
      piped = [this.command(first, operands, piped, dot)];
    }
    const [value = null] = piped;
    for (const name of variables) {
      if (assigns) this.variable(name).value = value;
      else this.variables.push({ name, value });
    }
    return value;
  }

  private command(first: Operand, operands: Operand[], piped: Value[], dot: Value): Value {
    spend();
    if (first.kind === "function") {
      if (first.name === "and" || first.name === "or") return this.shortCircuit(first.name, operands, piped, dot);
      return this.call(first.name, functions.get(first.name) as TemplateFunction, operands, piped, dot);
    }
    if (first.kind === "fields") {
      let value = this.command(first.of, [], [], dot);
      for (const [index, name] of first.names.entries()) {
        const isLast = index === first.names.length - 1;
        value = this.field(value, name, isLast ? operands : [], isLast ? piped : [], dot);
      }
      return value;
    }
    if (operands.length + piped.length > 0)
      throw invalid("arguments are given to what is not a function", "Remove them");
    if (first.kind === "pipeline") return this.pipeline(first, dot);
    if (first.kind === "variable") return this.variable(first.name).value;
    return first.kind === "dot" ? dot : first.value;
  }

  private field(receiver: Value, name: Bytes, operands: Operand[], piped: Value[], dot: Value): Value {
    const method = (receiver instanceof Time ? timeMethods(receiver) : versionMethods(receiver))?.get(name);
    if (method) return this.call(name, method, operands, piped, dot);
    if (receiver instanceof Struct) return this.field(receiver.fields, name, operands, piped, dot);
    const shown = (): string => quote(toText(name));
    if (receiver === null && this.options.allowMissingKeys) return null;
    if (!(receiver instanceof Dict)) {
      const fix =
        typeof receiver === "string" ? "Parse it first, as in (.key | fromJson).field" : "Check the path to it";
      throw invalid(`a value of type ${typeOf(receiver)} has no field ${shown()}`, fix);
    }
    if (operands.length + piped.length > 0) throw invalid(`key ${shown()} is given arguments`, "Remove them");
    const value = receiver.get(name);
    if (value !== undefined || this.options.allowMissingKeys) return value ?? null;
    // Only the root's keys are known not to come out of a value.
    const known = receiver === this.root ? `, only ${listOf([...receiver.keys()].map(toText).sort())}` : "";
    throw invalid(`there is no key ${shown()}${known}`, `Fetch it, or write index . ${shown()} where it may be absent`);
  }

  private shortCircuit(name: "and" | "or", operands: Operand[], piped: Value[], dot: Value): Value {
    if (operands.length + piped.length === 0) throw invalid(`${name} needs an argument`, "Give it one");
    let value: Value = null;
    for (const operand of operands) {
      value = this.command(operand, [], [], dot);
      if (isTrue(value) === (name === "or")) return value;
    }
    return piped.length > 0 ? (piped[0] ?? null) : value;
  }

  private call(name: string, callee: TemplateFunction, operands: Operand[], piped: Value[], dot: Value): Value {
    const { parameters, rest } = callee;
    const count = operands.length + piped.length;
    if (count < parameters.length || (count > parameters.length && !rest)) {
      throw invalid(
        `${name} takes ${rest ? "at least " : ""}${parameters.length} arguments, not ${count}`,
        "Correct the call",
      );
    }
    const values = [...operands.map((operand) => this.command(operand, [], [], dot)), ...piped].map((value, index) => {
      const parameter = parameters[index] ?? rest ?? "any";
      // A constant takes the type that is wanted of it.
      if (operands[index]?.kind === "constant") {
        if (parameter === "float64" && typeof value === "bigint") return Number(value);
        if (parameter === "int" && Number.isInteger(value)) return BigInt(value as number);
      }
      if (typeof value === "string") spendBytes(value.length);
      if (value === null && parameter === "dict") return new Dict();
      if (value === null && parameter === "items") return new List([]);
      if (fits(value, parameter)) return value;
      const wanted = parameter === "dict" ? `map[string]${ANY}` : parameter === "items" ? `[]${ANY}` : parameter;
      throw invalid(`argument ${index + 1} of ${name} must be a ${wanted}, not a ${typeOf(value)}`, "Convert it first");
    });
    try {
      const result = callee.run.apply(this.options.chance, values);
      if (typeof result === "string") spendBytes(result.length);
      else if (result instanceof List) spend(result.items.length / 4);
      return result;
    } catch (error) {
      const [message] = operands;
      const { cause, fix } =
        error instanceof Fault ? error.details : { cause: "it cannot use its input", fix: "Check its arguments" };
      const written = name === "fail" && message?.kind === "constant" ? quote(toText(String(message.value))) : cause;
      throw invalid(`${name}: ${written}`, fix);
    }
  }
}

const programs = new Map<Bytes, Program>();

export function compile(source: Bytes): Program {
  if (source.length > MAX_TEMPLATE_BYTES) throw invalid("the template is over 1 MiB", "Make it smaller");
  if (programs.size > 500) programs.clear();
  return cached(programs, source, () => parseTemplate(source));
}

export function execute(source: Bytes, data: ReadonlyMap<Bytes, Bytes | Dict>, options: Options): Bytes {
  if (!source.includes("{{")) return source;
  const program = compile(source);
  const root = new Dict(data, "string");
  const execution = new Execution(program, root, options);
  try {
    metered(() => execution.invoke(program.body, root, 0));
  } catch (error) {
    const { cause, fix } = asFault(error).details;
    throw invalid(`line ${execution.line} of the template: ${cause}`, fix);
  }
  return execution.output;
}
