import { expect, it } from "vitest";
import { OperatorChecks } from "../../../core/forms/operator-checks.js";
import { storeOf } from "../../support/direct.js";

const IBM = { ibm: { serviceUrl: "https://example.invalid", auth: { apiKey: "key" } } };

it.each([
  ["two tenants of no class", [true], [true], true],
  ["two tenants of one class", [true, "a"], [true, "a"], true],
  ["a tenant, and a store that every controller serves", [true, "a"], [false], true],
  ["a store, and then a tenant of its class", [false, "a"], [true, "a"], true],
  ["two tenants with a class each", [true, "a"], [true, "b"], false],
  ["two stores that are no tenant's", [false], [false], false],
])("%s", (_, first, second, isRefused) => {
  const checks = new OperatorChecks({ install: false, namespace: "eso", timeout: "1m" });
  const check =
    (resource: string, [belongsToTenant, controller]) =>
    () =>
      checks.check({
        kind: "SecretStore",
        value: storeOf(IBM, { resource, namespace: resource, belongsToTenant, settings: { controller } }),
      });
  check("first", first)();
  if (isRefused) expect(check("second", second)).toThrow(/share a controller with first.*controllerOnly/);
  else expect(check("second", second)).not.toThrow();
});
