// Each manager's usual slips. All run under the deletion policy "Delete", where a missing key would pass in silence.
import { expect, it } from "vitest";
import { connectionFault } from "../../../core/net/gate.js";
import { putKv, vault } from "../../lab/clients.js";
import { startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { startGcp } from "../../stand-ins/gcp.js";
import { startIbm } from "../../stand-ins/ibm.js";
import { DISABLED } from "../../stand-ins/stand-in.js";
import { unique } from "../../support/cluster.js";
import { evaluate, QUICK, storeOf, vaultProvider } from "../../support/direct.js";
import { newAppRole } from "../../support/vault.js";

/** The error's text, or undefined where the key counts as missing. */
async function outcomeOf(provider: object, ref: string | object, deletionPolicy = "Delete") {
  const [result] = await evaluate(storeOf(provider, QUICK), [{ data: { v: ref }, deletionPolicy }]);
  return result && String(result);
}

it("Vault: the wrong KV version, a path beyond the mount, and a version that is destroyed or absent", async () => {
  const [one, team] = [unique("kv"), unique("team")];
  await vault("POST", `sys/mounts/${one}`, { type: "kv", options: { version: "1" } });
  await vault("POST", `${one}/db`, { password: "p" });
  for (const password of ["old", "new"]) await putKv(`${team}/db`, { password });
  await vault("POST", `secret/destroy/${team}/db`, { versions: [1] });
  const read = (config: object, ref: string | object) => outcomeOf(vaultProvider(config), ref);

  expect(await read({ path: one }, "db")).toContain(
    `the mount "${one}" is KV version 1, and the store says v2. Set the store's version to "v1"`,
  );
  expect(await read({ path: undefined }, `${one}/db`)).toContain("is KV version 1");
  // A narrow policy has Vault deny these paths, where a wide one has it find nothing.
  for (const auth of [{ token: process.env.VAULT_TOKEN }, { appRole: await newAppRole(team) }]) {
    expect(await read({ auth, version: "v1" }, `${team}/db`)).toContain(
      'the mount "secret" is KV version 2, and the store says v1',
    );
    for (const path of [`secret/data/${team}`, `secret/${team}`])
      expect(await read({ auth, path }, "db")).toContain('must be the mount alone. Set path to "secret"');
    expect(await read({ auth }, `${team}/absent`)).toBeUndefined();
  }
  expect(await read({}, { key: `${team}/db`, version: "1" })).toContain(
    `version 1 of "secret/data/${team}/db" is destroyed`,
  );
  expect(await read({}, { key: `${team}/db`, version: "9" })).toContain('but no version "9" of it');
  expect(await read({ path: `${one}/folder`, version: "v1" }, "absent")).toBeUndefined();
});

it.each(["SecretsManager", "ParameterStore"] as const)(
  "AWS %s: the wrong region, and a version that is absent",
  async (service) => {
    const aws = await startAws(service);
    expect(await outcomeOf(aws.provider, "db")).toContain(
      'has no secret at all, so no key "db". Check the store\'s region (eu-west-1)',
    );
    const find = { dataFrom: [{ find: { name: { regexp: "." } } }], deletionPolicy: "Delete" };
    expect(String(await evaluate(storeOf(aws.provider, QUICK), [find]))).toContain("has no secret at all");
    await aws.put("db", "p");
    expect(await outcomeOf(aws.provider, "arn:aws:ssm:us-east-1:123456789012:db")).toContain(
      "the key is in region us-east-1, and the store reads eu-west-1",
    );
    expect(await outcomeOf(aws.provider, { key: "db", version: "7" })).toContain('but no version "7" of it');
    expect(await outcomeOf(aws.provider, "absent")).toBeUndefined();
    expect(await outcomeOf(aws.provider, "absent", "Retain")).toContain(
      "correct the key or the store's region (eu-west-1)",
    );
    aws.server.close();
  },
);

it("AWS: a secret that is scheduled for deletion is missing", async () => {
  const aws = await startAws("SecretsManager");
  await aws.put("db", "p");
  await aws.call("DeleteSecret", { SecretId: "db" });
  expect(await outcomeOf(aws.provider, "db")).toBeUndefined();
  aws.server.close();
});

it("Azure: the wrong vault, and a version that is disabled or absent", async () => {
  const azure = await startAzure();
  expect(await outcomeOf(azure.provider, "db")).toContain(
    `has no secret at all, so no key "db". Check the store's vaultUrl`,
  );
  azure.put("db", "p");
  azure.put("off", DISABLED);
  expect(await outcomeOf(azure.provider, "off")).toContain('"off" is disabled in that version');
  expect(await outcomeOf(azure.provider, { key: "db", version: "7" })).toContain('but no version "7" of it');
  expect(await outcomeOf(azure.provider, "absent")).toBeUndefined();
  azure.server.close();
});

it("GCP: the wrong project or location, a version that is disabled or absent, and broken JSON", async () => {
  const gcp = await startGcp();
  for (const [name, value] of Object.entries({ db: "p", off: DISABLED, cut: '{"a": "1", "b' })) gcp.put(name, value);
  for (const slip of [{ projectID: "other" }, { location: "europe-west1" }])
    expect(await outcomeOf({ gcpsm: { ...gcp.provider.gcpsm, ...slip } }, "db")).toContain(
      'has no secret at all, so no key "db". Check the store\'s projectID',
    );
  expect(await outcomeOf(gcp.provider, "off")).toContain('version "latest" of "off" is disabled or destroyed');
  expect(await outcomeOf(gcp.provider, { key: "db", version: "7" })).toContain('but no version "7" of it');
  expect(await outcomeOf(gcp.provider, { key: "cut", property: "a" })).toContain('"cut" is not JSON');
  expect(await outcomeOf(gcp.provider, "absent")).toBeUndefined();
  gcp.server.close();
});

it("IBM: the wrong secret group, and a secret that has expired", async () => {
  const ibm = await startIbm();
  ibm.add("old", "arbitrary", { state_description: "destroyed" }, "shop");
  for (const type of ["arbitrary", "iam_credentials"])
    expect(await outcomeOf(ibm.provider, `shpo/${type}/db`)).toContain('has no secret group "shpo"');
  expect(await outcomeOf(ibm.provider, "shop/arbitrary/old")).toContain('"shop/arbitrary/old" is destroyed');
  expect(await outcomeOf(ibm.provider, "shop/arbitrary/absent")).toContain("has no key");
  ibm.server.close();
});

it("a host that does not exist points at the region, vault or instance", () => {
  expect(connectionFault("Key Vault", { code: "ENOTFOUND" }).message).toContain("the region, vault or instance");
});
