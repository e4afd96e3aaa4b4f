// A store and its remote keys as the parameters of a provider of the Secrets Store CSI driver.

import type { AwsConfig } from "../backends/aws/schema.js";
import { parseAzureKey } from "../backends/azure/keys.js";
import type { AzureConfig } from "../backends/azure/schema.js";
import type { GcpConfig } from "../backends/gcp/schema.js";
import { dataPath } from "../backends/vault/paths.js";
import type { VaultConfig } from "../backends/vault/schema.js";
import { toYamlText } from "../content/yaml-text.js";
import { encodePath } from "../net/http.js";
import { invalid } from "../schema/errors.js";
import type { RemoteRef } from "../schema/external-secret.js";
import { fieldName } from "../schema/parse.js";
import { defined } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";

type Files = [name: string, ref: RemoteRef][];
type Parameters = Record<string, string | undefined>;

/** A file must hold what the engine would read, so a field that the provider lacks is refused. */
function allowOnly(files: Files, ...fields: (keyof RemoteRef)[]): void {
  for (const [name, ref] of files) {
    const lacking = Object.keys(defined(ref)).find(
      (field) => field !== "key" && !fields.includes(field as keyof RemoteRef),
    );
    const field =
      lacking ??
      (/[^\w-]/.test(ref.property ?? "")
        ? "property"
        : /URL|Auto/.test(ref.decodingStrategy ?? "")
          ? "decodingStrategy"
          : undefined);
    if (field)
      throw invalid(
        "the driver's provider cannot honour it",
        "Remove it, or use an ExternalSecret",
        fieldName(["objects", name, field]),
      );
  }
}

const encodingOf = ({ decodingStrategy }: RemoteRef): string | undefined =>
  decodingStrategy === "Base64" ? "base64" : undefined;

function azure(
  { vaultUrl, tenantId, environmentType = "PublicCloud", authType, identityId }: AzureConfig,
  files: Files,
): Parameters {
  allowOnly(files, "version", "decodingStrategy");
  const array = files.map(([objectAlias, ref]) => {
    const { type, name } = parseAzureKey(ref.key);
    return toYamlText(
      defined({
        objectName: name,
        objectType: type,
        objectAlias,
        objectVersion: ref.version,
        objectEncoding: encodingOf(ref),
        // Otherwise the provider turns a certificate's archive into PEM, and then fails to decode that.
        objectFormat: encodingOf(ref) && type === "secret" ? "pfx" : undefined,
      }),
    );
  });
  return {
    keyvaultName: new URL(vaultUrl).hostname.split(".")[0],
    tenantID: tenantId,
    cloudName: environmentType === "AzureStackCloud" ? environmentType : `Azure${environmentType}`,
    ...(authType === "ManagedIdentity" && { useVMManagedIdentity: "true", userAssignedIdentityID: identityId }),
    objects: toYamlText({ array }),
  };
}

