// `npm run freeze -- NAME [FOLDER]` keeps the declarations, examples and provider schemas of a built release, for every later one to
// compile against. It never overwrites one.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import ts from "typescript";

const [name, built = "."] = process.argv.slice(2);
const into = join("test", "compat", "releases", name ?? "");
if (!name || existsSync(into)) throw new Error("Give the name of a release that is not frozen yet.");

const dist = resolve(built, "dist");
const program = ts.createProgram([join(dist, "index.d.ts")], { module: ts.ModuleKind.NodeNext, types: [] });
for (const { fileName } of program.getSourceFiles())
  if (fileName.startsWith(dist)) cpSync(fileName, join(into, "types", relative(dist, fileName)));
for (const example of readdirSync(join(built, "examples")).filter((one) => !one.startsWith(".")))
  if (existsSync(join(built, "examples", example, "index.ts")))
    cpSync(join(built, "examples", example, "index.ts"), join(into, "examples", `${example}.ts`));
cpSync(join(built, "plugin", "schema.json"), join(into, "schema.json"));
cpSync(join(built, "terraform", "provider", "schema.json"), join("test", "compat", "terraform", `schema-${name}.json`));
