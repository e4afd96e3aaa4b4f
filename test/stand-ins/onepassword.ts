// A 1Password Connect server.
import { randomBytes } from "node:crypto";
import { Books, bearerOf, json, keeping, serve } from "./stand-in.js";

export const newId = () => randomBytes(13).toString("hex");

export async function startOnePassword() {
  const books = new Books();
  const token = books.issue();
  const vaults = ["shop", "shared", "unlisted"].map((name) => ({ id: newId(), name }));
  const items = new Map();
  const refuse = (status: number, message: string) => json(status, { status, message });

  /** `files` are names and contents. */
  const add = (title: string, fields: string[][], { vault = "shop", files = {}, ...more } = {}) => {
    const [id, home] = [newId(), vaults.find(({ name }) => name === vault).id];
    const attached = Object.entries(files).map(([name, content]) => {
      const file = newId();
      books.values.set(file, content);
      return { id: file, name, content_path: `/v1/vaults/${home}/items/${id}/files/${file}/content` };
    });
    const own = fields.map(([label, value]) => ({ id: newId(), type: "CONCEALED", label, value: value || undefined }));
    items.set(id, { id, title, vault: { id: home }, category: "LOGIN", fields: own, files: attached, ...more });
    return id;
  };
  const filtered = (all, query: URLSearchParams, field: string) => {
    const title = /^title eq "(.*)"$/s.exec(query.get("filter") ?? "")?.[1];
    return json(
      200,
      all.filter((one) => title === undefined || one[field] === title),
    );
  };
  const withItem = (answer) => (request) => {
    const [vault, id] = request.parts;
    const item = books.shown(id, items.get(id));
    if (item?.vault.id !== vault) return refuse(404, "Item not found");
    return books.denied.has(item.title) ? refuse(403, "Not authorized") : answer(item, request);
  };
  const store = (item) => {
    if (!item.title || !item.category || !item.vault?.id || item.fields?.some(({ type }) => !type))
      return refuse(400, "Invalid item");
    books.writes++;
    books.lag(item.id, items.get(item.id));
    items.set(item.id, {
      ...item,
      fields: (item.fields ?? []).map((field) => ({ ...field, id: field.id || newId() })),
    });
    return json(200, items.get(item.id));
  };
  const server = await serve(
    {
      "GET /v1/vaults": ({ query }) => filtered(vaults, query, "name"),
      "GET /v1/vaults/*": ({ parts }) =>
        json(
          200,
          vaults.find(({ id }) => id === parts[0]),
        ),
      "GET /v1/vaults/*/items": ({ parts, query }) =>
        filtered(
          [...items]
            .flatMap(([id, item]) => books.shown(id, item) ?? [])
            .filter(({ vault }) => vault.id === parts[0])
            .map(({ fields, files, ...summary }) => summary),
          query,
          "title",
        ),
      "GET /v1/vaults/*/items/*": withItem((item) => json(200, { ...item, version: ++books.reads })),
      "GET /v1/vaults/*/items/*/files/*/content": withItem((_, { parts }) => ({
        status: 200,
        body: books.values.get(parts[2]),
      })),
      "POST /v1/vaults/*/items": ({ parts, sent }) => store({ ...sent, id: newId(), vault: { id: parts[0] } }),
      "PUT /v1/vaults/*/items/*": withItem((item, { sent }) =>
        sent.id === item.id ? store(sent) : refuse(400, "Wrong id"),
      ),
      "DELETE /v1/vaults/*/items/*": withItem(({ id }) => ({ status: 204, body: items.delete(id) && "" })),
    },
    (request) => (books.tokens.get(bearerOf(request)) ? undefined : refuse(401, "Invalid token signature")),
  );
  // Connect's own client refuses to fetch files from a server that names no version.
  server.headers = { "1password-connect-version": "1.7.3" };
  const providerWith = (given: string) => ({
    onepassword: { connectHost: server.url, vaults: { shared: 2, shop: 1 }, auth: { token: given } },
  });
  const refTo = (key: string) => ({ key, property: "v" });
  return {
    ...keeping(books, refTo),
    server,
    add,
    items,
    provider: providerWith(token),
    wrongProvider: providerWith("wrong"),
    hasFixedToken: true,
    holdsBinary: true,
    put(name: string, value: string | Buffer) {
      const isText = typeof value === "string";
      add(name, isText ? [["v", value]] : [], isText ? {} : { category: "DOCUMENT", files: { v: value } });
      return refTo(name);
    },
    isRead: ({ method, path }) => method === "GET" && /items\/\w+$/.test(path),
  };
}
