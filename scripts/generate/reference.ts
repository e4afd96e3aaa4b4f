// The pages of docs/reference/components, from the public types and their comments.
import ts from "typescript";

type Fields = { symbol: ts.Symbol; path: string }[];

const cell = (text: string): string => text.replace(/\s+/g, " ").replaceAll("|", "\\|").trim();

export class Reference {
  readonly checker: ts.TypeChecker;
  readonly exported: Map<string, ts.Symbol>;
  /** The page on which each named type is spelt out: the first that needs it. */
  private readonly homes = new Map<string, string>();

  constructor(entry: string) {
    const program = ts.createProgram([entry], {
      strict: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      types: [],
    });
    this.checker = program.getTypeChecker();
    const module = this.checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
    const resolve = (one: ts.Symbol): ts.Symbol =>
      one.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(one) : one;
    this.exported = new Map(this.checker.getExportsOfModule(module).map((one) => [one.name, resolve(one)]));
    for (const name of this.components()) this.homes.set(name, name).set(`${name}Args`, name);
  }

  components(): string[] {
    const first = [
      "DirectSync",
      "Operator",
      "SecretStore",
      "ClusterSecretStore",
      "ExternalSecret",
      "SecretSet",
      "ClusterExternalSecret",
      "PushSecret",
      "ClusterPushSecret",
    ];
    const all = [...this.exported.keys()].filter((name) => this.exported.has(`${name}Args`));
    return [...new Set([...first, ...all.sort()])];
  }

  summaryOf(name: string): string {
    return ts.displayPartsToString(this.exported.get(name)?.getDocumentationComment(this.checker));
  }

  fieldsOf(type: ts.Type, prefix = ""): Fields {
    return type.getProperties().flatMap((symbol) => {
      const [declaration] = symbol.declarations ?? [];
      const isHidden =
        !declaration ||
        // A symbol that only brands a type.
        symbol.name.startsWith("__@") ||
        declaration.getSourceFile().fileName.includes("node_modules") ||
        ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private ||
        symbol.getJsDocTags(this.checker).some(({ name }) => name === "internal");
      if (isHidden) return [];
      const { type: written } = declaration as ts.PropertySignature;
      const path = prefix + symbol.name;
      const inner =
        written && ts.isTypeLiteralNode(written)
          ? this.fieldsOf(this.checker.getTypeFromTypeNode(written), `${path}.`)
          : [];
      return [{ symbol, path }, ...inner];
    });
  }

  /** The type as it is written, without the wrappers that every argument has. */
  private typeText(node: ts.Node): string {
    if (ts.isTypeLiteralNode(node)) return "object";
    if (ts.isUnionTypeNode(node))
      return node.types
        .map((one) => this.typeText(one))
        .filter((one) => one !== "undefined")
        .join(" | ");
    if (ts.isArrayTypeNode(node)) return `${this.typeText(node.elementType).replace(/^.* \| .*$/, "($&)")}[]`;
    if (ts.isMethodDeclaration(node)) {
      const parameters = node.parameters.map(
        (one) => `${one.name.getText()}${one.questionToken ? "?" : ""}: ${this.typeText(one)}`,
      );
      return `(${parameters.join(", ")}) => ${this.typeText(node.type as ts.Node)}`;
    }
    if (ts.isTypeReferenceNode(node) && node.typeArguments) {
      const [name, inner] = [
        node.typeName.getText().replace("pulumi.", ""),
        node.typeArguments.map((one) => this.typeText(one)).join(", "),
      ];
      return name === "Input" ? inner : `${name}<${inner}>`;
    }
    return ts.isTypeNode(node)
      ? node.getText().replaceAll("pulumi.", "")
      : this.typeText((node as ts.PropertySignature).type as ts.Node);
  }

  private table(heading: string, fields: Fields, page: string, wanted: string[]): string[] {
    const link = (word: string): string => {
      if (!this.exported.has(word)) return word;
      if (!this.homes.has(word)) wanted.push(word);
      const home = this.homes.get(word) ?? page;
      this.homes.set(word, home);
      return `[${word}](${home === page ? "" : `${home}.md`}${word.replace(/Args$/, "") === home ? "" : `#${word.toLowerCase()}`})`;
    };
    const rows = fields.map(({ symbol, path }) => {
      const type = this.typeText(symbol.declarations?.[0] as ts.Node)
        .replace(/"[^"]*"|\b[A-Z]\w+/g, link)
        .replace(/<|\[\]/g, "\\$&");
      const tags = symbol
        .getJsDocTags(this.checker)
        .map(({ name, text }) =>
          name === "example"
            ? `Example: \`${ts.displayPartsToString(text)}\``
            : `Default: ${ts.displayPartsToString(text).trim()}.`,
        );
      const meaning = [ts.displayPartsToString(symbol.getDocumentationComment(this.checker)), ...tags].join(" ");
      return `| \`${path}${symbol.flags & ts.SymbolFlags.Optional ? "?" : ""}\` | ${cell(type)} | ${cell(meaning)} |`;
    });
    return rows.length > 0 ? ["", `| ${heading} | Type | Meaning |`, "|---|---|---|", ...rows] : [];
  }

  page(name: string): string {
    const declared = (one: string): Fields =>
      this.fieldsOf(this.checker.getDeclaredTypeOfSymbol(this.exported.get(one) as ts.Symbol));
    const statics = this.fieldsOf(this.checker.getTypeOfSymbol(this.exported.get(name) as ts.Symbol), `${name}.`);
    const wanted: string[] = [];
    const lines = [
      `# ${name}`,
      "",
      this.summaryOf(name),
      ...this.table("Argument", declared(`${name}Args`), name, wanted),
      ...this.table("Member", [...declared(name), ...statics], name, wanted),
    ];
    // The list grows while it is walked.
    for (const type of wanted) {
      const summary = this.summaryOf(type);
      lines.push(
        "",
        `## ${type}`,
        ...(summary ? ["", summary] : []),
        ...this.table("Field", declared(type), name, wanted),
      );
    }
    return `${lines.join("\n")}\n`;
  }
}

/** Each page's text, by its path. */
export function referencePages(): Map<string, string> {
  const reference = new Reference("index.ts");
  const names = reference.components();
  const index = [
    "# Pulumi's components",
    "",
    "Generated from the source. A field with `?` is optional. Every argument also takes a promise or an Output, unless it is a component or decides which resources there are. Each named type is exported.",
    "",
    "| Component | What it is |",
    "|---|---|",
    ...names.map((name) => `| [${name}](components/${name}.md) | ${cell(reference.summaryOf(name))} |`),
    "",
  ];
  return new Map([
    ["docs/reference/components.md", index.join("\n")],
    ...names.map((name): [string, string] => [`docs/reference/components/${name}.md`, reference.page(name)]),
  ]);
}
