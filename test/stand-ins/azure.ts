// Entra ID, App Service's managed identity endpoint and Key Vault, on one port.
import { type Seen, startServer } from "../lab/proxy.js";
import { accountOf, Books, bearerOf, DISABLED, json, keeping, pageOf, urlOf } from "./stand-in.js";

const [TENANT, CLIENT, SECRET, RESOURCE] = ["tenant", "client", "the-right-secret", "https://vault.example.com"];
const refuse = (status: number, code: string, headers = {}) =>
  json(status, { error: { code, message: code } }, headers);

export async function startAzure() {
  const books = new Books();
  /** Certificates and keys, by their path. */
  const objects = new Map<string, object>();

  /** Deleted secrets keep their names until they are purged. */
  const deleted = new Map<string, { value: string | Buffer; tags?: Record<string, string> }>();
  const expiries = new Map<string, number>();
  const identities: URLSearchParams[] = [];

  async function logIn(form: URLSearchParams) {
    const assertion = form.get("client_assertion");
    const isKnown = assertion
      ? books.trusted.has(await accountOf(assertion, "api://AzureADTokenExchange"))
      : form.get("client_secret") === SECRET;
    if (!isKnown || form.get("client_id") !== CLIENT || form.get("scope") !== `${RESOURCE}/.default`) {
      return json(401, { error: "invalid_client", error_description: "AADSTS7000215: no", error_codes: [7000215] });
    }
    return json(200, { token_type: "Bearer", expires_in: 3600, access_token: books.issue() });
  }

  const answer = (request: Seen) => {
    const { pathname, searchParams } = urlOf(request);
    const base = `${server.url}/${TENANT}`;
    if (pathname === `/${TENANT}/v2.0/.well-known/openid-configuration`) {
      const endpoints = {
        token_endpoint: `${base}/oauth2/v2.0/token`,
        authorization_endpoint: `${base}/authorize`,
        jwks_uri: `${base}/keys`,
      };
      return json(200, { ...endpoints, issuer: `${base}/v2.0` });
    }
    if (pathname === `/${TENANT}/oauth2/v2.0/token`) return logIn(new URLSearchParams(request.body));
    if (
      pathname === "/identity" &&
      request.headers["x-identity-header"] === SECRET &&
      [RESOURCE, "https://management.azure.com"].includes(searchParams.get("resource"))
    ) {
      identities.push(searchParams);
      return json(200, {
        token_type: "Bearer",
        resource: RESOURCE,
        expires_on: Math.floor(Date.now() / 1000) + 3600,
        access_token: books.issue(),
      });
    }
    if (!books.tokens.get(bearerOf(request)))
      return refuse(401, "Unauthorized", {
        "www-authenticate": `Bearer authorization="${base}", resource="${RESOURCE}"`,
      });
    if (!searchParams.has("api-version")) return refuse(400, "BadParameter");

    const [, collection, name, version] = pathname.split("/");
    const itemOf = (key: string) => ({
      id: `${server.url}/secrets/${key}${name ? "/1" : ""}`,
      attributes: {
        enabled: books.values.get(key) !== DISABLED,
        created: 1767225600,
        updated: 1767225601,
        exp: expiries.get(key) ?? 1893456000,
      },
      tags: books.tags.get(key) ?? deleted.get(key)?.tags ?? { team: "shop" },
    });
    if (!name) {
      const { items, next } = pageOf([...books.values.keys()], searchParams.get("skip"));
      return json(200, {
        value: items.map(itemOf),
        nextLink: next ? `${server.url}/secrets?api-version=7.5&skip=${next}` : null,
      });
    }
    if (books.denied.has(name)) return refuse(403, "Forbidden");
    if (collection === "deletedsecrets") {
      if (!deleted.has(name)) return refuse(404, "SecretNotFound");
      if (version === "recover") {
        books.values.set(name, deleted.get(name).value);
        books.tags.set(name, deleted.get(name).tags);
        deleted.delete(name);
      }
      return json(200, itemOf(name));
    }
    if (version === "versions") return json(200, { value: [itemOf(name)], nextLink: null });
    if (request.method !== "GET") {
      const { value, tags, attributes } = JSON.parse(request.body || "{}");
      if (deleted.has(name))
        return json(409, {
          error: { code: "Conflict", message: "no", innererror: { code: "ObjectIsDeletedButRecoverable" } },
        });
      if (
        request.method === "PUT"
          ? typeof value !== "string" || Buffer.byteLength(value) > 25_600
          : !books.values.has(name)
      )
        return refuse(400, "BadParameter");
      if (request.method === "PUT") books.write(name, value);
      if (attributes?.exp) expiries.set(name, attributes.exp);
      if (request.method === "DELETE") {
        deleted.set(name, { value: books.values.get(name), tags: books.tags.get(name) });
        books.remove(name);
      } else books.tags.set(name, tags ?? {});
      return json(200, itemOf(name));
    }
    books.reads++;
    if (collection !== "secrets") return json(200, objects.get(`${collection}/${name}`));
    if (books.values.get(name) === DISABLED)
      return json(403, { error: { code: "Forbidden", message: "no", innererror: { code: "SecretDisabled" } } });
    return books.values.has(name) && (version || "1") === "1"
      ? json(200, { ...itemOf(name), value: books.values.get(name) })
      : refuse(404, "SecretNotFound");
  };
  const server = await startServer(answer, { certificate: "cloud" });

  const customCloudConfig = { activeDirectoryEndpoint: server.url, keyVaultEndpoint: RESOURCE };
  const providerWith = (auth: object, tenantId?: string) => ({
    azurekv: { vaultUrl: server.url, environmentType: "AzureStackCloud", customCloudConfig, tenantId, auth },
  });
  return {
    ...keeping(books),
    server,
    objects,
    deleted,
    expiries,
    identities,
    providerWith,
    identityEnvironment: { IDENTITY_ENDPOINT: `${server.url}/identity`, IDENTITY_HEADER: SECRET },
    provider: providerWith({ servicePrincipal: { clientId: CLIENT, clientSecret: SECRET } }, TENANT),
    wrongProvider: providerWith({ servicePrincipal: { clientId: CLIENT, clientSecret: "wrong" } }, TENANT),
    /** Where the lab's controller asks for its managed identity's token. */
    startIdentity: () =>
      startServer(
        ({ headers }) =>
          headers.secret === "lab"
            ? json(200, {
                token_type: "Bearer",
                expires_on: String(Math.floor(Date.now() / 1000) + 3600),
                access_token: books.issue(),
              })
            : refuse(401, "Unauthorized"),
        { port: Number(new URL(process.env.LAB_AZURE_IDENTITY).port) },
      ),
    keyless: {
      provider: (serviceAccountRef) => providerWith({ workloadIdentity: { serviceAccountRef } }),
      annotations: { "azure.workload.identity/client-id": CLIENT, "azure.workload.identity/tenant-id": TENANT },
      trust: (account) => books.trusted.add(account),
    },
    isRead: (request: Seen) => request.path.startsWith("/secrets") && bearerOf(request) !== "",
    isLaterPage: ({ path }: Seen) => path.includes("skip="),
  };
}
