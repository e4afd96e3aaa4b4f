// No stand-in: the real Vault, behind a proxy, in the shape that the contract asks for.
import { putKv, vault } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import { unique } from "../support/cluster.js";
import { vaultProvider } from "../support/direct.js";
import { newAppRole, policyFor } from "../support/vault.js";

export async function startVault() {
  const [server, folder] = [await startProxy(process.env.VAULT_ADDR), unique("contract")];
  const appRole = await newAppRole(folder, { token_policies: [await policyFor(folder, true)] });
  const denied = new Set<string>();
  const refTo = (name: string) => ({ key: `${denied.has(name) ? "elsewhere" : folder}/${name}`, property: "v" });
  return {
    server,
    provider: vaultProvider({ server: server.url, auth: { appRole } }),
    wrongProvider: vaultProvider({ server: server.url, auth: { appRole: { ...appRole, secretId: "wrong" } } }),
    refTo,
    put: (name: string, v: string | Buffer) => putKv(`${folder}/${name}`, { v }).then(() => refTo(name)),
    deny: (name: string) => denied.add(name),
    expire: () => vault("POST", `sys/leases/revoke-prefix/auth/${appRole.path}`, { sync: true }),
    counts: () => ({
      logins: server.count(/login/),
      reads: server.count(/^GET/),
      writes: server.count(/^POST .*\/data\//),
    }),
    keyOf: (name: string) => `${folder}/${name}`,
    appRole,
    isRead: ({ method }) => method === "GET",
  };
}

/** OpenBao kept the API of Vault's KV engine and logins. */
export async function startOpenBao() {
  const manager = await startVault();
  const { secretId, ...role } = manager.appRole;
  const providerWith = (secretRef: string) => ({
    openBao: { server: manager.server.url, path: "secret", auth: { appRole: { ...role, secretRef } } },
  });
  return { ...manager, provider: providerWith(secretId), wrongProvider: providerWith("wrong") };
}
