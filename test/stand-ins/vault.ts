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
    isRead: ({ method }) => method === "GET",
  };
}
