import * as pulumi from "@pulumi/pulumi";
import { DirectSync, Operator, Tenant } from "pulumi-external-secrets";

const config = new pulumi.Config();
const engine = config.get("engine") === "direct" ? new DirectSync("cluster") : new Operator("eso", { install: false });

// Vault has one role for each team, bound to the team's service account and allowed to read the team's prefix.
for (const team of config.require("teams").split(" ")) {
  new Tenant(team, {
    engine,
    users: [`${team}@example.com`],
    provider: (serviceAccountRef) => ({
      vault: {
        server: config.require("vault"),
        path: "secret",
        auth: { kubernetes: { mountPath: config.get("mountPath"), role: team, serviceAccountRef } },
      },
    }),
    secrets: { db: { dataFrom: [{ extract: `${team}/db` }] } },
  });
}
