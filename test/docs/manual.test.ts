// The manual, the examples and the tests' programs against the built package.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../lab/tools.js";
import { cases } from "../parity/cases.js";
import { editorOf } from "../support/compiler.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const below = (folder: string) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`);
const pages = [...readdirSync(ROOT), ...below("docs"), ...below("terraform")].filter((name) => name.endsWith(".md"));

/** What a snippet may use without declaring it. */
const GIVEN = `declare const engine: import("pulumi-external-secrets").Engine, store: import("pulumi-external-secrets").Store, config: import("@pulumi/pulumi").Config;`;
const EXPORTS = below("docs/reference/components").map((path) => /(\w+)\.md/.exec(path)[1]);

it("every example, every snippet and every program of the tests compiles", { timeout: 180_000 }, () => {
  const snippets = pages.flatMap((page) =>
    [...read(page).matchAll(/```ts\n([\s\S]*?)```/g)].map(([, code], index) => [
      `examples/${page.replace(/\W/g, "-")}-${index}.ts`,
      code.startsWith("import") ? code : `import { ${EXPORTS.join(", ")} } from "pulumi-external-secrets";\n${code}`,
    ]),
  );
  const programs = [...below("examples"), ...below("test/programs")].filter((path) => path.endsWith(".ts"));
  const texts = { "examples/given.d.ts": GIVEN, ...Object.fromEntries(snippets) };
  expect(
    editorOf(
      programs.map((path) => join(ROOT, path)),
      texts,
    ).problems(),
  ).toEqual([]);
  expect(snippets.length).toBeGreaterThan(10);
});

it("the README's program is the quick start", () => {
  expect(read("README.md")).toContain(read("examples/quick-start/index.ts"));
});

it.each(["quick-start/index.ts", "python/__main__.py", "yaml/Pulumi.yaml"])("the languages' page has %s", (example) => {
  expect(read("docs/start/languages.md")).toContain(read(`examples/${example}`));
});

it("every link leads to a file, and to a heading of it", () => {
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const leadsNowhere = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(leadsNowhere)).toEqual([]);
  expect(pages.filter((page) => page.startsWith("docs/") && !links.some(({ target }) => target === page))).toEqual([]);
});

it("the architecture names only files that exist", () => {
  const paths = [
    ...read("docs/internals/architecture.md").matchAll(
      /`((?:terraform|plugin|components|runtime|providers|cli|core|scripts|test)\/[\w./-]*)`/g,
    ),
  ].map(([, path]) => path);
  expect(paths.filter((path) => !path.includes("NAME") && !existsSync(join(ROOT, path)))).toEqual([]);
  expect(paths.length).toBeGreaterThan(20);
});

it("the parity page gives the count of cases", () => {
  expect(read("docs/internals/parity.md")).toContain(`${cases.length} cases`);
});
