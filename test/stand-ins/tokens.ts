// GitHub's App API, Google's token service, Azure Container Registry and a webhook, on one port.
import { createPublicKey, randomUUID, verify } from "node:crypto";
import { labFile } from "../lab/clients.js";
import { startServer } from "../lab/proxy.js";
import { bearerOf, claimsOf, json, urlOf } from "./stand-in.js";

function isSignedByLab(jwt: string, iss: string, longestSeconds = 600) {
  const [head, body, signature = ""] = jwt.split(".");
  const now = Date.now() / 1000;
  const { iat, exp, iss: issuer } = claimsOf(jwt);
  const key = createPublicKey(labFile("cloud.key"));
  return (
    issuer === iss &&
    iat <= now &&
    exp > now &&
    exp < now + longestSeconds &&
    verify("sha256", Buffer.from(`${head}.${body}`), key, Buffer.from(signature, "base64url"))
  );
}

export async function startTokens({ seconds = 3600 } = {}) {
  const issued: string[] = [];
  const issue = (token: string = randomUUID()) => issued.push(token) && token;
  const jwt = () =>
    issue(`e30.${btoa(JSON.stringify({ exp: Math.floor(Date.now() / 1000) + seconds }))}.${randomUUID()}`);
  const server = await startServer(
    (request) => {
      const [route, form] = [`${request.method} ${urlOf(request).pathname}`, new URLSearchParams(request.body)];
      const grant = form.get("grant_type");
      if (route === "POST /app/installations/7/access_tokens" && isSignedByLab(bearerOf(request), "42"))
        return json(201, { token: issue(), expires_at: new Date(Date.now() + seconds * 1000).toISOString() });
      if (
        route === "POST /token" &&
        grant.endsWith(":jwt-bearer") &&
        isSignedByLab(form.get("assertion"), "ci@shop", 3600)
      )
        return json(200, { access_token: issue(), token_type: "Bearer", expires_in: seconds });
      if (
        route === "POST /oauth2/exchange" &&
        grant === "access_token" &&
        form.get("access_token") &&
        form.get("service") === host
      )
        return json(200, { refresh_token: jwt() });
      if (route === "POST /oauth2/token" && issued.includes(form.get("refresh_token")) && form.get("scope"))
        return json(200, { access_token: jwt() });
      if (route === "POST /hook" && bearerOf(request) === "hook-token")
        return json(200, { result: { key: issue(), port: 5432, nested: { b: "<", a: [1] } } });
      return json(401, { message: "no" });
    },
    { certificate: "cloud" },
  );
  const { host } = new URL(server.url);
  const pem = labFile("cloud.key");
  const key = JSON.stringify({
    type: "service_account",
    client_email: "ci@shop",
    private_key: pem,
    token_uri: `${server.url}/token`,
  });
  return {
    server,
    issued,
    githubAccessToken: { url: server.url, appID: "42", installID: "7", auth: { privateKey: { secretRef: pem } } },
    gcrAccessToken: { projectID: "shop", auth: { key } },
    acrAccessToken: { registry: host, auth: { managedIdentity: {} } },
    webhook: {
      url: `${server.url}/hook`,
      method: "POST",
      headers: { authorization: "Bearer {{ .auth.token }}" },
      result: { jsonPath: "$.result" },
      secrets: [{ name: "auth", secretRef: { name: "hook" } }],
    },
  };
}

/** What the webhook's Secret must be made with. */
export const HOOK_SECRET = [
  "hook",
  { token: "hook-token" },
  { metadata: { labels: { "external-secrets.io/type": "webhook" } } },
] as const;
