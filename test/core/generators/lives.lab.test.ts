import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readClaims } from "../../../core/sync/claims/claims.js";
import { vault } from "../../lab/clients.js";
import { startServer } from "../../lab/proxy.js";
import { KEYS, startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { json } from "../../stand-ins/stand-in.js";
import { HOOK_SECRET, startTokens } from "../../stand-ins/tokens.js";
import { getSecret, newNamespace, putSecret, textOf, unique } from "../../support/cluster.js";
import { fakeProvider, QUICK, storeOf, sync, vaultProvider } from "../../support/direct.js";
import { newAppRole } from "../../support/vault.js";

async function fresh() {
  const namespace = await newNamespace();
  const store = storeOf(fakeProvider({}), { namespace, ...QUICK });
  const made = (generate: object, more = {}) => sync(store, { generate, ...more }).then(() => textOf(namespace, "app"));
  /** In minutes from now, as the claim has it. */
  const life = async () => {
    const [{ expires }] = readClaims(await getSecret(namespace, "app")).claims[0].made.entries;
    return expires && Math.round((expires - Date.now()) / 60_000);
  };
  return { namespace, made, life };
}

const asking = (path: string, more = {}, login = {}) => ({
  vaultDynamicSecret: { provider: vaultProvider(login).vault, path, ...more },
});
const writing = (path: string, parameters = {}, resultType = "Data", login = {}) =>
  asking(path, { method: "POST", parameters, resultType }, login);

async function mounted(type: string) {
  const path = unique(type);
  await vault("POST", `sys/mounts/${path}`, { type });
  return path;
}

describe("the real Vault's", () => {
  const ISSUES: Record<string, () => Promise<object>> = {
    certificate: async () => {
      const path = await mounted("pki");
      await vault("POST", `${path}/root/generate/internal`, { common_name: "root", key_type: "ec", ttl: "24h" });
      await vault("POST", `${path}/roles/any`, { allow_any_name: true, key_type: "ec" });
      return writing(`${path}/issue/any`, { common_name: "app", ttl: "20m" });
    },
    "SSH certificate": async () => {
      const path = await mounted("ssh");
      await vault("POST", `${path}/config/ca`, { key_type: "ed25519" });
      await vault("POST", `${path}/roles/any`, { key_type: "ca", allow_user_certificates: true, allowed_users: "*" });
      return writing(`${path}/issue/any`, { key_type: "ed25519", valid_principals: "app", ttl: "20m" });
    },
    "secret id": async () =>
      writing(`auth/${(await newAppRole("none", { secret_id_ttl: "20m" })).path}/role/app/secret-id`),
    token: async () => writing("auth/token/create", { ttl: "20m" }, "Auth"),
    "login's token": async () => {
      const { path, roleId, secretId } = await newAppRole("none", { token_ttl: "20m" });
      return writing(`auth/${path}/login`, { role_id: roleId, secret_id: secretId }, "Auth");
    },
    "token of a day, from a given token that has less left,": async () => {
      const policy = unique("issuer");
      await vault("PUT", `sys/policies/acl/${policy}`, {
        policy: 'path "auth/token/create" { capabilities = ["update"] }',
      });
      const { auth } = await vault("POST", "auth/token/create", { ttl: "20m", policies: [policy] });
      return writing("auth/token/create", { ttl: "24h" }, "Auth", { auth: { token: auth.client_token } });
    },
  };

  it.each(Object.keys(ISSUES))("%s is recorded with its life", async (name) => {
    const { made, life } = await fresh();
    await made(await ISSUES[name]());
    expect(await life()).toBe(20);
  });

  it("KV 1, whose lease is only a hint, is asked again at the refresh interval", async () => {
    const [{ made }, path] = [await fresh(), await mounted("kv")];
    const read = async (v: string) => {
      await vault("POST", `${path}/db`, { v });
      return (await made(asking(`${path}/db`), { refreshInterval: "2s" })).v;
    };
    expect([await read("first"), await read("second"), await sleep(2100).then(() => read("third"))]).toEqual([
      "first",
      "first",
      "third",
    ]);
  });
});

it("a static role's password is asked for again when Vault has rotated it", async () => {
  const data = { password: "first", ttl: 2, last_vault_rotation: new Date().toISOString() };
  const server = await startServer(({ path }) =>
    json(200, path.endsWith("lookup-self") ? { data: { ttl: 0 } } : { lease_duration: 0, data }),
  );
  onTestFinished(() => void server.close());
  const [{ made }, generate] = [await fresh(), asking("db/static-creds/app", {}, { server: server.url })];
  await made(generate);
  data.password = "second";
  await sleep(2100);
  expect((await made(generate)).password).toBe("second");
});

it("a webhook's token is renewed at its refresh interval", async () => {
  const [{ webhook, issued, server }, { namespace, made }] = [await startTokens(), await fresh()];
  onTestFinished(() => void server.close());
  await putSecret(namespace, ...HOOK_SECRET);
  const key = async () => (await made({ webhook }, { refreshInterval: "2s" })).key;
  expect([await key(), await key(), await sleep(2100).then(key)]).toEqual([issued[0], issued[0], issued[1]]);
});

it("ECR's throttling, which is a 400, is tried again", async () => {
  const [{ server }, { made }] = [await startAws("SecretsManager"), await fresh()];
  onTestFinished(() => void server.close());
  server.spoil = () => (server.requests.length === 1 ? json(400, { __type: "ThrottlingException" }) : undefined);
  expect(await made({ ecrAuthorizationToken: { region: "eu-west-1", auth: { keys: KEYS } } })).toMatchObject({
    username: "AWS",
  });
});

it("ACR sends an identity as a client id or as a resource id", async () => {
  const [tokens, azure] = [await startTokens(), await startAzure()];
  for (const [name, value] of Object.entries(azure.identityEnvironment)) vi.stubEnv(name, value);
  onTestFinished(() => void [vi.unstubAllEnvs(), tokens.server.close(), azure.server.close()]);
  for (const [parameter, identityId] of [
    ["client_id", "11111111-2222-3333-4444-555555555555"],
    ["mi_res_id", "/subscriptions/s/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/i"],
  ]) {
    await (await fresh()).made({
      acrAccessToken: { ...tokens.acrAccessToken, auth: { managedIdentity: { identityId } } },
    });
    expect(azure.identities.at(-1).get(parameter)).toBe(identityId);
  }
});
