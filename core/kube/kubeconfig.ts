// Finds a cluster the way kubectl and @pulumi/kubernetes do. The official client is not used: loading it takes most of
// a second in each process, and it merges kubeconfig files by other rules than kubectl.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { yamlLibrary } from "../content/go/yaml-read.js";
import type { Tls } from "../net/agent.js";
import { jsonOf } from "../net/http.js";
import { codeOf, Fault, invalid, listOf, quote } from "../schema/errors.js";
import { httpUrl, isPlainObject } from "../schema/shapes.js";
import { decodeText } from "../schema/text-file.js";

const POD_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";
export const POD_TOKEN_FILE = `${POD_FOLDER}/token`;

export interface ClusterSource {
  /** A path, or the text itself. */
  kubeconfig?: string;
  context?: string;
  /** Files to merge, in place of `kubeconfig`. */
  paths?: string[];
  /** In place of those that the context names. */
  cluster?: string;
  user?: string;
}

export interface ExecPlugin {
  apiVersion?: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  provideClusterInfo?: boolean;
  interactiveMode?: string;
}

export interface ClusterAddress {
  server: string;
  tls: Tls;
  proxyUrl?: string;
}

export interface ClusterAccess extends ClusterAddress {
  namespace?: string;
  token?: string;
  tokenFile?: string;
  exec?: ExecPlugin;
  /** What the cluster's entry holds for the exec plugin. */
  execConfig?: unknown;
  headers?: Record<string, string | string[] | undefined>;
}

type Entry = Record<string, unknown>;
interface KubeconfigFile {
  content: Entry;
  /** Undefined for a kubeconfig that may not point at files or programs. */
  folder?: string;
}

const problem = (cause: string, fix: string): Fault => invalid(cause, fix, "kubeconfig");
const textOf = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);

export const isKubeconfigText = (source: string): boolean => /[\n{]|: /.test(source);

function readFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    // What is not a path may be a credential, such as a kubeconfig in base64.
    const shown = path.length < 200 && /[./\\]/.test(path) ? quote(path) : "it as a file";
    const fix = "Give the path of a file that exists, or the text itself";
    throw new Fault({ kind: "missing", field: "kubeconfig", cause: `cannot read ${shown} (${codeOf(error)})`, fix });
  }
}

function parse(text: string, folder?: string): KubeconfigFile {
  const fromYaml = (): unknown => {
    const document = yamlLibrary().parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "silent" });
    return document.errors.length > 0 ? undefined : (document.toJS() ?? {});
  };
  const content = jsonOf(text) ?? fromYaml();
  if (!isPlainObject(content))
    throw problem("it is not a kubeconfig in YAML or JSON", "Check it with `kubectl config view`");
  return { content, folder };
}

const expanded = (path: string): string => path.replace(/^~(?=[/\\])/, homedir);

function load(path: string): KubeconfigFile {
  const full = expanded(path);
  return parse(decodeText(readFile(full)), dirname(resolve(full)));
}

function filesOf({ kubeconfig, paths: given }: ClusterSource): KubeconfigFile[] {
  // As with kubectl, one of several files may be missing.
  const present = given?.filter((path) => existsSync(expanded(path)));
  if (given) return (present?.length ? present : given).map(load);
  if (kubeconfig === "")
    throw problem("it is empty", "Give a path or the text, or leave it out to use the ambient one");
  if (kubeconfig !== undefined)
    return [isKubeconfigText(kubeconfig) ? parse(kubeconfig, process.cwd()) : load(kubeconfig)];
  const paths = process.env.KUBECONFIG?.split(delimiter).filter(Boolean);
  return (paths?.length ? paths : [join(homedir(), ".kube", "config")]).filter(existsSync).map(load);
}

/** Of two entries with one name, the first file's counts. */
function entriesOf(files: KubeconfigFile[], kind: "context" | "cluster" | "user"): Map<unknown, KubeconfigFile> {
  const all = files.flatMap(({ content, folder }) =>
    [content[`${kind}s`]]
      .flat()
      .filter(isPlainObject)
      .map((named) => [named.name, { content: (named[kind] ?? {}) as Entry, folder }] as const),
  );
  return new Map(all.reverse());
}

function locate({ folder }: KubeconfigFile, path: string): string {
  if (folder !== undefined) return resolve(folder, path);
  throw problem("a kubeconfig from a store may not name files or programs", "Put the token or certificate into it");
}

function material(entry: KubeconfigFile, field: string): Buffer | undefined {
  const [data, path] = [textOf(entry.content[`${field}-data`]), textOf(entry.content[field])];
  return data ? Buffer.from(data, "base64") : path ? readFile(locate(entry, path)) : undefined;
}

