import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { layersOf } from "../../core/schema/reflect.js";
import * as exported from "../../dist/index.js";
import schema from "../../plugin/schema.json";
import { ROOTS } from "../../scripts/generate/args.js";
import { breaksOf } from "../compat/schema-breaks.js";

const RELEASES = join(__dirname, "..", "compat", "releases");
const token = (name: string) => `external-secrets:index:${name}`;

it("has every component", () => {
  const classes = Object.keys(exported).filter((name) => /^[A-Z]/.test(name));
  expect(Object.keys(schema.resources).sort()).toEqual(classes.map(token).sort());
});

it("has every argument of each component's zod schema", () => {
  const fields = ROOTS.flatMap(({ name, schema: settings }) => {
    const inputs =
      schema.resources[token(name.replace(/Settings$/, "").replace(/^Direct$/, "DirectSync"))]?.inputProperties;
    const own = inputs ? Object.keys(layersOf(settings).at(-1).shape) : [];
    return own.map((field) => ({ path: `${name}.${field}`, isThere: field in inputs }));
  });
  expect(fields).toContainEqual({ path: "OperatorSettings.chart", isThere: true });
  expect(fields.filter(({ isThere }) => !isThere)).toEqual([]);
});

it("describes every field, and marks credentials as secrets", () => {
  const owners = Object.entries({ ...schema.resources, ...schema.types });
  const fields = owners.flatMap(([owner, spec]) =>
    Object.entries({ ...spec.properties, ...spec.inputProperties }).map(([name, field]) => ({
      path: `${owner.split(":")[2]}.${name}`,
      ...field,
    })),
  );
  expect(fields.filter(({ description }) => !description)).toEqual([]);
  expect(fields.filter(({ secret }) => secret).map(({ path }) => path)).toEqual(
    expect.arrayContaining([
      "DirectSync.kubeconfig",
      "VaultAuth.token",
      "VaultAuth.tokenSecretRef",
      "PushSecret.values",
      "IbmTrustedProfile.apiKey",
    ]),
  );
});

it("breaks no release's schema", () => {
  const frozen = readdirSync(RELEASES)
    .map((release) => join(RELEASES, release, "schema.json"))
    .filter(existsSync);
  expect(frozen.flatMap((path) => breaksOf(JSON.parse(readFileSync(path, "utf8")), schema))).toEqual([]);
  expect(frozen.length).toBeGreaterThan(0);
});

it("would see a break", () => {
  const { resources, types, ...rest } = structuredClone(schema);
  delete resources[token("Tenant")];
  delete resources[token("ExternalSecret")].properties.keys;
  resources[token("SecretSet")].inputProperties.namespace.type = "integer";
  resources[token("PushSecret")].requiredInputs.push("key");
  types[token("TemplateMergePolicy")].enum.pop();
  expect(breaksOf(schema, { ...rest, resources, types })).toEqual([
    "ExternalSecret.keys is gone",
    "SecretSet.namespace has changed",
    "PushSecret.key is now required",
    "Tenant is gone",
    "TemplateMergePolicy.Merge is gone",
  ]);
});
