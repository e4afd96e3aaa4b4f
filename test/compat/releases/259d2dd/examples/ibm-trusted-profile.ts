import * as pulumi from "@pulumi/pulumi";
import { DirectSync, ExternalSecret, IbmTrustedProfile, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const namespace = config.require("namespace");
const iamEndpoint = config.get("iamEndpoint");

// The profile is managed with $IBMCLOUD_API_KEY. The store itself needs no key.
const profile = new IbmTrustedProfile("shop", {
  clusterCrn: config.require("clusterCrn"),
  namespace,
  serviceAccount: config.require("serviceAccount"),
  instanceId: config.require("instanceId"),
  secretGroups: config.require("secretGroups").split(" "),
  iamEndpoint,
});

const store = new SecretStore("ibm", {
  engine: new DirectSync("cluster"),
  namespace,
  provider: { ibm: { serviceUrl: config.require("serviceUrl"), iamEndpoint, auth: profile.auth } },
});

new ExternalSecret("db", { store, ibm: { opaque: { key: "shop/username_password/db" } } });
