import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { isatty } from "node:tty";
import type { Tls } from "../net/agent.js";
import { jsonOf } from "../net/http.js";
import { codeOf, Fault, quote } from "../schema/errors.js";
import type { ClusterAccess, ExecPlugin } from "./kubeconfig.js";

export interface ClusterLogin {
  token?: string;
  tls?: Tls;
  expires?: number;
}

interface ExecCredential {
  status?: { token?: string; clientCertificateData?: string; clientKeyData?: string; expirationTimestamp?: string };
}

const PLUGIN_TIMEOUT_MS = 120_000;
const MOST_QUOTED = 1000;

function clusterInfo({ server, tls, proxyUrl, execConfig }: ClusterAccess): object {
  return {
    server,
    "certificate-authority-data": (tls.ca as Buffer | undefined)?.toString("base64"),
    "tls-server-name": tls.servername,
    "insecure-skip-tls-verify": tls.rejectUnauthorized === false || undefined,
    "proxy-url": proxyUrl,
    config: execConfig,
  };
}

/** As with kubectl, the plugin's stderr is the user's: it may ask them to log in. Its stdout holds the credential. */
async function runPlugin(plugin: ExecPlugin, access: ClusterAccess): Promise<ClusterLogin> {
  const interactive = isatty(0) && plugin.interactiveMode !== "Never";
  const spec = { interactive, cluster: plugin.provideClusterInfo ? clusterInfo(access) : undefined };
  const own = Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value]));
  const info = JSON.stringify({ apiVersion: plugin.apiVersion, kind: "ExecCredential", spec });
  const child = spawn(plugin.command, plugin.args ?? [], {
    env: { ...process.env, ...own, KUBERNETES_EXEC_INFO: info },
    signal: AbortSignal.timeout(PLUGIN_TIMEOUT_MS),
    stdio: [interactive ? "inherit" : "ignore", "pipe", "pipe"],
  });
  // Terraform shows nobody a provider's stderr, so an error repeats its end.
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (part: string) => {
    process.stderr.write(part);
    said = (said + part).slice(-MOST_QUOTED);
  });
  const refused = (outcome: string): Fault =>
    new Fault({
      kind: "denied",
      cause: `the kubeconfig's exec plugin ${quote(plugin.command)} ${outcome}${said.trim() && `, and said: ${said.trim().replace(/[\s\p{C}]+/gu, " ")}`}`,
      fix: "Check the login with `kubectl get --raw /version`",
    });
  const [output, [code, signal]] = await Promise.all([text(child.stdout), once(child, "close")]).catch(
    (error: unknown) => {
      throw refused(`failed (${codeOf(error)})`);
    },
  );
  if (code !== 0) throw refused(`failed (exit ${code ?? signal})`);
  const status = jsonOf<ExecCredential>(output)?.status;
  if (!status?.token && !status?.clientKeyData) throw refused("gave no credential");
  return {
    token: status.token,
    tls: status.clientKeyData ? { cert: status.clientCertificateData, key: status.clientKeyData } : undefined,
    expires: status.expirationTimestamp ? Date.parse(status.expirationTimestamp) : undefined,
  };
}

/** Who we are right now. Asked again when a credential runs out or is refused. */
export async function loginOf(access: ClusterAccess): Promise<ClusterLogin> {
  if (access.exec && !access.token) return runPlugin(access.exec, access);
  if (!access.tokenFile) return { token: access.token };
  const token = await readFile(access.tokenFile, "utf8").catch((error: unknown) => {
    const cause = `the token file ${quote(access.tokenFile ?? "")} cannot be read (${codeOf(error)})`;
    throw new Fault({ kind: "denied", cause, fix: "Correct the kubeconfig's tokenFile" });
  });
  return { token: token.trim() };
}
