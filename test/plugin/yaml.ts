import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { Stack } from "../support/stack.js";

export const of = (component: string, properties?: object, options?: object) => ({
  type: `external-secrets:${component}`,
  properties,
  options,
});

/** A project that has only its Pulumi.yaml, outside any node_modules. `write` gives it its program. */
export async function yamlStack(secrets: Record<string, string> = { token: process.env.VAULT_TOKEN }) {
  const folder = Stack.bareFolder();
  const config = Object.fromEntries(Object.keys(secrets).map((key) => [key, { type: "string", secret: true }]));
  const save = (program: object) =>
    writeFileSync(
      join(folder, "Pulumi.yaml"),
      stringify({ name: "test", runtime: "yaml", config, ...program }, { aliasDuplicateObjects: false }),
    );
  save({});
  const stack = await Stack.at(folder);
  await stack.pulumi("config", "set-all", ...Object.entries(secrets).map(([key, value]) => `--secret=${key}=${value}`));
  const write = (resources: object, outputs?: object) => {
    save({ resources, outputs });
    return stack;
  };
  return { stack, write };
}

export const vaultStore = (namespace: string, vault: object = {}) =>
  of("SecretStore", {
    engine: "${engine}",
    namespace,
    provider: { vault: { server: process.env.VAULT_ADDR, path: "secret", auth: { token: "${token}" }, ...vault } },
  });
