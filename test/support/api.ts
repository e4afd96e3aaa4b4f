// Walks the package's public types down to each argument.
import ts from "typescript";

interface Row {
  path: string;
  type: string;
  doc: string;
}

export interface Exported {
  name: string;
  doc: string;
  args: Row[];
  members: Row[];
}

export function describeApi(program: ts.Program, entry: string): Exported[] {
  const checker = program.getTypeChecker();
  const isOurs = (symbol: ts.Symbol) => !symbol.declarations?.[0]?.getSourceFile().fileName.includes("node_modules");
  const docOf = (symbol: ts.Symbol) => {
    const tags = symbol
      .getJsDocTags(checker)
      .map(({ name, text }) =>
        name === "example"
          ? `Example: \`${ts.displayPartsToString(text)}\``
          : `Default: ${ts.displayPartsToString(text).trim()}.`,
      );
    return [ts.displayPartsToString(symbol.getDocumentationComment(checker)), ...tags]
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();
  };
  const isWrapper = (type: ts.Type) =>
    /^(Promise|OutputInstance)$/.test(type.getSymbol()?.name ?? "") || type.flags & ts.TypeFlags.Undefined;
  /** Each shape is spelt out once, and named by that place afterwards. */
  const places = new Map<string, string>();

  function fieldsOf(type: ts.Type, owner: string, prefix: string): Row[] {
    return type.getProperties().flatMap((field) => {
      const [path, below] = [prefix + field.name, [] as Row[]];
      const shown = describe(checker.getTypeOfSymbol(field), owner, path, below);
      return [
        { path: field.flags & ts.SymbolFlags.Optional ? `${path}?` : path, type: shown, doc: docOf(field) },
        ...below,
      ];
    });
  }

  function describe(whole: ts.Type, owner: string, path: string, below: Row[]): string {
    const choices = (whole.isUnion() ? whole.types : [whole]).filter((type) => !isWrapper(type));
    const names = choices.map((type) => {
      if (type.getCallSignatures().length > 0) return "function";
      if (checker.isArrayType(type))
        return `list of ${describe(checker.getTypeArguments(type as ts.TypeReference)[0], owner, `${path}[]`, below)}`;
      if (type.isClass() || !(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
        return checker.typeToString(type);
      const values = type.getStringIndexType();
      if (type.getProperties().length === 0)
        return values ? `map of ${describe(values, owner, `${path}.*`, below)}` : "object";
      const shape = type
        .getProperties()
        .map((field) => `${field.name}${field.flags & ts.SymbolFlags.Optional}${docOf(field)}`)
        .sort()
        .join();
      const place = type.getProperties().length > 2 ? places.get(shape) : undefined;
      if (place) return `as ${place}`;
      places.set(shape, `${owner}.${path}`);
      below.push(...fieldsOf(type, owner, `${path}.`));
      return "object";
    });
    return [...new Set(names)]
      .sort()
      .join(" or ")
      .replace("false or true", "boolean")
      .replace(/^false or (.*) or true$/, "boolean or $1");
  }

  const symbols = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => checker.getAliasedSymbol(symbol));
  const first = ["DirectSync", "Operator", "SecretStore", "ClusterSecretStore", "ExternalSecret", "SecretSet"];
  const rank = ({ name }: ts.Symbol) => (first.includes(name) ? String(first.indexOf(name)) : name);
  return symbols
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1))
    .map((symbol) => {
      const statics = symbol.flags & ts.SymbolFlags.Class ? checker.getTypeOfSymbol(symbol) : undefined;
      const args = symbols.find(({ name }) => name === `${symbol.name}Args`);
      const isPublic = (member: ts.Symbol) =>
        isOurs(member) &&
        member.declarations &&
        !member.getJsDocTags(checker).some(({ name }) => name === "internal") &&
        !(ts.getCombinedModifierFlags(member.declarations[0]) & ts.ModifierFlags.Private);
      const all = symbol.name.endsWith("Args")
        ? []
        : [...checker.getDeclaredTypeOfSymbol(symbol).getProperties(), ...(statics?.getProperties() ?? [])];
      const typeOf = (member: ts.Symbol) =>
        checker
          .typeToString(checker.getTypeOfSymbol(member), undefined, ts.TypeFormatFlags.NoTruncation)
          .replace(/Inputs<\{.*\}>/, "RemoteRef");
      return {
        name: symbol.name,
        doc: docOf(symbol),
        args: args ? fieldsOf(checker.getDeclaredTypeOfSymbol(args), symbol.name, "") : [],
        members: all
          .filter((member) => isPublic(member) && !member.name.startsWith("__"))
          .map((member) => ({ path: member.name, type: typeOf(member), doc: docOf(member) })),
      };
    });
}

export const toReport = (api: Exported[]) =>
  api
    .flatMap(({ name, args, members }) => [
      name,
      ...args.map(({ path, type }) => `  arg ${path}: ${type}`),
      ...members.map(({ path, type }) => `  ${path}: ${type}`),
      "",
    ])
    .join("\n");

export function toReference(api: Exported[]) {
  const cell = (text: string) => text.replaceAll("|", "\\|");
  const table = (heading: string, rows: Row[]) =>
    rows.length > 0
      ? [
          "",
          `| ${heading} | Type | Meaning |`,
          "|---|---|---|",
          ...rows.map(({ path, type, doc }) => `| \`${path}\` | \`${cell(type)}\` | ${cell(doc)} |`),
        ]
      : [];
  const sections = api.filter(({ args, members }) => args.length + members.length > 0);
  return [
    "# Reference",
    "",
    "Generated from the source. A field with `?` is optional. Every argument takes a `pulumi.Input`, unless it decides which resources there are. A field without a description is ESO's or Kubernetes' own, and means what it means there.",
    ...sections.flatMap(({ name, doc, args, members }) => [
      "",
      `## ${name}`,
      ...(doc ? ["", doc] : []),
      ...table("Argument", args),
      ...table("Member", members),
    ]),
    "",
  ].join("\n");
}
