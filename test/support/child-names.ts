// Pulumi replaces a resource whose type, name or parent changes, so these lines may be added to and never changed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Stack } from "./stack.js";

export function expectNames(example: string, names: string[]) {
  const held = readFileSync(join(__dirname, "..", "compat", "names", `${example}.txt`), "utf8");
  expect(`${names.sort().join("\n")}\n`).toBe(held);
}

/** What is inside a chart is the chart's to name. */
export async function expectChildNames(example: string, stack: Stack) {
  const { resources } = JSON.parse(await stack.exported()).deployment;
  const names = resources.map(({ urn }) =>
    urn
      .split("::")
      .slice(2)
      .join(" ")
      .replace(/\bns-\w{8}\b/, "NAMESPACE"),
  );
  expectNames(
    example,
    names.filter((name) => name.startsWith("external-secrets:") && !name.includes("Chart$")),
  );
}
