import { createHash, randomUUID } from "node:crypto";
import https from "node:https";
import { createInterface } from "node:readline";
import { kube, labFile } from "../lab/clients.js";

export const unique = (prefix: string) => `${prefix}-${randomUUID().slice(0, 8)}`;

export async function newNamespace(labels: Record<string, string> = {}, name = unique("ns")) {
  await kube("POST", "/api/v1/namespaces", { metadata: { name, labels } });
  return name;
}

export const secretPath = (namespace: string, name = "") =>
  `/api/v1/namespaces/${namespace}/secrets${name && `/${name}`}`;
export const getSecret = (namespace: string, name: string) => kube("GET", secretPath(namespace, name));
export const listWithBackings = async (namespace: string) => (await kube("GET", secretPath(namespace))).items;
/** Without the backing Secrets of generated values, which outlive their declarations. */
export const listSecrets = async (namespace: string) =>
  (await listWithBackings(namespace)).filter(({ type }) => type !== "pulumi-external-secrets/generated");

export const encode = (data: Record<string, string | Buffer>) =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, Buffer.from(value).toString("base64")]));

export const decode = (data: Record<string, string> = {}) =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, Buffer.from(value, "base64").toString()]));

export function putSecret(
  namespace: string,
  name: string,
  data: Record<string, string | Buffer>,
  more: { metadata?: object; [field: string]: unknown } = {},
) {
  return kube("POST", secretPath(namespace), { ...more, metadata: { name, ...more.metadata }, data: encode(data) });
}

/** The Secret's data as text, or undefined when there is no such Secret. */
export async function textOf(namespace: string, name: string) {
  const secret = await getSecret(namespace, name);
  return secret && decode(secret.data);
}

/** A service account with these rights in one namespace, and a token of it. */
export async function newAccount(namespace: string, rules: object[], name = unique("sa"), rightsIn = namespace) {
  const rbac = `/apis/rbac.authorization.k8s.io/v1/namespaces/${rightsIn}`;
  await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name } });
  await kube("POST", `${rbac}/roles`, { metadata: { name }, rules });
  const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name };
  await kube("POST", `${rbac}/rolebindings`, {
    metadata: { name },
    roleRef,
    subjects: [{ kind: "ServiceAccount", name, namespace }],
  });
  const { status } = await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`, { spec: {} });
  return { name, token: status.token as string };
}

export const SECRET_RIGHTS = [
  { apiGroups: [""], resources: ["secrets"], verbs: ["get", "create", "update", "patch", "delete"] },
];

/** Records the name of each Secret that is deleted from now on. */
export async function watchDeletes(namespace: string) {
  const { resourceVersion } = (await kube("GET", secretPath(namespace))).metadata;
  const url = `${process.env.LAB_KUBE_SERVER}${secretPath(namespace)}?watch=1&resourceVersion=${resourceVersion}`;
  const deleted: string[] = [];
  const marker = unique("marker");
  const options = { ca: labFile("ca.crt"), headers: { authorization: `Bearer ${process.env.LAB_KUBE_TOKEN}` } };
  const ended = new Promise<void>((resolve, reject) => {
    https.get(url, options, async (response) => {
      for await (const line of createInterface(response)) {
        const { type, object } = JSON.parse(line);
        if (object.metadata.name === marker) return resolve(void response.destroy());
        if (type === "DELETED") deleted.push(object.metadata.name);
      }
      reject(new Error("The watch ended early."));
    });
  });
  // Seeing a marker come through shows that the watch was alive, and has missed nothing.
  return async () => {
    await putSecret(namespace, marker, {});
    await ended;
    await kube("DELETE", secretPath(namespace, marker));
    return deleted;
  };
}

/** The forms of `value` that `text` holds: raw, in base64 at any alignment, in hex, or hashed. */
export function leaksOf(value: string, text: string) {
  const shifted = [0, 1, 2].map((shift) =>
    Buffer.from(" ".repeat(shift) + value)
      .toString("base64")
      .slice(4, -4),
  );
  const hashes = ["md5", "sha1", "sha256", "sha512", "sha3-224"].flatMap((name) =>
    [value, btoa(value)].flatMap((form) =>
      (["hex", "base64"] as const).map((as) => createHash(name).update(form).digest(as).slice(0, 16)),
    ),
  );
  return [value, Buffer.from(value).toString("hex"), ...shifted, ...hashes].filter((form) => text.includes(form));
}

export const esoPath = (plural: string, namespace?: string, name?: string) =>
  `/apis/external-secrets.io/v1${namespace ? `/namespaces/${namespace}` : ""}/${plural}${name ? `/${name}` : ""}`;

export const listEso = async (plural: string, namespace?: string) =>
  (await kube("GET", esoPath(plural, namespace))).items;
export const namesOf = (objects: { metadata: { name: string } }[]) => objects.map(({ metadata }) => metadata.name);

export const readyOf = (object) => object.status?.conditions?.find(({ type }) => type === "Ready")?.status;

/** Creates core objects and ESO's, with strict field validation. */
export async function createAll(objects: { apiVersion: string; kind: string; metadata: { namespace?: string } }[]) {
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
    await kube(
      "POST",
      `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}${scope}/${kind.toLowerCase()}s?fieldValidation=Strict`,
      object,
    );
  }
}

/** The path of a list that holds this namespace, or nothing. */
export const namespaceNamed = (name: string) => `/api/v1/namespaces?fieldSelector=metadata.name=${name}`;

export const workloadPath = (namespace: string, name: string, kind = "Deployment") =>
  `/apis/apps/v1/namespaces/${namespace}/${kind.toLowerCase()}s${name && `/${name}`}`;

export function newWorkload(namespace: string, name: string, kind = "Deployment") {
  const [labels, containers] = [{ app: name }, [{ name, image: "example.invalid/app" }]];
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  return kube("POST", workloadPath(namespace, "", kind), { metadata: { name }, spec });
}

/** Changes with each restart. */
export const podTemplateOf = async (namespace: string, name: string, kind = "Deployment") =>
  JSON.stringify((await kube("GET", workloadPath(namespace, name, kind))).spec.template);
