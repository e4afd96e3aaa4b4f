import { it } from "vitest";
import { putSecret, textOf } from "../support/cluster.js";
import { uidOf } from "../support/life.js";
import { start } from "./configs.js";
import { testHabits } from "./habits.js";

testHabits("terraform");

// OpenTofu has no identities.
it.concurrent("imports by identity", async ({ expect }) => {
  const { ns, workspace, use, db } = await start("terraform");
  await putSecret(ns, "db", { a: "theirs" });
  const uid = await uidOf(ns, "db");
  await use(
    db(),
    `\nimport {\nto = externalsecrets_secret.db\nidentity = { name = "db", namespace = "${ns}" }\n}`,
  ).apply();
  await workspace.mustRest();
  expect([await uidOf(ns, "db"), await textOf(ns, "db")]).toEqual([uid, { user: "app", password: "first" }]);
});
