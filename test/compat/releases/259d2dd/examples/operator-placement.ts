import * as pulumi from "@pulumi/pulumi";
import { ClusterSecretStore, ExternalSecret, Operator } from "pulumi-external-secrets";

const config = new pulumi.Config();

const engine = new Operator("eso", {
  // Every pod of ESO and of Reloader runs on the edge pool, which others are kept from by a taint.
  placement: {
    nodeSelector: { pool: "edge" },
    tolerations: [{ key: "dedicated", operator: "Equal", value: "edge", effect: "NoExecute" }],
  },
  // Unset, both charts come from their projects' repositories.
  chart: { source: config.get("chart") },
  reloader: { chart: { source: config.get("reloaderChart") } },
  values: config.getObject<Record<string, unknown>>("values"),
});

const store = new ClusterSecretStore("vault", {
  engine,
  provider: {
    vault: { server: config.require("vault"), path: "secret", auth: { token: config.requireSecret("token") } },
  },
});

export const { secretName } = new ExternalSecret("db", {
  store,
  namespace: "default",
  dataFrom: [{ extract: "apps/db" }],
  reload: true,
});
