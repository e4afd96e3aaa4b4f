import * as pulumi from "@pulumi/pulumi";
import { DirectSync, ExternalSecret, Operator, SecretSet, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const namespace = config.require("namespace");

// The only line that differs. Changing it hands the live Secrets over, and deletes none.
const engine =
  config.get("engine") === "operator" ? new Operator("eso", { install: false }) : new DirectSync("cluster");

const store = new SecretStore("vault", {
  engine,
  namespace,
  provider: {
    vault: { server: config.require("vault"), path: "secret", auth: { token: config.requireSecret("token") } },
  },
});

const key = `${namespace}/db`;

export const { keys, revision } = new ExternalSecret("db", {
  store,
  dataFrom: [{ extract: key }],
  labels: { team: "shop" },
  refreshInterval: "2s",
});

new SecretSet("shop", {
  store,
  secrets: {
    login: { basicAuth: { username: "shop", password: { key, property: "password" } } },
    settings: { onExisting: "merge", data: { password: { key, property: "password" } } },
  },
});
