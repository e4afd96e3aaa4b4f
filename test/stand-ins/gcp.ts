// Google's token service, IAM Credentials and Secret Manager over REST, on one port.
import { createPublicKey, verify } from "node:crypto";
import { labFile } from "../lab/clients.js";
import { type Seen, startServer } from "../lab/proxy.js";
import { accountOf, Books, bearerOf, claimsOf, DISABLED, json, keeping, pageOf, quota, urlOf } from "./stand-in.js";

const EMAIL = "reader@shop.iam.gserviceaccount.com";
export const AUDIENCE =
  "identitynamespace:shop.svc.id.goog:https://container.googleapis.com/v1/projects/shop/locations/europe-west1/clusters/main";
const refuse = (code: number, status: string) => json(code, { error: { code, status, message: status } });

export async function startGcp() {
  const books = new Books();
  const federated = new Set<string>();
  let isExpiring = false;
  /** By secret: the number of its latest version, and how often its metadata has changed. */
  const [versions, edits] = [new Map<string, number>(), new Map<string, number>()];
  const etagOf = (name: string) => `"${edits.get(name) ?? 0}"`;
  const latestOf = (name: string) => ({ value: books.values.get(name), number: versions.get(name) ?? 1 });
  const versionName = (name: string, number: unknown) => `projects/1/secrets/${name}/versions/${number}`;
  const quotas = { metadata: quota(600, 60_000), write: quota(600, 60_000) };

  /** A key signs its own token, so its first use stands for the login. */
  function accepts(token: string) {
    const [head, body, signature] = token.split(".");
    if (!signature) return books.tokens.get(token);
    const isSigned = verify(
      "sha256",
      Buffer.from(`${head}.${body}`),
      createPublicKey(labFile("tls.key")),
      Buffer.from(signature, "base64url"),
    );
    if (!isSigned || claimsOf(token).iss !== EMAIL || !claimsOf(token).scope.endsWith("/cloud-platform")) return false;
    // Two tokens signed within a second are the same text, so an expiry refuses once.
    if (isExpiring) isExpiring = false;
    else return books.tokens.has(token) || books.issue(token);
    return false;
  }

  function change(request: Seen) {
    const { pathname, searchParams } = urlOf(request);
    const [name = searchParams.get("secretId"), verb] = pathname.split("/")[5]?.split(":") ?? [];
    const body = JSON.parse(request.body || "{}");
    const isCreate = request.method === "POST" && !verb;
    if (books.denied.has(name)) return refuse(403, "PERMISSION_DENIED");
    if (isCreate === (books.tags.has(name) || books.values.has(name)))
      return isCreate ? refuse(409, "ALREADY_EXISTS") : refuse(404, "NOT_FOUND");
    if (isCreate ? !body.replication : request.method === "PATCH" && !searchParams.has("updateMask"))
      return refuse(400, "INVALID_ARGUMENT");
    if ((body.etag ?? searchParams.get("etag") ?? etagOf(name)) !== etagOf(name))
      return refuse(400, "FAILED_PRECONDITION");
    if (verb === "addVersion") {
      const value = Buffer.from(body.payload.data ?? "", "base64");
      if (value.length === 0 || value.length > 65_536) return refuse(400, "INVALID_ARGUMENT");
      books.lag(name, latestOf(name));
      versions.set(name, books.values.has(name) ? latestOf(name).number + 1 : 1);
      books.write(name, value);
      return json(200, { name: versionName(name, versions.get(name)) });
    }
    if (request.method === "DELETE") books.remove(name);
    else books.tags.set(name, body.labels);
    edits.set(name, (edits.get(name) ?? 0) + 1);
    return json(200, {});
  }

  const server = await startServer(async (request) => {
    const { pathname, searchParams } = urlOf(request);
    if (pathname === "/v1/token") {
      const form = new URLSearchParams(request.body);
      const isTrusted = books.trusted.has(await accountOf(form.get("subject_token"), "shop.svc.id.goog"));
      if (!isTrusted || form.get("audience") !== AUDIENCE) return json(400, { error: "invalid_grant" });
      return (
        federated.add(`federated-${federated.size}`) &&
        json(200, { access_token: [...federated].at(-1), token_type: "Bearer", expires_in: 3600 })
      );
    }
    if (
      decodeURIComponent(pathname) === `/v1/projects/-/serviceAccounts/${EMAIL}:generateAccessToken` &&
      federated.has(bearerOf(request))
    ) {
      return json(200, { accessToken: books.issue(), expireTime: new Date(Date.now() + 36e5).toISOString() });
    }
    if (!accepts(bearerOf(request))) return refuse(401, "UNAUTHENTICATED");
    if (!pathname.startsWith("/v1/projects/shop/secrets")) return refuse(404, "NOT_FOUND");
    const [, name, version] =
      /^\/v1\/projects\/shop\/secrets(?:\/([\w-]+)(?:\/versions\/(\w+):access)?)?$/.exec(pathname) ?? [];
    const itemOf = (key: string) => ({
      name: `projects/1/secrets/${key}`,
      labels: books.tags.get(key) ?? { team: "shop" },
      etag: etagOf(key),
    });
    if (!version && !quotas[request.method === "GET" ? "metadata" : "write"]())
      return refuse(429, "RESOURCE_EXHAUSTED");
    if (request.method !== "GET") return change(request);
    if (!name) {
      const { items, next } = pageOf([...books.values.keys()], searchParams.get("pageToken"));
      return json(200, { secrets: items.map(itemOf), nextPageToken: next });
    }
    if (books.denied.has(name)) return refuse(403, "PERMISSION_DENIED");
    books.reads++;
    if (!version && books.tags.has(name)) return json(200, itemOf(name));
    const { value, number } =
      !version || version === "latest"
        ? books.shown(name, latestOf(name))
        : { value: books.values.get(`${name}-version-${version}`), number: version };
    if (version && value === DISABLED) return refuse(400, "FAILED_PRECONDITION");
    if (value === undefined) return refuse(404, "NOT_FOUND");
    return json(
      200,
      version
        ? { name: versionName(name, number), payload: { data: Buffer.from(value).toString("base64") } }
        : itemOf(name),
    );
  });

  const providerWith = (auth: object) => ({
    gcpsm: {
      projectID: "shop",
      endpoints: { secretManager: server.url, sts: server.url, iamCredentials: server.url },
      auth,
    },
  });
  const keyFile = (name: string) =>
    JSON.stringify({ type: "service_account", client_email: EMAIL, private_key: labFile(name) });
  return {
    ...keeping(books),
    server,
    /** As another writer's change of the labels does. */
    touch: (name: string) => edits.set(name, (edits.get(name) ?? 0) + 1),
    expire() {
      isExpiring = true;
    },
    provider: providerWith({ key: keyFile("tls.key") }),
    wrongProvider: providerWith({ key: keyFile("ca.key") }),
    keyless: {
      provider: (serviceAccountRef) =>
        providerWith({ workloadIdentity: { serviceAccountRef, clusterLocation: "europe-west1", clusterName: "main" } }),
      annotations: { "iam.gke.io/gcp-service-account": EMAIL },
      trust: (account) => books.trusted.add(account),
    },
    isRead: ({ path }: Seen) => path.includes("/secrets"),
    isLaterPage: ({ path }: Seen) => /pageToken=\w/.test(path),
    holdsBinary: true,
  };
}