function accessOf(files: KubeconfigFile[], { context: wanted, ...other }: ClusterSource): ClusterAccess {
  const contexts = entriesOf(files, "context");
  const name = wanted ?? files.map(({ content }) => textOf(content["current-context"])).find(Boolean);
  const context = contexts.get(name)?.content ?? (!name && other.cluster ? {} : undefined);
  if (!context) {
    const cause = name ? `the kubeconfig has no context ${quote(name)}` : "the kubeconfig has no current context";
    throw invalid(
      cause,
      `Choose one of: ${listOf([...contexts.keys()].map(String).sort()) || "(it has none)"}`,
      "context",
    );
  }
  const cluster = entriesOf(files, "cluster").get(other.cluster ?? context.cluster);
  const server = textOf(cluster?.content.server)
    ?.replace(/^(?!\w+:\/\/)/, "https://")
    .replace(/\/$/, "");
  if (!cluster || !server || !httpUrl.safeParse(server).success) {
    throw problem(`context "${name}" has no cluster with a valid server`, "Correct the kubeconfig");
  }
  const user = entriesOf(files, "user").get(other.user ?? context.user) ?? { content: {} };
  const { token, tokenFile, username, password, as } = user.content;
  const exec = (user.content.exec ?? undefined) as ExecPlugin | undefined;
  const legacy = user.content["auth-provider"] as { config?: Entry } | undefined;
  const idToken = textOf(legacy?.config?.["id-token"]);
  if (legacy && !idToken) throw problem("its auth-provider holds no id-token", "Use the provider's exec plugin");
  const command = exec && locate(user, String(exec.command));
  return {
    server,
    proxyUrl: textOf(cluster.content["proxy-url"]),
    tls: {
      ca: material(cluster, "certificate-authority"),
      cert: material(user, "client-certificate"),
      key: material(user, "client-key"),
      servername: textOf(cluster.content["tls-server-name"]),
      rejectUnauthorized: cluster.content["insecure-skip-tls-verify"] !== true,
    },
    namespace: textOf(context.namespace),
    token: textOf(token) ?? idToken,
    tokenFile: textOf(tokenFile) && locate(user, String(tokenFile)),
    exec: exec && command && /[/\\]/.test(exec.command) ? { ...exec, command } : exec,
    execConfig: [cluster.content.extensions]
      .flat()
      .filter(isPlainObject)
      .find((one) => one.name === "client.authentication.k8s.io/exec")?.extension,
    headers: {
      authorization: textOf(username) && `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`,
      "impersonate-user": textOf(as),
      "impersonate-uid": textOf(user.content["as-uid"]),
      "impersonate-group": (user.content["as-groups"] ?? undefined) as string[] | undefined,
      ...Object.fromEntries(
        Object.entries((user.content["as-user-extra"] ?? {}) as Record<string, string[]>).map(([key, values]) => [
          `impersonate-extra-${encodeURIComponent(key).replace(/[()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}`,
          values,
        ]),
      ),
    },
  };
}

export function loadAccess(source: ClusterSource, podFolder = POD_FOLDER): ClusterAccess {
  const files = filesOf(source);
  if (files.length > 0) return accessOf(files, source);
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = "443" } = process.env;
  if (!host || source.context !== undefined || !existsSync(join(podFolder, "token"))) {
    throw problem("there is none, and this is not a pod", "Pass a kubeconfig, or set KUBECONFIG");
  }
  return {
    server: `https://${host.includes(":") ? `[${host}]` : host}:${port}`,
    tls: { ca: readFile(join(podFolder, "ca.crt")) },
    tokenFile: join(podFolder, "token"),
    namespace: readFile(join(podFolder, "namespace")).toString().trim(),
  };
}

/** For a kubeconfig that comes out of a Secret, whose author must not gain the files or programs of this machine. */
export function loadUntrustedAccess(text: string): ClusterAccess {
  return accessOf([parse(text)], {});
}

/** Every context of the ambient kubeconfig that leads to `server`. */
export function ambientAccessTo(server: string): ClusterAccess[] {
  const attempt = <T>(make: () => T[]): T[] => {
    try {
      return make();
    } catch {
      return [];
    }
  };
  const names = attempt(() => [...entriesOf(filesOf({}), "context").keys()].map(String));
  return [undefined, ...names]
    .flatMap((context) => attempt(() => [loadAccess({ context })]))
    .filter((one) => one.server === server);
}
