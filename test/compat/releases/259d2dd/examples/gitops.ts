import * as pulumi from "@pulumi/pulumi";
import { Operator, SecretSet, SecretStore } from "pulumi-external-secrets";

const config = new pulumi.Config();
const namespace = config.require("namespace");

// `pulumi up` writes files and touches no cluster. Commit the directory.
const engine = new Operator("eso", {
  reloader: true,
  render: { directory: "rendered", tool: config.get<"flux" | "argocd">("tool") ?? "flux" },
});

const store = new SecretStore("vault", {
  engine,
  namespace,
  provider: {
    vault: {
      server: config.require("vault"),
      path: "secret",
      auth: { tokenSecretRef: { name: "vault", key: "token" } },
    },
  },
});

const password = { key: `${namespace}/db`, property: "password" };

new SecretSet("shop", {
  store,
  secrets: {
    db: { data: { password }, labels: { public: "no" }, keepOnDestroy: true },
    pull: { registry: { server: "registry.example.com", username: "shop", password } },
  },
});
