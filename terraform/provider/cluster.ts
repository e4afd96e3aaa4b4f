// Finds the cluster as hashicorp/kubernetes does: a kubeconfig, over which single arguments win.
import { delimiter } from "node:path";
import { type ClusterAccess, loadAccess } from "../../core/kube/kubeconfig.js";
import { Fault } from "../../core/schema/errors.js";
import { defined } from "../../core/schema/shapes.js";
import { KUBE_VARIABLES, type ProviderSettings } from "./schema/settings.js";

type Given = NonNullable<ProviderSettings["kubernetes"]>;

export function accessFor(given: Given = {}, env = process.env): ClusterAccess {
  const fromEnvironment = Object.entries(KUBE_VARIABLES).flatMap(([field, [variable]]) =>
    env[variable] ? [[field, env[variable]]] : [],
  );
  const all: Given = { ...Object.fromEntries(fromEnvironment), ...defined(given) };
  // A cluster that does not exist yet may give an empty host, which must not lead to the ambient one.
  if (all.host === "" || all.configPath === "")
    throw new Fault({
      kind: "missing",
      field: "kubernetes",
      cause: "its host or configPath is empty",
      fix: "Give one, or leave it out",
    });
  const paths =
    given.configPaths ?? (all.configPath ? [all.configPath] : env.KUBE_CONFIG_PATHS?.split(delimiter).filter(Boolean));
  const source = {
    paths,
    context: all.configContext,
    cluster: all.configContextCluster,
    user: all.configContextAuthInfo,
  };
  const base: ClusterAccess = all.host && !paths ? { server: "", tls: {} } : loadAccess(source);
  const insecure = all.insecure ?? (env.KUBE_INSECURE ? /^(1|true)$/i.test(env.KUBE_INSECURE) : undefined);
  const tls = defined({
    ca: all.clusterCaCertificate,
    cert: all.clientCertificate,
    key: all.clientKey,
    servername: all.tlsServerName,
    rejectUnauthorized: insecure === undefined ? undefined : !insecure,
  });
  const exec = all.exec && {
    ...all.exec,
    env: Object.entries(all.exec.env ?? {}).map(([name, value]) => ({ name, value })),
  };
  const basic = all.username && {
    authorization: `Basic ${Buffer.from(`${all.username}:${all.password ?? ""}`).toString("base64")}`,
  };
  return {
    ...base,
    ...((all.token || exec) && { token: all.token, exec, tokenFile: undefined }),
    server: all.host?.replace(/^(?!\w+:\/\/)/, "https://").replace(/\/$/, "") ?? base.server,
    proxyUrl: all.proxyUrl ?? base.proxyUrl,
    tls: { ...base.tls, ...tls },
    headers: { ...base.headers, ...basic },
  };
}
