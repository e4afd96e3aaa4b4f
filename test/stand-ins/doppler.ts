// Doppler's API for one config.
import { onTestFinished, vi } from "vitest";
import { accountOf, Books, bearerOf, json, keeping, serve } from "./stand-in.js";

export async function startDoppler(port = 0) {
  const books = new Books();
  const token = books.issue();
  const refuse = (status: number, message: string) => json(status, { success: false, messages: [message] });
  const isOurs = (project, config) => (project ?? "shop") === "shop" && (config ?? "prd") === "prd";
  const RENAMERS = {
    "lower-kebab": (name: string) => name.toLowerCase().replaceAll("_", "-"),
    "tf-var": (name: string) => `TF_VAR_${name.toLowerCase()}`,
  };
  const server = await serve(
    {
      "POST /v3/auth/oidc": async ({ sent }) => {
        const accounts = await Promise.all(
          [server.url, "clusterSecretStore:store"].map((audience) => accountOf(sent.token, audience)),
        );
        return sent.identity === "identity" && accounts.every((one) => books.trusted.has(one))
          ? json(200, { success: true, token: books.issue(), expires_at: "2099-01-01T00:00:00Z" })
          : refuse(401, "Invalid identity");
      },
      "GET /v3/projects": () => json(200, { projects: [] }),
      "GET /v3/configs/config/secrets/download": ({ query }) => {
        books.reads++;
        if (!isOurs(query.get("project"), query.get("config"))) return refuse(404, "Could not find requested config");
        if (books.denied.size > 0) return refuse(403, "This token does not have access to requested config");
        const rename = RENAMERS[query.get("name_transformer")] ?? String;
        const asked = [...books.values].filter(([name]) => query.get("secrets")?.split(",").includes(name) ?? true);
        const all = asked.map(([name, value]) => [rename(name), value]);
        if (query.get("format") !== "env") return json(200, Object.fromEntries(all));
        return { status: 200, body: all.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join("\n") };
      },
      // 0.16.2 reads one secret here.
      "GET /v3/configs/config/secret": ({ query }) => {
        const [name, value = null] = [query.get("name"), books.values.get(query.get("name"))];
        return json(200, { name, value: { raw: value, computed: value }, success: true });
      },
      "POST /v3/configs/config/secrets": ({ sent: { project, config, secrets, change_requests: changes } }) => {
        if (!isOurs(project, config) || !secrets === !changes)
          return refuse(400, "Give either secrets or change_requests");
        for (const [name, value] of Object.entries<string>(secrets ?? {})) books.write(name, value);
        for (const { originalName, shouldDelete } of changes ?? []) if (shouldDelete) books.remove(originalName);
        return json(200, { success: true });
      },
    },
    (request) => {
      const given = bearerOf(request).replace(/^Basic (.*)/, (_, pair) => atob(pair).slice(0, -1));
      return request.path.endsWith("/oidc") || books.tokens.get(given) ? undefined : refuse(401, "Invalid Auth token");
    },
    { port },
  );
  vi.stubEnv("DOPPLER_BASE_URL", server.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const providerWith = (auth: object, more = {}) => ({ doppler: { project: "shop", config: "prd", auth, ...more } });
  return {
    ...keeping(books),
    server,
    provider: providerWith({ token }),
    wrongProvider: providerWith({ token: "wrong" }),
    keyless: {
      provider: (serviceAccountRef: object) =>
        providerWith({ oidcConfig: { identity: "identity", serviceAccountRef } }),
      trust: (account: string) => books.trusted.add(account),
    },
    hasFixedToken: true,
    isRead: ({ path }) => path.includes("/download"),
  };
}
