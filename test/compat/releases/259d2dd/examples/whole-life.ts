import * as pulumi from "@pulumi/pulumi";
import {
  ClusterExternalSecret,
  ClusterSecretStore,
  DirectSync,
  ExternalSecret,
  Operator,
  PushSecret,
} from "pulumi-external-secrets";

const config = new pulumi.Config();
const team = config.require("team");
const version = config.getNumber("version") ?? 1;
const isOperator = config.get("engine") === "operator";
const engine = isOperator ? new Operator("eso", { install: false, namespace: team }) : new DirectSync("cluster");
const remote = { key: `${team}/db`, property: "password" };

const vault = () =>
  new ClusterSecretStore(team, {
    engine,
    provider: {
      vault: { server: config.require("vault"), path: "secret", auth: { token: config.requireSecret("token") } },
    },
  });

if (config.require("part") === "platform") {
  // Made once. Raising `version` rotates it.
  const db = new ExternalSecret("db", { engine, namespace: team, generate: { password: { length: 32 }, version } });
  new PushSecret("db", { store: vault(), secret: db, data: { password: remote } });
} else {
  new ClusterExternalSecret("db", {
    // The operator engine has put the platform's store into the cluster. The direct engine keeps none there.
    store: isOperator ? ClusterSecretStore.existing(team, { engine }) : vault(),
    name: `${team}-db`,
    namespaceSelector: { matchLabels: { team } },
    data: { password: remote },
    restart: [{ kind: "Deployment", name: "api" }],
    // Has the operator read now, and not at its next refresh.
    forceSync: String(version),
  });
}
