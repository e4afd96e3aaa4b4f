// Every later release must find nothing to do in this stack of the operator engine.
import { expect, it } from "vitest";
import { putKv, vault } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import {
  esoPath,
  listEso,
  listSecrets,
  namesOf,
  newNamespace,
  putSecret,
  readyOf,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { openSaved } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";

const FIXTURE = "format-1-operator.json";
const LISTS = {
  secrets: secretPath("saved"),
  stores: esoPath("secretstores", "saved"),
  externalSecrets: esoPath("externalsecrets", "saved"),
};
/** A claim holds a digest of its store's spec, so Vault's address must be the recorded one. */
const VAULT_PORT = 18200;

const esoObjects = async () => [
  ...(await listEso("secretstores", "saved")),
  ...(await listEso("externalsecrets", "saved")),
];

it("opens a stack of format 1 with no change", async () => {
  const [proxy, token] = [await startProxy(process.env.VAULT_ADDR, VAULT_PORT), "not-a-real-token"];
  await vault("POST", "auth/token/create", { id: token });
  await newNamespace({}, "saved");
  await putKv("saved/db", { password: "not a real one" });
  const stack = (await Stack.create("saved-operator")).use("saved.operator", { server: proxy.url, token });

  if (process.env.RECORD) await putSecret("saved", "shared", { theirs: "x" });
  await openSaved(stack, FIXTURE, LISTS);
  await expect
    .poll(async () => new Set((await esoObjects()).map(readyOf)), { timeout: 45_000 })
    .toEqual(new Set(["True"]));

  const live = async () => [
    await listSecrets("saved"),
    (await esoObjects()).map(({ metadata }) => metadata.generation),
  ];
  const before = await live();
  await stack.up("--expect-no-changes");
  expect(await live()).toEqual(before);
  await stack.destroy();
  expect([namesOf(await listSecrets("saved")), await esoObjects()]).toEqual([["shared"], []]);
  expect(await textOf("saved", "shared")).toEqual({ theirs: "x" });
  proxy.close();
});
