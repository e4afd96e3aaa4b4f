import * as z from "zod";
import { signedJwt } from "../net/jwt.js";
import { bearer, Rest, segment } from "../net/rest.js";
import { refusedLogin } from "../net/sdk.js";
import { credential } from "../schema/references.js";
import { httpUrl, onFirstUse, stringMap, text } from "../schema/shapes.js";
import { type Generator, valuesOfText } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      url: httpUrl.optional().meta({ description: "The API's address.", default: '"https://api.github.com"' }),
      appID: text.meta({ description: "The App's id." }),
      installID: text.meta({ description: "The id of its installation." }),
      repositories: z.array(text).optional().meta({ description: "Limits the token to these.", default: "all" }),
      permissions: stringMap
        .optional()
        .meta({ description: "Limits the token's rights.", example: '{ contents: "read" }' }),
      auth: z
        .strictObject({
          privateKey: z
            .strictObject({
              secretRef: credential.meta({ description: "The PEM text, or the key of a Secret with it." }),
            })
            .meta({ description: "The App's private key." }),
        })
        .meta({ description: "How to log in." }),
    })
    .meta({ title: "GithubAccessTokenGenerator", description: "A GitHub App's installation token, under `token`." }),
);

export const GithubAccessToken = {
  field: "githubAccessToken",
  schema,
  lifetime: "token",
  isShared: true,
  keysOf: () => ["token"],
  async generate({ url = "https://api.github.com", appID, installID, repositories, permissions, auth }, context) {
    const assertion = signedJwt({ iss: appID }, await context.credential(auth.privateKey.secretRef));
    const { token, expires_at } = await new Rest(context.gate(`GitHub at ${url}`), url)
      .json<{ token?: string; expires_at: string }>(
        {
          path: `/app/installations/${segment(installID)}/access_tokens`,
          headers: { ...bearer(assertion), accept: "application/vnd.github+json" },
          json: { repositories: repositories?.length ? repositories : undefined, permissions },
        },
        (answer) => answer.token,
      )
      .catch(refusedLogin(`as App ${appID}`, "Check appID, installID, the key, and what the installation may reach"));
    return { values: valuesOfText({ token }), expires: Date.parse(expires_at) || undefined };
  },
} satisfies Generator<z.output<typeof schema>>;
