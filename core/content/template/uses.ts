// What a template asks for, found without running it.
import { type Bytes, toText } from "../go/bytes.js";
import type { Node, Operand, Program } from "./parse.js";

export interface KeyUse {
  key: string;
  /** Whether every run of the template fails without the key. */
  isNeeded: boolean;
}

export interface Uses {
  /** Of the fetched values. */
  keys: KeyUse[];
  calls: { name: string; count: number }[];
}

interface Scope {
  isDotRoot: boolean;
  isAlwaysRun: boolean;
}

export function usesOf({ body }: Program): Uses {
  const uses: Uses = { keys: [], calls: [] };
  const use = (key: Bytes | undefined, isNeeded: boolean): unknown =>
    key && uses.keys.push({ key: toText(key), isNeeded });
  const isRoot = (one: Operand | undefined, { isDotRoot }: Scope): boolean =>
    one?.kind === "dot" ? isDotRoot : one?.kind === "variable" && one.name === "$";

  const visitOperand = (one: Operand, scope: Scope): void => {
    if (one.kind === "fields") {
      if (isRoot(one.of, scope)) use(one.names[0], scope.isAlwaysRun);
      visitOperand(one.of, scope);
    }
    if (one.kind !== "pipeline") return;
    for (const [position, [first, ...rest]] of one.commands.entries()) {
      const name = first.kind === "function" ? first.name : undefined;
      if (name) uses.calls.push({ name, count: rest.length + Number(position > 0) });
      const [, key] = rest;
      // `index` gives an empty text for a key that is not there, which is meant only if something then tests it.
      if (name === "index" && isRoot(rest[0], scope) && key?.kind === "constant" && printed.has(one))
        use(String(key.value), false);
      visitOperand(first, scope);
      for (const [index, operand] of rest.entries())
        visitOperand(
          operand,
          index > 0 && (name === "and" || name === "or") ? { ...scope, isAlwaysRun: false } : scope,
        );
    }
  };

  const printed = new Set<Operand>();
  const visit = (nodes: Node[], scope: Scope): void => {
    for (const node of nodes) {
      if (node.kind === "print" && node.pipeline.variables.length === 0 && node.pipeline.commands.length === 1)
        printed.add(node.pipeline);
      if ("pipeline" in node && node.pipeline) visitOperand(node.pipeline, scope);
      if (!("body" in node)) continue;
      visit(node.body, { isDotRoot: scope.isDotRoot && node.kind === "if", isAlwaysRun: false });
      visit(node.otherwise, { ...scope, isAlwaysRun: false });
    }
  };
  visit(body, { isDotRoot: true, isAlwaysRun: true });
  return uses;
}
