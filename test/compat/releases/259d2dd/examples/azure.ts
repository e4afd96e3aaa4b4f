import * as pulumi from "@pulumi/pulumi";
import { AzureIdentity, ExternalSecret, Operator, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const engine = new Operator("eso", { install: false });
const namespace = "shop";

const identity = new AzureIdentity("shop", {
  engine,
  resourceGroupName: "shop",
  oidcIssuerUrl: config.require("oidcIssuerUrl"),
  namespace,
  serviceAccount: "secrets",
  vaultId: config.require("vaultId"),
  secrets: ["db-password", "cert/web"],
});

const store = new SecretStore("azure", {
  engine,
  namespace,
  provider: { azurekv: { vaultUrl: "https://shop.vault.azure.net", auth: identity.auth } },
});

export const { secretName } = new ExternalSecret("db", { store, data: { password: "db-password" } });
