// GitLab's API for the CI/CD variables of one project, and of its two groups.
import { Books, json, keeping, serve } from "./stand-in.js";

const GROUPS = [
  { id: 2, full_path: "acme/shop" },
  { id: 1, full_path: "acme" },
];
const PAGE = 10;

export async function startGitlab() {
  const books = new Books();
  const token = books.issue();
  const variables = { "projects/acme/shop/web": [], "groups/1": [], "groups/2": [] };
  const add = (key: string, value: string | null, environment_scope = "*", owner = "projects/acme/shop/web") =>
    variables[owner].push({ key, value, environment_scope, variable_type: "env_var" });
  const owned =
    (answer) =>
    ({ parts: [kind, id, key], query }) => {
      if (books.denied.size > 0) return json(403, { message: "403 Forbidden" });
      return variables[`${kind}/${id}`]
        ? answer(variables[`${kind}/${id}`], query, key)
        : json(404, { message: "404 Project Not Found" });
    };
  const server = await serve(
    {
      "GET /api/v4/projects/acme%2Fformer/(?:variables|groups)(?:/*)?": ({ path }) => ({
        status: 301,
        headers: { location: server.url + path.replace("acme%2Fformer", "acme%2Fshop%2Fweb") },
      }),
      "GET /api/v4/projects/*/groups": () => json(200, GROUPS),
      "GET /api/v4/*/*/variables": owned((all, query) => {
        books.reads++;
        // The second page is empty, as it is when the variables that it held may not be seen.
        const [page, total] = [
          Number(query.get("page") || 1),
          all.length > PAGE ? Math.ceil(all.length / PAGE) + 1 : 1,
        ];
        const from = Math.max(page - 2, 0) * PAGE;
        const headers = { "x-page": page, "x-total-pages": total, "x-next-page": page < total ? page + 1 : "" };
        return json(200, page === 2 ? [] : all.slice(from, from + PAGE), headers);
      }),
      "GET /api/v4/*/*/variables/*": owned((all, query, key) => {
        const scope = query.get("filter[environment_scope]");
        const found = all.filter((one) => one.key === key && (!scope || one.environment_scope === scope));
        if (found.length > 1) return json(409, { message: "There are multiple variables with provided parameters" });
        return found[0] ? json(200, found[0]) : json(404, { message: "404 Variable Not Found" });
      }),
    },
    ({ headers }) =>
      books.tokens.get(headers["private-token"] as string) ? undefined : json(401, { message: "401 Unauthorized" }),
  );
  const providerWith = (more = {}) => ({
    gitlab: { url: server.url, projectID: "acme/shop/web", auth: { token }, ...more },
  });
  return {
    ...keeping(books),
    server,
    add,
    providerWith,
    provider: providerWith(),
    wrongProvider: providerWith({ auth: { token: "wrong" } }),
    put: (key: string, value: string) => add(key, value) && { key },
    hasFixedToken: true,
    isRead: ({ path }) => path.includes("/variables"),
    isLaterPage: ({ path }) => path.includes("&page="),
  };
}