function aws({ region, service, prefix = "" }: AwsConfig, files: Files): Parameters {
  allowOnly(files, "version", "property");
  const objects = files.map(([name, { key, version, property }]) => {
    const isLabel = service === "SecretsManager" ? !version?.startsWith("uuid/") : !/^\d+$/.test(version ?? "");
    return defined({
      objectName: prefix + key,
      objectType: service === "SecretsManager" ? "secretsmanager" : "ssmparameter",
      // The provider mounts the whole value too, and that file needs a name of its own.
      objectAlias: property ? `${name}.whole` : name,
      [isLabel ? "objectVersionLabel" : "objectVersion"]: version?.replace(/^uuid\//, ""),
      jmesPath: property ? [{ path: JSON.stringify(property), objectAlias: name }] : undefined,
    });
  });
  return { region, objects: toYamlText(objects) };
}

function gcp({ projectID, location }: GcpConfig, files: Files): Parameters {
  allowOnly(files, "version", "property");
  if (!projectID) throw invalid("its projectID is not set", "Set it", "store");
  const parent = `projects/${projectID}${location ? `/locations/${location}` : ""}`;
  const secrets = files.map(([path, { key, version, property }]) =>
    defined({
      resourceName: `${parent}/secrets/${key}/versions/${version || "latest"}`,
      path,
      extractJSONKey: property,
    }),
  );
  return { secrets: toYamlText(secrets) };
}

function vault(config: VaultConfig, files: Files): Parameters {
  allowOnly(files, "version", "property", "decodingStrategy");
  const { kubernetes, jwt } = config.auth ?? {};
  const objects = files.map(([objectName, ref]) => {
    if (!ref.property)
      throw invalid("the driver would mount Vault's whole answer", "Set property", fieldName(["objects", objectName]));
    const query = ref.version ? `?version=${encodeURIComponent(ref.version)}` : "";
    return defined({
      objectName,
      secretPath: encodePath(dataPath(config, ref.key)) + query,
      secretKey: ref.property,
      encoding: encodingOf(ref),
    });
  });
  return {
    vaultAddress: config.server,
    vaultNamespace: config.namespace,
    roleName: (kubernetes ?? jwt)?.role,
    vaultAuthMountPath: kubernetes?.mountPath ?? jwt?.path,
    objects: toYamlText(objects),
  };
}

const PROVIDERS = new Map<
  string,
  [provider: string, make: (config: never, files: Files) => Parameters, required: string[]]
>([
  ["azurekv", ["azure", azure, ["tenantID"]]],
  ["aws", ["aws", aws, []]],
  ["gcpsm", ["gcp", gcp, []]],
  ["vault", ["vault", vault, ["roleName"]]],
]);

/** The settings of each store that its provider cannot be given, and what to do for the driver. */
const UNCARRIED: Record<string, [fields: string[], parameter: string | undefined, advice: string][]> = {
  aws: [[["role", "additionalRoles"], undefined, "Give the pod's own role the right to read"]],
  azurekv: [[["customCloudConfig"], "cloudEnvFileName", "Mount the cloud's file into the provider"]],
  gcpsm: [[["endpoints"], undefined, "Set the address on the provider itself"]],
  vault: [
    [["caBundle", "caProvider"], "vaultCACertPath", "Mount the authority into the provider"],
    [["tls"], "vaultTLSClientCertPath", "Mount the certificate into the provider"],
    [["headers"], undefined, "Put an agent that adds them before Vault"],
  ],
};

/** Where the driver will not read what the engine does. */
export function csiWarningsOf({ provider }: DeclaredStore, files: Files, parameters: Parameters = {}): string[] {
  const removed = (UNCARRIED[provider.name] ?? []).flatMap(([fields, parameter, advice]) => {
    const field = fields.find((one) => (provider.config as Record<string, unknown>)[one] !== undefined);
    if (!field || (parameter && parameters[parameter])) return [];
    return [
      `the driver is not given the store's ${field}. ${advice}${parameter ? `, and set parameters.${parameter}` : ""}.`,
    ];
  });
  const inPem = provider.name === "azurekv" ? files.filter(([, { key }]) => parseAzureKey(key).type !== "secret") : [];
  const reshaped = inPem.map(
    ([name]) =>
      `the driver mounts ${fieldName(["objects", name])} as PEM, while the engine reads a certificate as DER and a key as JWK.`,
  );
  return [...removed, ...reshaped];
}

export function csiProviderOf(
  { provider: { name, config } }: DeclaredStore,
  files: Files,
  extra: Parameters = {},
): { provider: string; parameters: Parameters } {
  const [provider, make, required = []] = PROVIDERS.get(name) ?? [];
  if (!provider || !make)
    throw invalid(
      `the CSI driver has no provider for "${name}"`,
      `Use one of: ${[...PROVIDERS.keys()].join(", ")}`,
      "store",
    );
  const parameters = defined({ ...make(config as never, files), ...extra });
  const absent = required.find((parameter) => !parameters[parameter]);
  if (absent) throw invalid("the driver needs it, and the store does not say", "Set it", `parameters.${absent}`);
  return { provider, parameters };
}
