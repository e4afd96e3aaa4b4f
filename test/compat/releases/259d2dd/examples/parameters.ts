import * as pulumi from "@pulumi/pulumi";
import { DirectSync, Operator, Parameters, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const namespace = config.require("namespace");
const engine =
  config.get("engine") === "operator"
    ? new Operator("eso", { install: false, clusterUrl: config.get("clusterUrl") })
    : new DirectSync("cluster");

const store = new SecretStore("vault", {
  engine,
  namespace,
  provider: {
    vault: { server: config.require("vault"), path: "secret", auth: { token: config.requireSecret("token") } },
  },
});

export const { revision } = new Parameters("broker", {
  engine,
  namespace,
  from: [
    { configMap: "defaults", key: "plan.json" },
    { secret: "overrides", optional: true },
  ],
  document: {
    members: 3,
    admin: { name: "admin", password: Parameters.remote(store, { key: `${namespace}/db`, property: "password" }) },
    peers: [Parameters.secretKey("peer", "address"), Parameters.secretKey("peer", "spare", { optional: true })],
    limits: Parameters.secretKey("peer", "limits", { as: "json" }),
    note: Parameters.configMapKey("defaults", "note"),
    hint: Parameters.remote(store, { key: `${namespace}/db`, property: "hint" }, { optional: true }),
  },
});
