// An endpoint of a user's own, which gives each value inside JSON.
import { Books, bearerOf, json, keeping, serve } from "./stand-in.js";

export async function startWebhook() {
  const books = new Books();
  const token = books.issue();
  const server = await serve(
    {
      "GET /secrets": ({ query }) => {
        const key = query.get("key");
        books.reads++;
        if (books.denied.has(key)) return json(403, {});
        return books.values.has(key) ? json(200, { value: books.values.get(key) }) : json(404, {});
      },
      "POST /secrets": ({ query, body }) => json(201, { done: books.write(query.get("key"), body) }),
      "DELETE /secrets": ({ query }) => json(200, { done: books.remove(query.get("key")) }),
      "(?:GET|POST) /echo/*": ({ parts, query, method, body, headers }) =>
        json(200, {
          key: parts[0],
          query: Object.fromEntries(query),
          method,
          body,
          header: headers["x-key"] ?? "",
          ...JSON.parse(String(books.values.get("document") ?? "{}")),
        }),
    },
    (request) => (books.tokens.get(bearerOf(request)) ? undefined : json(401, {})),
  );
  const providerWith = (more = {}, given = token) => ({
    webhook: {
      url: `${server.url}/secrets?key={{ or .remoteRef.key .remoteRef.remoteKey }}`,
      result: { jsonPath: "$.value" },
      ...more,
      headers: { authorization: `Bearer ${given}`, ...more.headers },
    },
  });
  return {
    ...keeping(books),
    server,
    token,
    providerWith,
    provider: providerWith(),
    wrongProvider: providerWith({}, "wrong"),
    hasFixedToken: true,
    isRead: ({ method }) => method === "GET",
  };
}
