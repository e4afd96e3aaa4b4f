import { expect, it } from "vitest";
import { isAdopted } from "../../../core/sync/claims/claims.js";

it.each([
  ["prod", "stack acme/shop/prod", true],
  ["prod", "stack acme/billing/prod", false],
  ["billing/prod", "stack acme/billing/prod", true],
  ["billing/prod", "stack other/billing/prod", false],
  ["other/billing/prod", "stack other/billing/prod", true],
  ["prod", "eso-sync owner shop/prod", false],
  ["eso-sync", "eso-sync owner shop/prod", true],
  ["eso-sync owner shop/prod", "eso-sync owner shop/prod", true],
  ["eso-sync owner shop", "eso-sync owner shop/prod", false],
  [undefined, "stack acme/shop/prod", false],
])("in acme/shop/next, adoptFrom %j names %j: %s", (adoptFrom, stack, isNamed) => {
  const claimOf = (stack: string) => ({ id: stack, stack, resource: "a test" });
  expect(isAdopted(claimOf(stack), adoptFrom, claimOf("stack acme/shop/next"))).toBe(isNamed);
});
