// The files of runtime/args: which schemas go into which.

import { spawnSync } from "node:child_process";
import { awsPodIdentitySettings, awsRoleSettings } from "../../core/backends/aws/role-schema.js";
import { azureIdentitySettings } from "../../core/backends/azure/identity-schema.js";
import { gcpIdentitySettings } from "../../core/backends/gcp/identity-schema.js";
import { profileLogin, profileSettings } from "../../core/backends/ibm/profile-schema.js";
import { vaultRoleLogin, vaultRoleSettings } from "../../core/backends/vault/role-schema.js";
import { fanOutSettings, secretSettings, setSettings } from "../../core/forms/secrets.js";
import {
  clusterSecretStoreSettings,
  existingClusterStoreSettings,
  existingStoreSettings,
  secretStoreSettings,
} from "../../core/forms/stores.js";
import { clusterSettings, directSettings } from "../../core/schema/cluster.js";
import { csiSettings } from "../../core/schema/csi.js";
import { manifestsSettings } from "../../core/schema/manifests.js";
import { operatorSettings, STRUCTURAL } from "../../core/schema/operator.js";
import { parametersSettings, referenceOptions } from "../../core/schema/parameters.js";
import { clusterPushDeclaration, pushDeclaration } from "../../core/schema/push-secret.js";
import { tenantSettings } from "../../core/schema/tenant.js";
import { generate } from "../../core/sync/sources/generators.js";
import { Interfaces, type Root } from "./interfaces.js";

const FILES: Record<string, Root[]> = {
  engines: [
    { name: "ClusterArgs", schema: clusterSettings },
    { name: "DirectSettings", schema: directSettings },
    { name: "OperatorSettings", schema: operatorSettings, plain: STRUCTURAL },
  ],
  stores: [
    { name: "SecretStoreSettings", schema: secretStoreSettings },
    { name: "ClusterSecretStoreSettings", schema: clusterSecretStoreSettings },
    { name: "ExistingStoreSettings", schema: existingStoreSettings },
    { name: "ExistingClusterStoreSettings", schema: existingClusterStoreSettings },
  ],
  generators: [{ name: "Generate", schema: generate }],
  secrets: [
    { name: "ExternalSecretSettings", schema: secretSettings },
    { name: "SecretSetSettings", schema: setSettings },
    { name: "ClusterExternalSecretSettings", schema: fanOutSettings },
  ],
  pushes: [
    { name: "PushSecretSettings", schema: pushDeclaration },
    { name: "ClusterPushSecretSettings", schema: clusterPushDeclaration },
  ],
  others: [
    { name: "TenantSettings", schema: tenantSettings },
    { name: "ManifestsSettings", schema: manifestsSettings, plain: "all" },
    { name: "ParametersSettings", schema: parametersSettings },
    { name: "ReferenceOptions", schema: referenceOptions },
    { name: "CsiSettings", schema: csiSettings },
    { name: "AwsRoleSettings", schema: awsRoleSettings },
    { name: "AwsPodIdentitySettings", schema: awsPodIdentitySettings },
    { name: "GcpIdentitySettings", schema: gcpIdentitySettings },
    { name: "AzureIdentitySettings", schema: azureIdentitySettings },
    { name: "IbmProfileSettings", schema: profileSettings },
    { name: "IbmProfileLogin", schema: profileLogin },
    { name: "VaultRoleSettings", schema: vaultRoleSettings },
    { name: "VaultRoleLogin", schema: vaultRoleLogin },
  ],
};

export const ROOTS = Object.values(FILES).flat();

function formatted(path: string, input: string): string {
  const biome = require.resolve("@biomejs/biome/bin/biome");
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [biome, "check", "--write", `--stdin-file-path=${path}`],
    { input, encoding: "utf8" },
  );
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** Each file's text, by its path. Throws if a field has no description. */
export function argumentFiles(): Map<string, string> {
  const interfaces = new Interfaces();
  const homes = new Map([["Store", "../declarations/store.js"]]);
  const files = Object.entries(FILES).map(([file, roots]): [string, string] => {
    for (const root of roots) interfaces.add(root);
    const own = [...interfaces.declared].filter(([name]) => !homes.has(name));
    const body = own.map(([, text]) => text).join("\n\n");
    const code = body.replace(/\/\*\*[\s\S]*?\*\/|"[^"]*"/g, "");
    const imports = [...homes].flatMap(([name, from]) =>
      new RegExp(`\\b${name}\\b`).test(code) ? `import type { ${name} } from "${from}";\n` : [],
    );
    for (const [name] of own) homes.set(name, `./${file}.js`);
    const path = `runtime/args/${file}.ts`;
    const head =
      '// Generated from the zod schemas by `npm run generate`. Edit those.\nimport type * as pulumi from "@pulumi/pulumi";\n';
    return [path, formatted(path, `${head}${imports.join("")}\n${body}\n`)];
  });
  if (interfaces.undescribed.length > 0)
    throw new Error(`These fields need a description in .meta(): ${interfaces.undescribed.join(" ")}`);
  return new Map(files);
}
