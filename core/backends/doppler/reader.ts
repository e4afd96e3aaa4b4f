import { type Bytes, fromBuffer, fromText, toText } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import type { Reply } from "../../net/http.js";
import { bearer, Rest, type RestRequest } from "../../net/rest.js";
import { deniedOn403, Login, refusedLogin } from "../../net/sdk.js";
import { quote } from "../../schema/errors.js";
import { defined, isPlainObject } from "../../schema/shapes.js";
import type { Reader, StoreContext } from "../backend.js";
import { absent, nameTest, readerOfValues, valuesOfText } from "../values.js";
import type { DopplerConfig } from "./schema.js";

const SECRETS = "/v3/configs/config/secrets";

async function logIn({ auth }: DopplerConfig, api: Rest, address: string, context: StoreContext): Promise<string> {
  if (auth.secretRef) return (await context.credential(auth.secretRef.dopplerToken)).trim();
  const {
    identity,
    serviceAccountRef: account,
    expirationSeconds,
  } = auth.oidcConfig as NonNullable<typeof auth.oidcConfig>;
  const { kind, name } = context.store;
  const ofStore = kind === "SecretStore" ? `secretStore:${context.namespace}:${name}` : `clusterSecretStore:${name}`;
  const audiences = account.audiences?.length ? [ofStore] : [address, ofStore];
  const json = { identity, token: await context.serviceAccountToken(account, audiences, expirationSeconds) };
  const answer = await api
    .json<{ token: string }>({ path: "/v3/auth/oidc", json }, ({ token }) => token)
    .catch(refusedLogin(`as service account "${account.name}"`, "Check the identity's issuer, subject and audience"));
  return answer.token;
}

export async function dopplerReader(config: DopplerConfig, context: StoreContext): Promise<Reader> {
  // The controller takes the address from the same variable.
  const address = process.env.DOPPLER_BASE_URL || "https://api.doppler.com";
  const api = new Rest(context.gate("Doppler"), address);
  const login = new Login(() => logIn(config, api, address, context));
  await login.current();
  const where = defined({ project: config.project || undefined, config: config.config || undefined });
  const place = where.config ? `the config ${quote(where.config)}` : "the token's config";
  const send = (call: RestRequest, verb?: string): Promise<Reply> =>
    login
      .use((token) => api.send({ ...call, headers: { ...call.headers, ...bearer(token) } }))
      .catch(deniedOn403(where.config ?? "the config", "Give the token that right on it", verb));

  const download = (transformer?: string, format?: string): Promise<Values> =>
    context.once(`${transformer} ${format}`, async () => {
      const headers = format && format !== "json" ? { accept: "text/plain" } : {};
      const reply = await send({
        path: `${SECRETS}/download`,
        query: { ...where, name_transformer: transformer, format },
        headers,
      });
      if (format) return new Map([["DOPPLER_SECRETS_FILE", fromBuffer(reply.body)]]);
      const isSound = (all: unknown): boolean =>
        isPlainObject(all) && Object.values(all).every((one) => typeof one === "string");
      return valuesOfText(Object.entries(api.parse<Record<string, string>>(reply, isSound)));
    });
  const valueAt = async (key: string): Promise<Bytes | undefined> => (await download()).get(fromText(key));
  const change = async (json: object): Promise<void> =>
    void (await send({ path: SECRETS, json: { ...where, ...json } }, "writing"));

  return {
    // ESO takes no notice of a property here.
    ...readerOfValues(
      async ({ key }) => (await valueAt(key)) ?? absent(key, place),
      (whole) => whole,
    ),
    async find(query) {
      const [all, matches] = [await download(config.nameTransformer, config.format), nameTest(query)];
      return new Map([...all].filter(([name]) => matches(toText(name)) && toText(name).startsWith(query.path ?? "")));
    },
    open: async (name) => ({
      value: await valueAt(name),
      write: async (value) => change({ secrets: { [name]: toText(value as Bytes) } }),
      remove: () => change({ change_requests: [{ name, originalName: name, value: null, shouldDelete: true }] }),
    }),
  };
}
