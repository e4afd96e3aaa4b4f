// A container's variables and files, as a kubelet works them out. What a pod names and the cluster lacks is thrown.
import { kube } from "../clients.js";

async function dataOf({ metadata }, plural: "secrets" | "configmaps", name: string, optional = false) {
  const object = await kube("GET", `/api/v1/namespaces/${metadata.namespace}/${plural}/${name}`);
  if (!object && !optional) throw new Error(`${plural} "${name}" not found`);
  const decoded = (data = {}, encoding: BufferEncoding) =>
    Object.entries<string>(data).map(([key, text]): [string, Buffer] => [key, Buffer.from(text, encoding)]);
  return new Map([
    ...decoded(object?.data, plural === "secrets" ? "base64" : "utf8"),
    ...decoded(object?.binaryData, "base64"),
  ]);
}

function fieldOf(pod, { fieldPath }) {
  const [, path, key] = /^([^[]+)(?:\['(.*)'\])?$/.exec(fieldPath);
  const value = path.split(".").reduce((within, step) => within?.[step], pod);
  return (key ? value?.[key] : value) ?? "";
}

/** `$$` stands for one `$`. */
export const expanded = (text: string, env: Record<string, string>) =>
  text.replace(/\$\$|\$\((\w+)\)/g, (found, name) => (name ? (env[name] ?? found) : "$"));

export async function variablesOf(pod, { env = [], envFrom = [] }) {
  const { hostname, port } = new URL(process.env.LAB_KUBE_SERVER);
  const all = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port, HOSTNAME: pod.metadata.name };
  const read = (secret, map) =>
    dataOf(pod, secret ? "secrets" : "configmaps", (secret ?? map).name, (secret ?? map).optional);
  for (const { prefix = "", secretRef, configMapRef } of envFrom)
    for (const [key, value] of await read(secretRef, configMapRef)) all[prefix + key] = value.toString();
  for (const { name, value = "", valueFrom: { fieldRef, secretKeyRef, configMapKeyRef } = {} } of env) {
    const ref = secretKeyRef ?? configMapKeyRef;
    const found = ref && (await read(secretKeyRef, configMapKeyRef)).get(ref.key);
    if (ref && !found && !ref.optional) throw new Error(`couldn't find key ${ref.key} in ${ref.name}`);
    if (!ref || found) all[name] = found?.toString() ?? (fieldRef ? fieldOf(pod, fieldRef) : expanded(value, all));
  }
  return all;
}

async function tokenOf({ metadata: { name, namespace, uid }, spec }, { audience, expirationSeconds }) {
  const boundObjectRef = { apiVersion: "v1", kind: "Pod", name, uid };
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${spec.serviceAccountName}/token`;
  const request = { spec: { audiences: audience && [audience], expirationSeconds, boundObjectRef } };
  return (await kube("POST", path, request)).status.token;
}

/** Without `withTokens`, only the files that may change. */
export async function filesOf(pod, volume, withTokens: boolean) {
  const files: [path: string, content: string | Buffer][] = [];
  for (const { secret, configMap, downwardAPI, serviceAccountToken: token } of volume.projected?.sources ?? [volume]) {
    const source = secret ?? configMap;
    const data =
      source &&
      (await dataOf(pod, secret ? "secrets" : "configmaps", source.secretName ?? source.name, source.optional));
    if (data) files.push(...(source.items?.map(({ key, path }) => [path, data.get(key) ?? ""]) ?? data));
    for (const { path, fieldRef } of downwardAPI?.items ?? []) files.push([path, fieldOf(pod, fieldRef)]);
    if (token && withTokens) files.push([token.path, await tokenOf(pod, token)]);
  }
  return files;
}
