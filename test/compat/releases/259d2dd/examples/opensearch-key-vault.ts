import * as pulumi from "@pulumi/pulumi";
import { CsiSecrets, DirectSync, SecretStore, type SecretStoreArgs } from "pulumi-external-secrets";

const config = new pulumi.Config();
const namespace = config.require("namespace");

// For example { azurekv: { vaultUrl, tenantId, auth: { workloadIdentity: { serviceAccountRef } } } }.
const provider = config.requireObject<SecretStoreArgs["provider"]>("provider");
const store = new SecretStore("key-vault", { engine: new DirectSync("cluster"), namespace, provider });

// OpenSearch's operator reads these Secrets before it creates a pod, so the driver alone would never make them.
const opensearch = new CsiSecrets("opensearch", {
  store,
  namespace,
  objects: {
    username: "admin-username",
    password: "admin-password",
    // Key Vault gives a certificate with its key as a secret of the same name, in PKCS#12.
    "transport.pfx": { key: "transport", decodingStrategy: "Base64" },
  },
  secrets: {
    "admin-credentials": { data: { username: "username", password: "password" } },
    "transport-tls": { tls: { pkcs12: "transport.pfx" } },
  },
  secretObjects: { dashboards: { data: { password: "password" } } },
  parameters: { clientID: config.require("clientId") },
});

export const { volume, volumeMount } = opensearch;
export const adminCredentialsSecret = opensearch.secrets.secret("admin-credentials").secretName;
