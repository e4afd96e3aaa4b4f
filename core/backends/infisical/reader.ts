import { posix } from "node:path";
import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { rawAt } from "../../content/path/index.js";
import { textOf } from "../../content/path/scan.js";
import { bearer, Rest, type RestRequest, segment } from "../../net/rest.js";
import { deniedOn403, Login, missingOn } from "../../net/sdk.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { nameTest, noProperty, readerOfValues } from "../values.js";
import { lookAgain } from "../writes.js";
import { logIn } from "./login.js";
import type { InfisicalConfig } from "./schema.js";

interface Secret {
  secretKey: string;
  secretValue: string;
  secretPath?: string;
  secretValueHidden?: boolean;
}

const RAW = "/v3/secrets/raw";
const FIX = "Give the identity a role in the project that allows it";

/** A wrong project, environment or folder is "NotFound" too, and must not read as a deletion. */
const codeOf = ({ error, message }: Record<string, unknown>): string | undefined =>
  error === "NotFound" && /^Secret (with name .* )?not found/s.test(String(message))
    ? "NoSuchSecret"
    : String(error ?? "");

/** ESO gives a property that is not text as empty. */
function textAt(json: Bytes, ref: RemoteRef): Bytes {
  const raw = rawAt(json, fromText(ref.property ?? "")) ?? noProperty(ref);
  return raw.startsWith('"') ? textOf(raw) : "";
}

/** A listing puts a placeholder where the login may see a secret's name alone. */
function shownValue({ secretKey, secretValue, secretValueHidden }: Secret): Bytes {
  if (!secretValueHidden) return fromText(secretValue);
  throw new Fault({ kind: "denied", cause: `Infisical hides the value of ${quote(secretKey)}`, fix: FIX });
}

export async function infisicalReader(config: InfisicalConfig, context: StoreContext): Promise<Reader> {
  const address = (config.hostAPI || "https://app.infisical.com").replace(/(\/api)?\/?$/, "/api");
  const api = new Rest(context.gate(`Infisical at ${address}`), address, {
    tls: { ca: await context.authority(config) },
    codeOf,
  });
  const login = new Login(
    () => logIn(config, api, context),
    ({ status, code }) => status === 401 || code === "TokenError",
  );
  await login.current();
  const {
    projectSlug,
    environmentSlug: environment,
    recursive = false,
    expandSecretReferences = true,
  } = config.secretsScope;
  const root = config.secretsScope.secretsPath || "/";
  const scope = { workspaceSlug: projectSlug, environment, expandSecretReferences, include_imports: true };

  const ask = <T>(what: string, call: RestRequest, isSound: (answer: T) => unknown): Promise<T> =>
    login
      .use((token) => api.json({ ...call, headers: bearer(token) }, isSound))
      .catch(deniedOn403(what, FIX, call.json ? "writing" : "reading"));

  const placeOf = (key: string): { secretPath: string; path: string } => {
    const cut = key.lastIndexOf("/");
    const folder = key.slice(0, Math.max(cut, 0));
    const secretPath = key.startsWith("/") ? folder || "/" : folder ? posix.join(root, folder) : root;
    return { secretPath, path: `${RAW}/${segment(key.slice(cut + 1))}` };
  };
  // One request for each key: in a listing, a secret that the login may not see looks like one that is gone.
  const get = async (key: string, more = {}): Promise<Bytes | undefined> => {
    const { path, secretPath } = placeOf(key);
    const call = { path, query: { ...scope, secretPath, ...more } };
    const answer = await ask<{ secret: Secret }>(
      key,
      call,
      ({ secret }) => typeof secret?.secretValue === "string",
    ).catch(missingOn("NoSuchSecret"));
    return answer && shownValue(answer.secret);
  };

  return {
    ...readerOfValues(({ key }) => context.once(`key ${key}`, () => get(key)), textAt),
    async find(query, warn) {
      if (query.tags) throw invalid("Infisical's secrets cannot be found by tags", "Find by name or path");
      const call = { path: RAW, query: { ...scope, secretPath: root, recursive } };
      const { secrets, imports = [] } = await context.once("all", () =>
        ask<{ secrets: Secret[]; imports?: { secrets: Secret[] }[] }>(root, call, ({ secrets }) =>
          Array.isArray(secrets),
        ),
      );
      const { path = root } = query;
      const why = !root.startsWith(path) && (path.startsWith(root) ? !recursive && "set its recursive" : "change it");
      if (why) warn(`nothing in ${quote(path)} is found, as ESO looks only in the store's secretsPath: ${why}`);
      const matches = nameTest(query);
      const isWanted = ({ secretKey, secretPath = "" }: Secret): boolean =>
        matches(secretKey) && secretPath.startsWith(query.path ?? "");
      // As in ESO: of one name, the last of the folders counts, and then the first import.
      const candidates = [...imports.flatMap((one) => one.secrets).reverse(), ...secrets].filter(isWanted);
      const chosen = [...new Map(candidates.map((secret) => [secret.secretKey, secret])).values()];
      for (const { secretKey, secretPath = "" } of chosen)
        if (secrets.filter((one) => one.secretKey === secretKey && isWanted(one)).length > 1)
          warn(`${quote(secretKey)} is in several folders, and as in ESO that of ${quote(secretPath)} counts`);
      return new Map(chosen.map((secret) => [fromText(secret.secretKey), shownValue(secret)]));
    },
    async open(key) {
      const value = await get(key, { include_imports: false, expandSecretReferences: false });
      const { path, secretPath } = placeOf(key);
      const change = async (method: string, fields = {}): Promise<void> => {
        const lookUp = { path: `/v1/projects/slug/${segment(projectSlug)}` };
        const project = await context.once("project", () => ask<{ id: string }>(projectSlug, lookUp, ({ id }) => id));
        const json = { workspaceId: project.id, environment, secretPath, ...fields };
        // Under a policy of approvals, the answer is a request for the change and holds no secret.
        const answer = await ask<{ approval?: object }>(
          key,
          { method, path, json, maxRetries: method === "PATCH" ? undefined : 0 },
          Boolean,
        ).catch(lookAgain(key));
        if (answer.approval)
          throw new Fault({
            kind: "denied",
            cause: `the change of ${quote(key)} waits for an approval`,
            fix: "Approve it in Infisical, and run again",
          });
      };
      return {
        value,
        write: async (next) =>
          change(value === undefined ? "POST" : "PATCH", {
            secretValue: toText(next as Bytes),
            skipMultilineEncoding: true,
          }),
        remove: () => change("DELETE"),
      };
    },
  };
}
