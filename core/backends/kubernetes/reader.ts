import { type Bytes, fromText } from "../../content/go/bytes.js";
import { toJson } from "../../content/go/json.js";
import { Regexp } from "../../content/go/regexp.js";
import { Dict, type Value } from "../../content/go/values.js";
import { convertKeys } from "../../content/keys.js";
import { valueAt } from "../../content/path/index.js";
import { KubeApi, nameOfCluster } from "../../kube/api.js";
import { type ClusterAccess, loadUntrustedAccess } from "../../kube/kubeconfig.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { Fault, invalid } from "../../schema/errors.js";
import { parse } from "../../schema/parse.js";
import { httpUrl, labels } from "../../schema/shapes.js";
import type { Reader, StoreContext } from "../backend.js";
import { dictOfText, noProperty, objectIn } from "../values.js";
import { openSecret } from "./push.js";
import type { KubernetesConfig } from "./schema.js";

async function accessOf(
  { server = {}, auth = {}, authRef }: KubernetesConfig,
  context: StoreContext,
  isOwn: boolean,
): Promise<ClusterAccess> {
  if (authRef) return loadUntrustedAccess(await context.credential(authRef));
  const url = (): string => parse(httpUrl, server.url?.replace(/^(?!\w+:\/\/)/, "https://"), ["server", "url"]);
  const address = isOwn ? context.ownCluster() : { server: url(), tls: { ca: await context.authority(server) } };
  const { cert, token, serviceAccount } = auth;
  const pair = cert && {
    cert: await context.credential(cert.clientCert),
    key: await context.credential(cert.clientKey),
  };
  const bearer = token
    ? await context.credential(token.bearerToken)
    : serviceAccount && (await context.serviceAccountToken(serviceAccount, [], 3600));
  return { ...address, tls: { ...address.tls, ...pair }, token: bearer?.trim() };
}

const asJson = (value: Value): Bytes => toJson(value, { escapeHtml: false });

function metadataOf({ metadata }: DataObject): Dict {
  const parts = (["labels", "annotations"] as const).map(
    (part) => [part, metadata[part] ? dictOfText(metadata[part]) : null] as const,
  );
  return new Dict(parts);
}

function inMetadata(secret: DataObject, property: Bytes): Bytes | undefined {
  const [part = "", key, ...path] = property.split(".");
  const entries = metadataOf(secret).get(part);
  if (entries === undefined || key === undefined) return entries === undefined ? undefined : asJson(entries);
  const value = entries instanceof Dict ? (entries.get(key) as Bytes | undefined) : undefined;
  return value === undefined || path.length === 0 ? value : valueAt(value, path.join(""));
}

function inData(secret: DataObject, property: Bytes): Bytes | undefined {
  const data = dataOf(secret);
  const [, key = "", path] = /^([^.]+)\.([\s\S]+)$/.exec(property) ?? [];
  return data.get(property) ?? (path === undefined ? undefined : valueAt(data.get(key) ?? "", path));
}

export function readerOfSecrets(namespace: string, fetch: (name: string) => Promise<DataObject | undefined>): Reader {
  return {
    async read(ref) {
      const secret = await fetch(ref.key);
      if (!secret) {
        // As in ESO, this fails under every deletionPolicy.
        const cause = `namespace "${namespace}" has no Secret ${JSON.stringify(ref.key)}`;
        throw new Fault({ kind: "missing", cause, fix: "Create it, or correct the key" });
      }
      const wantsMetadata = ref.metadataPolicy === "Fetch";
      if (!ref.property) return asJson(wantsMetadata ? metadataOf(secret) : new Dict(dataOf(secret)));
      return (wantsMetadata ? inMetadata : inData)(secret, fromText(ref.property)) ?? noProperty(ref);
    },
    async extract(ref) {
      const secret = await fetch(ref.key);
      if (!secret) return undefined;
      const encoded = (dict: Dict): Map<Bytes, Bytes> => new Map([...dict].map(([key, value]) => [key, asJson(value)]));
      const all = ref.metadataPolicy === "Fetch" ? encoded(metadataOf(secret)) : dataOf(secret);
      // ESO leaves the quotes on the strings of a nested object.
      return ref.property ? encoded(objectIn(all.get(ref.property) ?? noProperty(ref), ref)) : all;
    },
  };
}

export async function kubernetesReader(
  config: KubernetesConfig,
  context: StoreContext,
  isOwnCluster: boolean,
): Promise<Reader> {
  const access = await accessOf(config, context, isOwnCluster);
  const api = new KubeApi(access, context.gate(nameOfCluster(access.server)));
  const secrets = { kind: "Secret", namespace: config.remoteNamespace ?? "default" } as const;

  return {
    ...readerOfSecrets(secrets.namespace, (name) => context.once(`get ${name}`, () => api.get({ ...secrets, name }))),
    open: (name, options) => openSecret(api, { ...secrets, name }, options),
    async find({ name, tags, conversionStrategy }) {
      if (!name && !tags) throw invalid("find has nothing to match", "Set name.regexp or tags");
      const labelSelector = Object.entries(parse(labels, tags ?? {}, ["find", "tags"]))
        .map((pair) => pair.join("="))
        .join(",");
      const listed = await context.once(`list ${labelSelector}`, () =>
        api.list<DataObject>(secrets, { labelSelector }),
      );
      const pattern = Regexp.ofText(tags ? "" : (name?.regexp ?? ""));
      const matching = listed.filter(({ metadata }) => pattern.testText(metadata.name));
      return convertKeys(
        new Map(matching.map((one) => [one.metadata.name, asJson(new Dict(dataOf(one)))])),
        conversionStrategy,
      );
    },
  };
}
