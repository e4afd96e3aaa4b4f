// What the arguments are like in an editor.
import ts from "typescript";
import { expect, it } from "vitest";
import { ROOT } from "../lab/tools.js";
import { ENTRY, editorOf, fieldsOf, shapesIn } from "../support/compiler.js";

it("shows a text on the hover of every public field, at every depth", () => {
  const { service, checker, exportsOf } = editorOf([ENTRY]);
  const types = new Set(
    [...exportsOf(ENTRY).values()].flatMap((one) => [
      checker.getDeclaredTypeOfSymbol(one),
      checker.getTypeOfSymbol(one),
    ]),
  );
  const hovers = new Map<string, string>();
  for (const type of types) {
    for (const field of fieldsOf(type)) {
      const name = ts.getNameOfDeclaration(field.declarations[0]);
      const { fileName } = name.getSourceFile();
      const { documentation } = service.getQuickInfoAtPosition(fileName, name.getStart());
      hovers.set(`${fileName}:${name.getStart()} ${field.name}`, ts.displayPartsToString(documentation));
      for (const shape of shapesIn(checker, checker.getTypeOfSymbol(field))) types.add(shape);
    }
  }
  expect([...hovers].filter(([, text]) => text === "")).toEqual([]);
  expect(hovers.size).toBeGreaterThan(500);
});

const program = (code: string) => ({
  "examples/edited.ts": `import { DirectSync, ExternalSecret, SecretStore } from "pulumi-external-secrets";
    const engine = new DirectSync("c");
    const storeOf = (provider: import("pulumi-external-secrets").StoreProvider) => new SecretStore("s", { engine, namespace: "n", provider });
    const store = storeOf({ fake: { data: [] } });
    ${code}`,
});

it("suggests the argument that was meant", () => {
  expect(editorOf([], program('new ExternalSecret("a", { store, imutable: true })')).problems()).toEqual([
    expect.stringContaining("Did you mean to write 'immutable'?"),
  ]);
});

// TypeScript suggests nothing for a union, which every `pulumi.Input` is.
it.each([
  { code: 'new ExternalSecret("a", { store, data: { a: { key: "k", proprety: "p" } } })', said: /'proprety'.*Remote/ },
  {
    code: 'new SecretStore("s", { engine, namespace: "n", provider: { valut: { server: "" } } })',
    said: /'valut'.*StoreProvider/,
  },
])("names a nested typo and its interface: $said", ({ code, said }) => {
  expect(editorOf([], program(code)).problems()).toEqual([expect.stringMatching(said)]);
});

it("takes every provider of ESO by its name, and a newer one under `other`", () => {
  expect(
    editorOf(
      [],
      program('storeOf({ doppler: { project: "p" } }); storeOf({ other: { newManager: { url: "u" } } });'),
    ).problems(),
  ).toEqual([]);
});

it("leads from a field to its interface", () => {
  const texts = program('new ExternalSecret("a", { store, template: { mergePolicy: "Merge" } })');
  const [[path, text]] = Object.entries(texts);
  const found = editorOf([], texts).service.getDefinitionAtPosition(`${ROOT}/${path}`, text.indexOf("mergePolicy"));
  expect(found).toMatchObject([{ containerName: "Template", fileName: `${ROOT}/dist/runtime/args/secrets.d.ts` }]);
});
