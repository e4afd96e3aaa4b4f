// Pulumi ESC's API for one environment, whose definition has no imports or providers.
import { parse, parseDocument } from "yaml";
import { accountOf, Books, json, keeping, serve } from "./stand-in.js";

const ENVIRONMENT = "/api/esc/environments/acme/shop/prod";
const at = { line: 1, column: 1, byte: 0 };
const trace = { def: { environment: "prod", begin: at, end: at } };

/** Each value, at every level, comes with its origin. */
function wrapped(value) {
  if (value?.["fn::secret"] !== undefined) return { value: value["fn::secret"], secret: true, trace };
  if (Array.isArray(value)) return { value: value.map(wrapped), trace };
  if (typeof value !== "object" || value === null) return { value, trace };
  return { value: Object.fromEntries(Object.entries(value).map(([name, one]) => [name, wrapped(one)])), trace };
}

export async function startEsc() {
  const books = new Books();
  const token = books.issue();
  const environment = { definition: "values: {}\n" };
  const refuse = (code: number, message: string) => json(code, { code, message });
  const opened = () => wrapped(parse(environment.definition).values);
  const etag = () => `"${Buffer.from(environment.definition).toString("base64url").slice(-200)}${books.writes}"`;
  const server = await serve(
    {
      "POST /api/oauth/token": async ({ sent }) =>
        sent.audience === "urn:pulumi:org:acme" &&
        sent.grant_type.endsWith(":token-exchange") &&
        books.trusted.has(await accountOf(sent.subject_token, server.url))
          ? json(200, { access_token: books.issue(), expires_in: sent.expiration })
          : json(400, { error: "invalid_request" }),
      [`POST ${ENVIRONMENT}/open`]: () =>
        books.denied.size > 0 ? refuse(403, "Forbidden") : json(200, { id: "session" }),
      [`GET ${ENVIRONMENT}/open//?session`]: ({ query }) => {
        books.reads++;
        if (!query.has("property")) return json(200, { properties: opened().value });
        const steps = [...query.get("property").matchAll(/\["(.*?)"\]|[^.[\]]+/g)];
        const found = steps.reduce((node, [bare, quoted]) => node?.value?.[quoted ?? bare], opened());
        return found ? json(200, found) : refuse(404, "Not found");
      },
      [`GET ${ENVIRONMENT}`]: () => ({ status: 200, headers: { etag: etag() }, body: environment.definition }),
      [`PATCH ${ENVIRONMENT}`]: ({ headers, body }) => {
        if (headers["content-type"] !== "application/x-yaml") return refuse(415, "Send YAML");
        if (headers.etag && headers.etag !== etag()) return refuse(409, "Conflict: the environment has changed");
        books.writes++;
        environment.definition = body;
        return json(200, {});
      },
    },
    ({ path, headers }) =>
      path.includes("oauth") || books.tokens.get(headers.authorization?.replace(/^token /, ""))
        ? undefined
        : refuse(401, "Unauthorized"),
  );
  const providerWith = (auth: object) => ({
    pulumi: { apiUrl: `${server.url}/api/esc`, organization: "acme", project: "shop", environment: "prod", auth },
  });
  return {
    ...keeping(books),
    server,
    environment,
    provider: providerWith({ token }),
    wrongProvider: providerWith({ token: "wrong" }),
    keyless: {
      provider: (serviceAccountRef: object) =>
        providerWith({ oidcConfig: { organization: "acme", serviceAccountRef } }),
      trust: (account: string) => books.trusted.add(account),
    },
    put(key: string, value: unknown) {
      const document = parseDocument(environment.definition);
      document.setIn(["values", key], value);
      environment.definition = document.toString({ defaultStringType: "QUOTE_DOUBLE", lineWidth: 0 });
      return { key };
    },
    hasFixedToken: true,
    isRead: ({ method, path }) => method === "GET" && path.includes("/open/"),
  };
}
