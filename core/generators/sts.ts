import * as z from "zod";
import { callSdk, refusedLogin } from "../net/sdk.js";
import { because, onFirstUse, text } from "../schema/shapes.js";
import { loginFields, stsOf } from "./aws-login.js";
import { type Generator, unixTime, valuesOfText } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      ...loginFields,
      requestParameters: z
        .strictObject({
          sessionDuration: z.int().min(900).optional().meta({ description: "In seconds.", default: "43200" }),
          serialNumber: text.optional().meta({ description: "The id of an MFA device." }),
          tokenCode: text.optional().meta({ description: "The code that the device shows." }),
        })
        .optional()
        .meta({ description: "What to ask of STS." }),
    })
    .refine(({ auth }) => !auth?.jwt, {
      path: ["auth", "jwt"],
      ...because("AWS gives a session token only for a user's own keys", "Set auth.keys"),
    })
    .meta({
      title: "StsSessionTokenGenerator",
      description: "Temporary AWS keys: `access_key_id`, `secret_access_key`, `session_token` and `expiration`.",
    }),
);

export const STSSessionToken = {
  field: "stsSessionToken",
  schema,
  lifetime: "token",
  isAmbient: ({ auth }) => !auth?.secretRef,
  isShared: true,
  keysOf: () => ["access_key_id", "expiration", "secret_access_key", "session_token"],
  async generate({ requestParameters: asked = {}, ...login }, context) {
    const [client, { failureOf }] = [await stsOf(login, context), await import("../backends/aws/service.js")];
    const request = {
      DurationSeconds: asked.sessionDuration,
      SerialNumber: asked.serialNumber,
      TokenCode: asked.tokenCode,
    };
    const { Credentials: keys } = await callSdk(context.gate(`AWS STS in ${login.region}`), failureOf, (abortSignal) =>
      client.getSessionToken(request, { abortSignal }),
    ).catch(refusedLogin("for a session token", "Give the keys of an IAM user"));
    const expires = Number(keys?.Expiration);
    const values = valuesOfText({
      access_key_id: keys?.AccessKeyId,
      secret_access_key: keys?.SecretAccessKey,
      session_token: keys?.SessionToken,
      expiration: unixTime(expires),
    });
    return { values, expires };
  },
} satisfies Generator<z.output<typeof schema>>;
