import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { jsonOf, type Tls } from "../net/http.js";
import { codeOf, Fault, quote } from "../schema/errors.js";
import type { ClusterAccess, ExecPlugin } from "./kubeconfig.js";

export interface Identity {
  token?: string;
  tls?: Tls;
  expires?: number;
}

interface ExecCredential {
  status?: { token?: string; clientCertificateData?: string; clientKeyData?: string; expirationTimestamp?: string };
}

const PLUGIN_TIMEOUT_MS = 120_000;

function runPlugin(plugin: ExecPlugin, { server, tls }: ClusterAccess): Promise<Identity> {
  const cluster = { server, "certificate-authority-data": (tls.ca as Buffer | undefined)?.toString("base64") };
  const info = {
    apiVersion: plugin.apiVersion,
    kind: "ExecCredential",
    spec: { interactive: false, ...(plugin.provideClusterInfo && { cluster }) },
  };
  const own = Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value]));
  const options = {
    env: { ...process.env, ...own, KUBERNETES_EXEC_INFO: JSON.stringify(info) },
    timeout: PLUGIN_TIMEOUT_MS,
  };
  return new Promise((resolve, reject) => {
    const child = execFile(plugin.command, plugin.args ?? [], options, (error, stdout) => {
      const status = error ? undefined : jsonOf<ExecCredential>(stdout)?.status;
      if (!status?.token && !status?.clientKeyData) {
        // Its output may hold a credential.
        const outcome = error
          ? `failed (${codeOf(error) ?? `exit ${error.code ?? error.signal}`})`
          : "gave no credential";
        const cause = `the kubeconfig's exec plugin ${quote(plugin.command)} ${outcome}`;
        return reject(
          new Fault({ kind: "denied", cause, fix: "Run `kubectl get --raw /version` to see its own message" }),
        );
      }
      resolve({
        token: status.token,
        tls: status.clientKeyData ? { cert: status.clientCertificateData, key: status.clientKeyData } : undefined,
        expires: status.expirationTimestamp ? Date.parse(status.expirationTimestamp) : undefined,
      });
    });
    child.stdin?.end();
  });
}

/** Who we are right now. Asked again when a credential runs out or is refused. */
export async function identityOf(access: ClusterAccess): Promise<Identity> {
  if (access.exec && !access.token) return runPlugin(access.exec, access);
  if (!access.tokenFile) return { token: access.token };
  const token = await readFile(access.tokenFile, "utf8").catch((error: unknown) => {
    const cause = `the token file ${quote(access.tokenFile ?? "")} cannot be read (${codeOf(error)})`;
    throw new Fault({ kind: "denied", cause, fix: "Correct the kubeconfig's tokenFile" });
  });
  return { token: token.trim() };
}
