// Finds the cluster as hashicorp/kubernetes does: a kubeconfig, over which single arguments win.

import { delimiter } from "node:path";
import { type ClusterAccess, loadAccess } from "../../core/kube/kubeconfig.js";
import { Fault } from "../../core/schema/errors.js";
import { defined, isPlainObject } from "../../core/schema/shapes.js";
import { Dynamic } from "./schema/dynamic.js";
import { KUBE_VARIABLES, type ProviderSettings } from "./schema/settings.js";

type Given = NonNullable<ProviderSettings["kubernetes"]>;

const NAMING = ["host", "config_path", "config_paths", "config_context", "config_context_cluster"];

/** An argument that came out null must not leave the shell's cluster as the one to write to. */
export function checkNamesCluster(given: unknown, env = process.env): void {
  const written = Object.entries((given instanceof Dynamic && isPlainObject(given.value) && given.value) || {});
  const isBlank = (value: unknown): boolean =>
    value === null || value === "" || (Array.isArray(value) && value.length === 0);
  const isNamed =
    written.some(([name, value]) => NAMING.includes(name) && !isBlank(value)) ||
    env.KUBE_HOST ||
    env.KUBE_CONFIG_PATH ||
    env.KUBE_CONFIG_PATHS;
  if (!isNamed && written.some(([, value]) => isBlank(value)))
    throw new Fault({
      kind: "missing",
      field: "kubernetes",
      cause: "it has arguments that are null or empty, and none that names a cluster",
      fix: "Give host or configPath, or leave kubernetes out to use the shell's cluster",
    });
}

export function accessFor(given: Given = {}, env = process.env): ClusterAccess {
  const fromEnvironment = Object.entries(KUBE_VARIABLES).flatMap(([field, [variable]]) =>
    env[variable] ? [[field, env[variable]]] : [],
  );
  const declared: Given = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== undefined && value !== ""),
  );
  const all: Given = { ...Object.fromEntries(fromEnvironment), ...declared };
  // A cluster that does not exist yet may give an empty host, which must not lead to the ambient one.
  if (given.host === "" && !declared.configPath && !declared.configPaths)
    throw new Fault({
      kind: "missing",
      field: "kubernetes",
      cause: "its host is empty",
      fix: "Give one, or leave it out",
    });
  const paths = given.configPaths?.length
    ? given.configPaths
    : all.configPath
      ? [all.configPath]
      : env.KUBE_CONFIG_PATHS?.split(delimiter).filter(Boolean);
  const source = {
    paths,
    context: all.configContext,
    cluster: all.configContextCluster,
    user: all.configContextAuthInfo,
  };
  const host = all.host?.replace(/^(?!\w+:\/\/)/, "https://").replace(/\/$/, "");
  const loaded = host && !paths ? undefined : loadAccess(source);
  // The login of a kubeconfig that only the environment names is for that kubeconfig's own server.
  const isMeant = loaded && (!declared.host || declared.configPath || declared.configPaths || loaded.server === host);
  const base: ClusterAccess = isMeant ? loaded : { server: "", tls: {} };
  // As in client-go, no credential goes over plain HTTP.
  if (host?.startsWith("http://")) return { server: host, tls: {}, proxyUrl: all.proxyUrl ?? base.proxyUrl };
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
    server: host ?? base.server,
    proxyUrl: all.proxyUrl ?? base.proxyUrl,
    tls: { ...base.tls, ...tls },
    headers: { ...base.headers, ...basic },
  };
}
