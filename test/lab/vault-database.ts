// Vault's database engine on a real PostgreSQL.
import { unique } from "../support/cluster.js";
import { vault } from "./clients.js";
import { startPostgres } from "./postgres.js";

export async function startVaultDatabase() {
  const [postgres, path] = [await startPostgres(), unique("database")];
  await vault("POST", `sys/mounts/${path}`, { type: "database" });
  await vault("POST", `${path}/config/db`, {
    plugin_name: "postgresql-database-plugin",
    connection_url: `postgresql://{{username}}:{{password}}@127.0.0.1:${postgres.port}/postgres?sslmode=disable`,
    username: "admin",
    password: "lab",
    allowed_roles: "*",
  });
  // With the default policy, which may renew a lease and not revoke it.
  await vault("PUT", `sys/policies/acl/${path}`, { policy: `path "${path}/*" { capabilities = ["read"] }` });
  const token = (await vault("POST", "auth/token/create-orphan", { policies: [path], ttl: "24h" })).auth.client_token;
  return {
    token,
    stop: postgres.stop,
    /** Gives the path to ask. */
    async dynamicRole(default_ttl = "1h", max_ttl = "24h") {
      const name = unique("role");
      const creation_statements = `CREATE ROLE "{{name}}" WITH LOGIN PASSWORD '{{password}}' VALID UNTIL '{{expiration}}';`;
      await vault("POST", `${path}/roles/${name}`, { db_name: "db", creation_statements, default_ttl, max_ttl });
      return `${path}/creds/${name}`;
    },
    async staticRole(rotation: object) {
      const username = unique("user");
      await postgres.query(`CREATE ROLE "${username}" WITH LOGIN`);
      await vault("POST", `${path}/static-roles/${username}`, { db_name: "db", username, ...rotation });
      return `${path}/static-creds/${username}`;
    },
    logsIn: async ({ username, password }: Record<string, string>) =>
      (await postgres.query("select 1", username, password)) === "1",
    /** The seconds that each lease of the role has left, the shortest first. */
    async leases(role: string) {
      const keys = (await vault("GET", `sys/leases/lookup/${role}?list=true`))?.data.keys ?? [];
      const all = await Promise.all(
        keys.map((key) => vault("PUT", "sys/leases/lookup", { lease_id: `${role}/${key}` })),
      );
      return all.map(({ data }) => data.ttl).sort((a, b) => a - b);
    },
  };
}

export type VaultDatabase = Awaited<ReturnType<typeof startVaultDatabase>>;
