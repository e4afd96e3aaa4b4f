// Bitwarden Secrets Manager: its own API, which holds only ciphertext, and ESO's sidecar, which speaks plain text.
import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { labFile } from "../lab/clients.js";
import { Books, bearerOf, json, keeping, serve } from "./stand-in.js";

const [ORGANIZATION, PROJECT] = [randomUUID(), randomUUID()];
const DATES = { creationDate: "2026-01-01T00:00:00Z", revisionDate: "2026-01-01T00:00:00Z" };

function secretsIn(books: Books) {
  const secrets = new Map();
  const add = (key: string, value: string, projectId = PROJECT, note = "", id = randomUUID()) =>
    secrets.set(id, { id, key, value, note, projectId, organizationId: ORGANIZATION, ...DATES }).get(id);
  return { ...keeping(books), secrets, add, put: (key: string, value: string) => add(key, value) && { key } };
}

const providerOf = (token: string, more: object) => ({
  bitwardensecretsmanager: { organizationID: ORGANIZATION, projectID: PROJECT, auth: { token }, ...more },
});

export async function startBitwardenSidecar() {
  const books = new Books();
  const [token, kept] = [books.issue(), secretsIn(books)];
  const { secrets, add } = kept;
  const failed = (what: string, status: string) => ({
    status: 400,
    body: `failed to ${what}: API error: Received error message from server: [${status}] {}`,
  });
  const save = ({ sent: { id, key, value, note, organizationId, projectIds } }) =>
    organizationId === ORGANIZATION && projectIds?.length === 1 && ++books.writes
      ? json(200, add(key, value, projectIds[0], note, id))
      : failed("save secret", "404 Not Found");
  const server = await serve(
    {
      // Go's decoder takes a field's name in any case.
      "GET /rest/api/1/secrets": ({ sent }) =>
        (sent.organizationId ?? sent.organizationID) === ORGANIZATION
          ? json(200, {
              data: [...secrets.values()].map(({ id, key, organizationId }) => ({ id, key, organizationId })),
            })
          : failed("get secret", "404 Not Found"),
      "GET /rest/api/1/secret": ({ sent }) => {
        books.reads++;
        if (books.denied.has(secrets.get(sent.id)?.key)) return failed("get secret", "403 Forbidden");
        return secrets.has(sent.id) ? json(200, secrets.get(sent.id)) : failed("get secret", "404 Not Found");
      },
      "POST /rest/api/1/secret": save,
      "PUT /rest/api/1/secret": save,
      "DELETE /rest/api/1/secret": ({ sent }) =>
        json(200, { data: sent.ids.map((id) => ({ id, error: secrets.delete(id) ? null : "no" })) }),
    },
    ({ headers }) =>
      books.tokens.get(headers["warden-access-token"] as string)
        ? undefined
        : failed("login to bitwarden using access token", "400 Bad Request"),
    { certificate: "tls" },
  );
  const address = { bitwardenServerSDKURL: server.url, caBundle: labFile("ca.crt") };
  return {
    ...kept,
    server,
    provider: providerOf(token, address),
    wrongProvider: providerOf("wrong", address),
    hasFixedToken: true,
    isRead: ({ method, path }) => method === "GET" && path.endsWith("/secret"),
  };
}

/** Bitwarden's type 2: AES-256-CBC, then HMAC-SHA256, under the two halves of a key. */
function seal(text: string, key: Buffer) {
  const iv = randomBytes(16);
  const cipher = createCipheriv("aes-256-cbc", key.subarray(0, 32), iv);
  const data = Buffer.concat([cipher.update(text), cipher.final()]);
  const mac = createHmac("sha256", key.subarray(32)).update(iv).update(data).digest();
  return `2.${[iv, data, mac].map((part) => part.toString("base64")).join("|")}`;
}

function unseal(sealed: string, key: Buffer) {
  const [iv, data] = sealed
    .slice(2)
    .split("|")
    .map((part) => Buffer.from(part, "base64"));
  const decipher = createDecipheriv("aes-256-cbc", key.subarray(0, 32), iv);
  return Buffer.concat([decipher.update(data), decipher.final()]).toString();
}

export async function startBitwarden() {
  const books = new Books();
  const kept = secretsIn(books);
  const { secrets, add } = kept;
  const [client, seed, shared] = [randomUUID(), randomBytes(16), randomBytes(64)];
  const ofToken = Buffer.from(hkdfSync("sha256", seed, "bitwarden-accesstoken", "sm-access-token", 64));
  const sealed = ({ key, value, note, projectId, ...rest }) => ({
    ...rest,
    key: seal(key, shared),
    value: seal(value, shared),
    note: seal(note, shared),
    projects: [{ id: projectId, name: seal("project", shared) }],
  });
  const save = ({ key, value, note, projectIds }, id?: string) => {
    books.writes++;
    return json(200, sealed(add(unseal(key, shared), unseal(value, shared), projectIds[0], unseal(note, shared), id)));
  };
  const notFound = json(404, { message: "Resource not found.", object: "error" });
  const server = await serve(
    {
      "POST /identity/connect/token": ({ body }) => {
        const form = new URLSearchParams(body);
        if (form.get("client_id") !== client || form.get("client_secret") !== "right")
          return json(400, { error: "invalid_client" });
        const claims = { exp: 4e9, sub: client, organization: ORGANIZATION, scope: ["api.secrets"], jti: randomUUID() };
        return json(200, {
          access_token: books.issue(`e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.c2ln`),
          expires_in: 3600,
          token_type: "Bearer",
          scope: "api.secrets",
          encrypted_payload: seal(JSON.stringify({ encryptionKey: shared.toString("base64") }), ofToken),
        });
      },
      [`GET /api/organizations/${ORGANIZATION}/secrets`]: () =>
        json(200, { secrets: [...secrets.values()].map(sealed).map(({ value, note, ...listed }) => listed) }),
      "GET /api/secrets/*": ({ parts: [id] }) => {
        books.reads++;
        if (books.denied.has(secrets.get(id)?.key)) return json(403, {});
        return secrets.has(id) ? json(200, sealed(secrets.get(id))) : notFound;
      },
      [`POST /api/organizations/${ORGANIZATION}/secrets`]: ({ sent }) => save(sent),
      "PUT /api/secrets/*": ({ sent, parts: [id] }) => (secrets.has(id) ? save(sent, id) : notFound),
      "POST /api/secrets/delete": ({ body }) =>
        json(200, { data: JSON.parse(body).map((id) => ({ id, error: secrets.delete(id) ? null : "no" })) }),
    },
    (request) =>
      request.path.startsWith("/identity") || books.tokens.get(bearerOf(request))
        ? undefined
        : { status: 401, body: "" },
  );
  const providerWith = (secret: string) =>
    providerOf(`0.${client}.${secret}:${seed.toString("base64")}`, {
      apiURL: `${server.url}/api`,
      identityURL: `${server.url}/identity`,
      // Only a pod could reach it, so the direct engine takes the SDK.
      bitwardenServerSDKURL: "https://bitwarden-sdk-server.external-secrets.svc.cluster.local:9998",
    });
  return {
    ...kept,
    server,
    provider: providerWith("right"),
    wrongProvider: providerWith("wrong"),
    isRead: ({ method, path }) => method === "GET" && path.startsWith("/api/secrets/"),
    isWrite: ({ method, path }) => method === "POST" && path.endsWith("/secrets"),
  };
}
