// The manual and the public API against the source. `npx vitest run --project unit -u` writes both files anew.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { afterAll, expect, it } from "vitest";
import { LACKING } from "../../core/content/template/functions/index.js";
import { ROOT } from "../lab/tools.js";
import { cases } from "../parity/cases.js";
import { describeApi, toReference, toReport } from "../support/api.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** What a snippet may use without declaring it. */
const GIVEN = `declare const engine: import("pulumi-external-secrets").Engine, store: import("pulumi-external-secrets").Store, config: import("@pulumi/pulumi").Config;`;
const EXPORTS =
  "AwsRole, AzureIdentity, ClusterSecretStore, CsiSecrets, DirectSync, ExternalSecret, IbmTrustedProfile, Manifests, Operator, Parameters, SecretSet, SecretStore, Tenant";

const scratch = join(ROOT, "examples", ".snippets");
mkdirSync(scratch, { recursive: true });
writeFileSync(join(scratch, "given.d.ts"), GIVEN);
const snippets = pages
  .flatMap((page) => [...read(page).matchAll(/```ts\n([\s\S]*?)```/g)])
  .map(([, code], index) => {
    writeFileSync(
      join(scratch, `${index}.ts`),
      code.startsWith("import") ? code : `import { ${EXPORTS} } from "pulumi-external-secrets";\n${code}`,
    );
    return join(scratch, `${index}.ts`);
  });
const examples = readdirSync(join(ROOT, "examples"))
  .filter((name) => !name.includes("."))
  .map((name) => join(ROOT, "examples", name, "index.ts"));
const options = {
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  types: ["node"],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
};
const program = ts.createProgram([join(scratch, "given.d.ts"), ...snippets, ...examples], options);

afterAll(() => rmSync(scratch, { recursive: true }));

it("every example and every snippet compiles against the built package", () => {
  const problems = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
  expect(problems).toEqual([]);
  expect(snippets.length).toBeGreaterThan(10);
});

it("the README's program is the quick start", () => {
  expect(read("README.md")).toContain(read("examples/quick-start/index.ts"));
});

it("the API report and the reference are current", { timeout: 120_000 }, async () => {
  // From the source: TypeScript's declarations drop the comment of a field that comes from another file.
  const entry = join(ROOT, "index.ts");
  const api = describeApi(ts.createProgram([entry], options), entry);
  await expect(toReport(api)).toMatchFileSnapshot("../compat/api.txt");
  await expect(toReference(api)).toMatchFileSnapshot("../../docs/reference.md");
});

it("every link leads to a file", () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => join(ROOT, dirname(page), path)),
  );
  expect(links.filter((path) => !ts.sys.fileExists(path) && !ts.sys.directoryExists(path))).toEqual([]);
});

it("the parity page gives the count of cases and every function that we lack", () => {
  for (const fact of [`${cases.length} cases`, ...LACKING]) expect(read("docs/parity.md")).toContain(fact);
});
