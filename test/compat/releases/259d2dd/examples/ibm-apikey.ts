import * as pulumi from "@pulumi/pulumi";
import { ClusterSecretStore, DirectSync, SecretSet } from "pulumi-external-secrets";

const config = new pulumi.Config();

const store = new ClusterSecretStore("ibm", {
  engine: new DirectSync("cluster"),
  // Or, in place of the two addresses: region: "us-south", instanceId: "…", endpoint: "private".
  provider: {
    ibm: {
      serviceUrl: config.require("serviceUrl"),
      iamEndpoint: config.get("iamEndpoint"),
      auth: { apiKey: config.requireSecret("apiKey") },
    },
  },
});

new SecretSet("shop", {
  store,
  namespace: config.require("namespace"),
  secrets: {
    db: { ibm: { opaque: { key: "shop/username_password/db" } } },
    pull: { ibm: { registry: { key: "shop/iam_credentials/registry", server: "de.icr.io" } } },
  },
});
