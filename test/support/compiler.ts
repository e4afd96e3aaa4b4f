// The built package's types, as a user's compiler and editor see them.
import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../lab/tools.js";

export const ENTRY = join(ROOT, "dist", "index.d.ts");

export const OPTIONS = {
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  types: ["node"],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
};

const registry = ts.createDocumentRegistry();

/** `texts` holds files that are not on disk, by their path in the checkout. `edit` changes those that are, as they are read. */
export function editorOf(paths: string[], texts: Record<string, string> = {}, edit?: (text: string) => string) {
  const inMemory = new Map(Object.entries(texts).map(([path, text]) => [join(ROOT, path), text]));
  const read = (path: string) => inMemory.get(path) ?? ts.sys.readFile(path);
  const isEdited = (path: string) => edit !== undefined && !path.includes("node_modules");
  const files = [...paths, ...inMemory.keys()];
  const service = ts.createLanguageService(
    {
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getCompilationSettings: () => OPTIONS,
      getScriptFileNames: () => files,
      getScriptVersion: (path) => (isEdited(path) ? "edited" : (inMemory.get(path) ?? "")),
      getScriptSnapshot: (path) =>
        read(path) && ts.ScriptSnapshot.fromString(isEdited(path) ? edit(read(path)) : read(path)),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      fileExists: (path) => inMemory.has(path) || ts.sys.fileExists(path),
      readFile: read,
    },
    registry,
  );
  const program = service.getProgram();
  const checker = program.getTypeChecker();
  return {
    service,
    checker,
    problems: () =>
      files
        .flatMap((path) => [...service.getSyntacticDiagnostics(path), ...service.getSemanticDiagnostics(path)])
        .map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`),
    exportsOf: (path: string) =>
      new Map(
        checker
          .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
          .map((one) => [one.name, one.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one]),
      ),
  };
}

/** The object types that a value of this type can be or hold, without Pulumi's wrappers, lists and maps. */
export function shapesIn(checker: ts.TypeChecker, type: ts.Type): ts.Type[] {
  if (type.isUnion()) return [...new Set(type.types.flatMap((one) => shapesIn(checker, one)))];
  const output = type.isIntersection() && type.types.find(({ symbol }) => symbol?.name === "OutputInstance");
  const wrapper = output || type;
  if (/^(Array|Promise|OutputInstance)$/.test(wrapper.symbol?.name))
    return shapesIn(checker, checker.getTypeArguments(wrapper as ts.TypeReference)[0]);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
  const values = type.getStringIndexType();
  return type.getProperties().length > 0 ? [type] : values ? shapesIn(checker, values) : [];
}

/** The public fields that this package declares. */
export const fieldsOf = (type: ts.Type) =>
  type.getProperties().filter(({ name, declarations: [declaration] = [] }) => {
    if (name === "prototype" || name.startsWith("__")) return false;
    return (
      !declaration ||
      !(
        declaration.getSourceFile().fileName.includes("node_modules") ||
        ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private
      )
    );
  });
