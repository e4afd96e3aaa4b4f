// A program that was written against any release must compile against this one. Nothing here is a snapshot to update.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type ts from "typescript";
import { describe, expect, it } from "vitest";
import { ENTRY, editorOf, fieldsOf, shapesIn } from "../support/compiler.js";

const RELEASES = join(__dirname, "releases");

/**
 * Private members would make two releases' classes differ by name alone. The first release let any name pass for a
 * provider, a misspelt one too, which is the one thing that no longer compiles.
 */
const comparable = (text: string) => text.replace(/^\s*private .*$/gm, "").replace("[other: string]: unknown;", "");

describe.each(readdirSync(RELEASES))("release %s", (release) => {
  const frozen = join(RELEASES, release, "types", "index.d.ts");
  const examples = join(RELEASES, release, "examples");

  it("has examples that still compile", () => {
    expect(editorOf(readdirSync(examples).map((name) => join(examples, name))).problems()).toEqual([]);
  });

  it("has arguments that we still take, and members that we still give", { timeout: 120_000 }, () => {
    const exported = editorOf([frozen], {}, comparable).exportsOf(frozen);
    const classes = [...exported.keys()].filter((name) => exported.has(`${name}Args`));
    const checks = classes.map(
      (name) => `export const ${name}: Then.${name} = new Now.${name}("name", {} as Then.${name}Args);`,
    );
    const imports = `import type * as Then from "./releases/${release}/types/index.js"; import * as Now from "pulumi-external-secrets";`;
    expect(editorOf([], { "test/compat/checks.ts": [imports, ...checks].join("\n") }, comparable).problems()).toEqual(
      [],
    );
    expect(classes.length).toBeGreaterThan(12);
  });

  // The compiler lets an optional field vanish without a word, except from an object literal.
  it("has no export and no field that we lack", () => {
    const { checker, exportsOf } = editorOf([frozen, ENTRY], {}, comparable);
    const [lacking, seen] = [[] as string[], new Map<ts.Type, Set<ts.Type>>()];
    const compare = (path: string, then: ts.Type, now: ts.Type) => {
      if (seen.get(then)?.has(now)) return;
      seen.set(then, (seen.get(then) ?? new Set<ts.Type>()).add(now));
      for (const field of shapesIn(checker, then).flatMap(fieldsOf)) {
        const [kept] = shapesIn(checker, now).flatMap((shape) => shape.getProperty(field.name) ?? []);
        if (kept) compare(`${path}.${field.name}`, checker.getTypeOfSymbol(field), checker.getTypeOfSymbol(kept));
        else lacking.push(`${path}.${field.name}`);
      }
    };
    const current = exportsOf(ENTRY);
    for (const [name, then] of exportsOf(frozen)) {
      const now = current.get(name);
      if (!now) lacking.push(name);
      for (const typeOf of now ? [checker.getDeclaredTypeOfSymbol, checker.getTypeOfSymbol] : [])
        compare(name, typeOf(then), typeOf(now));
    }
    expect(lacking).toEqual([]);
    expect(seen.size).toBeGreaterThan(100);
  });
});
