import * as z from "zod";
import type { StoreContext } from "../backends/backend.js";
import { gcpsm } from "../backends/gcp/index.js";
import type { AccessToken } from "../backends/gcp/login.js";
import { auth } from "../backends/gcp/schema.js";
import { jsonOf } from "../net/http.js";
import { signedJwt } from "../net/jwt.js";
import { Rest } from "../net/rest.js";
import { refusedLogin } from "../net/sdk.js";
import { invalid } from "../schema/errors.js";
import { onFirstUse, text } from "../schema/shapes.js";
import { type Generator, unixTime, valuesOfText } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      projectID: text.meta({ description: "The project to log in to." }),
      auth: auth.prefault({}).meta({ description: "How to log in.", default: "the application default credentials" }),
    })
    .meta({
      title: "GcrAccessTokenGenerator",
      description: "A login to Google's Artifact Registry: `username`, `password` and `expiry`.",
    }),
);

/** A registry takes no token that the key signed itself, and Google's library ignores the key's `token_uri`. */
async function exchange(json: string, scope: string, context: StoreContext): Promise<AccessToken> {
  const key = jsonOf<{ type?: string; client_email?: string; private_key?: string; token_uri?: string }>(json);
  const aud = key?.token_uri ?? "https://oauth2.googleapis.com/token";
  if (key?.type !== "service_account" || !URL.canParse(aud))
    throw invalid("the credential is not a service account's JSON key", "Give the key file's whole text");
  const { origin, pathname } = new URL(aud);
  const form = {
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: signedJwt({ iss: key.client_email, scope, aud }, key.private_key ?? ""),
  };
  const { access_token, expires_in } = await new Rest(context.gate(`Google's token service at ${origin}`), origin)
    .json<{ access_token: string; expires_in: number }>({ path: pathname, form }, (answer) => answer.access_token)
    .catch(refusedLogin("with the service account's key", "Give a key that is valid"));
  return { token: access_token, expires: Date.now() + expires_in * 1000 };
}

export const GCRAccessToken = {
  field: "gcrAccessToken",
  schema,
  lifetime: "token",
  isShared: true,
  isAmbient: ({ auth }) => !auth.secretRef && !auth.workloadIdentity,
  keysOf: () => ["expiry", "password", "username"],
  registryOf: () => undefined,
  checkDirect: gcpsm.checkDirect,
  async generate(spec, context) {
    const { logIn, SCOPE } = await import("../backends/gcp/login.js");
    const key = spec.auth.secretRef?.secretAccessKeySecretRef;
    const granted = await (key ? exchange(await context.credential(key), SCOPE, context) : logIn(spec, context));
    // A token from the environment has at most an hour left.
    const expires = granted.expires || Date.now() + 3_600_000;
    return {
      values: valuesOfText({ username: "oauth2accesstoken", password: granted.token, expiry: unixTime(expires) }),
      expires,
      isCertain: Boolean(granted.expires),
    };
  },
} satisfies Generator<z.output<typeof schema>>;
