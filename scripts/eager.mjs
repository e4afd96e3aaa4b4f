// esbuild wraps each module that a dynamic import can reach in a method. V8 would compile those one by one in every
// run, as a compile cache has only what was compiled with the file. A function in parentheses is compiled with the file.
import { readFileSync, writeFileSync } from "node:fs";
import ts from "typescript";

const wrappersIn = (source) =>
  source.statements
    .flatMap((statement) => statement.declarationList?.declarations ?? [])
    .filter(({ initializer }) => initializer?.expression?.text === "__esm")
    .map(({ initializer }) => initializer.arguments[0].properties[0]);

/** Every line keeps its number, so the source map stays of use. */
export function compileModulesEagerly(file) {
  const text = readFileSync(file, "utf8");
  const wrappers = wrappersIn(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  if (wrappers.length === 0) throw new Error(`${file} has no module wrappers. Has esbuild changed their form?`);
  const pieces = wrappers.flatMap(({ name, end }, index) => [
    text.slice(wrappers[index - 1]?.end ?? 0, name.end),
    `:(function${text.slice(name.end, end)})`,
  ]);
  writeFileSync(file, pieces.join("") + text.slice(wrappers.at(-1).end));
}
