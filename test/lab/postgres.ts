// A real PostgreSQL on loopback, which asks every client for its password.

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts, mustRun, run, startServer } from "./processes.js";
import { installPostgres } from "./tools.js";

export async function startPostgres() {
  const [bin, folder, [port]] = [
    installPostgres(),
    mkdtempSync(join(process.env.LAB_DIR, "postgres-")),
    await freePorts(1),
  ];
  // PostgreSQL refuses to run as root. In a user namespace, root has another id.
  const command = (name: string, ...args: string[]) => [
    ...(process.getuid?.() === 0 ? ["unshare", "--user", "--map-user=1000", "--map-group=1000"] : []),
    join(bin, name),
    ...args,
  ];
  const [data, passwordFile] = [join(folder, "data"), join(folder, "password")];
  writeFileSync(passwordFile, "lab");
  const [init, ...settings] = command(
    "initdb",
    "-N",
    "-U",
    "admin",
    "-A",
    "scram-sha-256",
    `--pwfile=${passwordFile}`,
    data,
  );
  await mustRun(init, settings);
  const [program, ...args] = command("postgres", "-D", data, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F");
  const server = startServer(folder, process.env, program, args);
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    PGHOST: "127.0.0.1",
    PGPORT: String(port),
    PGDATABASE: "postgres",
    PGUSER: "admin",
    PGPASSWORD: "lab",
  };
  /** Undefined where the login is refused. */
  const query = async (sql: string, PGUSER = "admin", PGPASSWORD = "lab") => {
    const { code, stdout } = await run(join(bin, "psql"), ["-Atc", sql], { env: { ...env, PGUSER, PGPASSWORD } });
    return code === 0 ? stdout.trim() : undefined;
  };
  await server.until(() => query("select 1"));
  return { env, port, query, stop: server.stop };
}
