import { DirectSync, ExternalSecret, SecretStore } from "pulumi-external-secrets";

const engine = new DirectSync("cluster");

const store = new SecretStore("vault", {
  engine,
  namespace: "default",
  provider: {
    vault: { server: process.env.VAULT_ADDR ?? "", path: "secret", auth: { token: process.env.VAULT_TOKEN } },
  },
});

const db = new ExternalSecret("db", { store, dataFrom: [{ extract: "apps/db" }] });

export const { secretName, keys, revision } = db;
