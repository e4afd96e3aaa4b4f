import * as z from "zod";
import { vault } from "../backends/vault/index.js";
import { type Issued, lifeOf } from "../backends/vault/life.js";
import { fromBuffer } from "../content/go/bytes.js";
import { parseJson, toSecretValue } from "../content/go/json.js";
import { Dict } from "../content/go/values.js";
import { jsonOf } from "../net/http.js";
import { Fault, quote } from "../schema/errors.js";
import { onFirstUse, text } from "../schema/shapes.js";
import { storeSettings } from "../schema/store.js";
import { type Generator, Unverifiable } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      provider: vault.schema.meta({ description: "The Vault, and the way to log in to it." }),
      path: text.meta({ description: "What to ask for.", example: '"database/creds/shop"' }),
      method: text
        .optional()
        .meta({ description: '"GET", "LIST", "DELETE", or any other to write.', default: '"GET"' }),
      parameters: z.record(z.string(), z.unknown()).optional().meta({ description: "The body of a write." }),
      getParameters: z.record(z.string(), z.array(z.string())).optional().meta({ description: "The query of a GET." }),
      resultType: z
        .enum(["Data", "Auth", "Raw"])
        .optional()
        .meta({ description: "The part of the answer that gives the keys.", default: '"Data"' }),
      allowEmptyResponse: z
        .boolean()
        .optional()
        .meta({ description: "Takes no answer for no keys.", default: "false" }),
      retrySettings: storeSettings.retrySettings,
      controller: text.optional().meta({ description: "The class of the controller that serves it." }),
    })
    .meta({ title: "VaultDynamicSecretGenerator", description: "The fields that one of Vault's engines issues." }),
);

type Spec = z.output<typeof schema>;

const isStaticRole = ({ path, method = "GET", resultType = "Data" }: Spec): boolean =>
  method === "GET" && resultType === "Data" && /\/static-creds?\//.test(path);

/**
 * A static role's `ttl` counts down, and would rewrite the Secret in each run. It is given as it stood at the last
 * rotation. A schedule rotates on the minute.
 */
function steadyTtl({ rotation_period, last_vault_rotation, ttl }: NonNullable<Issued["data"]>, asked: number): string {
  const next = Math.round((asked + Number(ttl) * 1000) / 60_000) * 60_000;
  return String(
    rotation_period || Math.max(0, Math.floor((next - Date.parse(String(last_vault_rotation))) / 1000)) || 0,
  );
}

export const VaultDynamicSecret = {
  field: "vaultDynamicSecret",
  schema,
  lifetime: "token",
  checkDirect: ({ provider }) => vault.checkDirect(provider),
  isAmbient: ({ provider }) => vault.isAmbient(provider),
  isRead: isStaticRole,
  lessorOf: ({ provider }) => ({ name: "vault", config: provider }),
  isLeasing: ({ path }) => path.includes("/creds/"),
  async verify({ provider, path }, context) {
    const { VaultClient } = await import("../backends/vault/client.js");
    const client = await VaultClient.connect(provider, context);
    const role = path.replace(/\/(static-)?(creds?|sts|issue)\/([^/]+)$/, "/$1roles/$3");
    const { status } = await (role === path ? Promise.resolve({ status: 403 }) : client.call("GET", role)).finally(() =>
      client.close().catch(() => undefined),
    );
    if (status === 404 || status === 400)
      throw new Fault({
        kind: "missing",
        cause: `Vault has no role at ${quote(role)}`,
        fix: "Create it, or correct the path",
      });
    if (status === 200) return;
    const fix = role === path ? "Run `apply` to find out" : `Let the login read ${quote(role)}`;
    throw new Unverifiable({
      kind: "denied",
      cause: `only asking for ${quote(path)} would show whether Vault issues it`,
      fix,
    });
  },
  async generate(spec, context) {
    const { VaultClient } = await import("../backends/vault/client.js");
    const { path, method = "GET", parameters = {}, getParameters = {}, resultType = "Data" } = spec;
    // The login stays, other than after a mere read: Vault would revoke what was issued with it.
    const client = await VaultClient.connect(spec.provider, context);
    const pairs = Object.entries(getParameters).flatMap(([name, all]) =>
      all.map((one): [string, string] => [name, one]),
    );
    // First, as each request uses up one use of a token that has few.
    const ofToken = await client.life();
    const asked = Date.now();
    const { status, body } = await (method === "GET" || method === "LIST"
      ? client.call("GET", path, `?${method === "GET" ? new URLSearchParams(pairs) : "list=true"}`)
      : method === "DELETE"
        ? client.call(method, path)
        : client.call("PUT", path, "", JSON.stringify(parameters)));
    if (isStaticRole(spec)) await client.close().catch(() => undefined);
    if (status === 400) {
      const fix = `Check that the role ${quote(path.replace(/.*\//, ""))} exists there, and the method and parameters`;
      throw new Fault({ kind: "invalid", cause: `Vault refuses the request for ${quote(path)}`, fix });
    }
    if (status === 204 || status === 404) {
      if (spec.allowEmptyResponse) return { values: new Map() };
      throw new Fault({ kind: "missing", cause: `Vault has nothing at ${quote(path)}`, fix: "Correct the path" });
    }
    const answer = parseJson(fromBuffer(body), { keepDigits: true });
    if (status !== 200 || !(answer instanceof Dict)) throw client.refusal(path, status);
    const fields = resultType === "Raw" ? answer : answer.get(resultType.toLowerCase());
    const issued = jsonOf<Issued>(body) ?? {};
    const values = new Map(
      [...(fields instanceof Dict ? fields : [])].map(([key, value]) => [key, toSecretValue(value)]),
    );
    if (isStaticRole(spec) && values.has("ttl")) values.set("ttl", steadyTtl(issued.data ?? {}, asked));
    const { lease_id: id, lease_duration: seconds = 0 } = issued;
    const lease = id ? { id, server: spec.provider.server, seconds, endsBy: ofToken.expires } : undefined;
    return { values, lease, ...lifeOf(issued, asked, ofToken) };
  },
} satisfies Generator<Spec>;
