import * as pulumi from "@pulumi/pulumi";
import { AwsRole, ExternalSecret, Operator, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const engine = new Operator("eso", { install: false });
const [namespace, region] = ["shop", "eu-west-1"];

const role = new AwsRole("shop", {
  engine,
  oidcProviderArn: config.require("oidcProviderArn"),
  namespace,
  serviceAccount: "secrets",
  region,
  secrets: ["shop/db", "shop/api/*"],
});

const store = new SecretStore("aws", { engine, namespace, provider: { aws: { region, auth: role.auth } } });

export const { secretName } = new ExternalSecret("db", { store, dataFrom: [{ extract: "shop/db" }] });
