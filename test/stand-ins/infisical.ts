// Infisical's API for one environment. A value's name here is its whole path, with no slash in front.
import { posix } from "node:path";
import { Books, bearerOf, json, keeping, serve } from "./stand-in.js";

const LOGINS = {
  universal: { clientId: "client", clientSecret: "right" },
  jwt: { identityId: "identity", jwt: "a.b.c" },
  ldap: { identityId: "identity", username: "user", password: "right" },
};

export async function startInfisical() {
  const books = new Books();
  const imported = new Map<string, string>();
  const refuse = (statusCode: number, error: string, message: string) =>
    json(statusCode, { statusCode, error, message });
  const secretOf = (path: string, value, expands: boolean) => ({
    secretKey: posix.basename(path),
    secretPath: posix.dirname(`/${path}`),
    secretValue: expands ? value.replace(/\$\{(\w+)\}/g, (_, name) => books.values.get(name)) : value,
  });
  const scoped = (answer) => (request) => {
    const given = request.method === "GET" ? Object.fromEntries(request.query) : request.sent;
    const isOurs = request.method === "GET" ? given.workspaceSlug === "shop" : given.workspaceId === "project-id";
    if (!isOurs || given.environment !== "prod")
      return refuse(404, "NotFound", "Folder with path '/' in that environment not found");
    const path = posix.join("/", given.secretPath ?? "", request.parts[0] ?? "").slice(1);
    return books.denied.has(path)
      ? refuse(403, "PermissionDenied", "You are not allowed to read")
      : answer(path, given);
  };
  const missing = (path: string) => refuse(404, "NotFound", `Secret with name '${posix.basename(path)}' not found`);
  const write = (path: string, { secretValue }) => {
    books.write(path, secretValue.trim() + (secretValue.endsWith("\n") ? "\n" : ""));
    return json(200, { secret: secretOf(path, books.values.get(path), false) });
  };
  const server = await serve(
    {
      "POST /api/v1/auth/*-auth/login": ({ parts, sent }) =>
        Object.entries(LOGINS[parts[0]]).every(([name, value]) => sent[name] === value)
          ? json(200, { accessToken: books.issue(), expiresIn: 7200, accessTokenMaxTTL: 7200, tokenType: "Bearer" })
          : refuse(401, "UnauthorizedError", "Invalid credentials"),
      "POST /api/v1/auth/token/revoke": () => json(200, { message: "revoked" }),
      "GET /api/v1/projects/slug/shop": () => json(200, { id: "project-id" }),
      "GET /api/v3/secrets/raw": scoped((folder, { recursive, expandSecretReferences, include_imports }) => {
        const isIn = (path: string) =>
          recursive === "true" ? path.startsWith(folder) : posix.dirname(`/${path}`) === `/${folder}`;
        const listed = (all) =>
          [...all].map(([path, value]) => secretOf(path, value, expandSecretReferences === "true"));
        const imports = include_imports === "true" ? [{ secrets: listed(imported) }] : [];
        return json(200, { secrets: listed([...books.values].filter(([path]) => isIn(path))), imports });
      }),
      "GET /api/v3/secrets/raw/*": scoped((path, { expandSecretReferences, include_imports }) => {
        books.reads++;
        const value = books.values.get(path) ?? (include_imports === "true" ? imported.get(path) : undefined);
        return value === undefined
          ? missing(path)
          : json(200, { secret: secretOf(path, value, expandSecretReferences === "true") });
      }),
      "POST /api/v3/secrets/raw/*": scoped((path, given) =>
        books.values.has(path) ? refuse(400, "BadRequest", "Secret already exist") : write(path, given),
      ),
      "PATCH /api/v3/secrets/raw/*": scoped((path, given) =>
        books.values.has(path) ? write(path, given) : missing(path),
      ),
      "DELETE /api/v3/secrets/raw/*": scoped((path) =>
        books.values.delete(path) ? json(200, { secret: {} }) : missing(path),
      ),
    },
    (request) =>
      request.path.includes("/auth/") || books.tokens.get(bearerOf(request))
        ? undefined
        : refuse(403, "TokenError", "Your token has expired"),
  );
  const providerWith = (auth: object, scope = {}) => ({
    infisical: {
      hostAPI: `${server.url}/api`,
      auth,
      secretsScope: { projectSlug: "shop", environmentSlug: "prod", ...scope },
    },
  });
  return {
    ...keeping(books),
    server,
    imported,
    providerWith,
    provider: providerWith({ universalAuthCredentials: LOGINS.universal }),
    wrongProvider: providerWith({ universalAuthCredentials: { ...LOGINS.universal, clientSecret: "wrong" } }),
    isRead: ({ method, path }) => method === "GET" && path.includes("/raw/"),
  };
}
