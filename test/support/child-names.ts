// Pulumi replaces a resource whose type, name or parent changes, so these lines may be added to and never changed.
import { expect } from "vitest";
import type { Stack } from "./stack.js";

export const expectNames = (example: string, names: string[]) =>
  expect(`${names.sort().join("\n")}\n`).toMatchFileSnapshot(`../compat/names/${example}.txt`);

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
  await expectNames(
    example,
    names.filter((name) => name.startsWith("external-secrets:") && !name.includes("Chart$")),
  );
}
