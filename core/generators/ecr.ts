// The one call that we make of ECR is signed by the STS client's signer, which spares every install two more SDKs.
import * as z from "zod";
import { THROTTLING } from "../backends/aws/schema.js";
import { Rest } from "../net/rest.js";
import { refusedLogin } from "../net/sdk.js";
import { goLiteral } from "../schema/formats.js";
import { onFirstUse } from "../schema/shapes.js";
import { loginFields, stsOf } from "./aws-login.js";
import { type Generator, unixTime, valuesOfText } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      ...loginFields,
      scope: z.enum(["private", "public"]).optional().meta({ description: "Which ECR.", default: '"private"' }),
    })
    .meta({
      title: "EcrAuthorizationTokenGenerator",
      description:
        "A login to Amazon ECR: `username`, `password`, `expires_at`, and for a private one `proxy_endpoint`.",
    }),
);

const APIS = {
  private: { service: "ecr", target: "AmazonEC2ContainerRegistry_V20150921", variable: "AWS_ECR_ENDPOINT" },
  public: { service: "ecr-public", target: "SpencerFrontendService", variable: "AWS_ECR_PUBLIC_ENDPOINT" },
};

interface Grant {
  authorizationToken?: string;
  expiresAt: number;
  proxyEndpoint?: string;
}

type Answer = { authorizationData?: Grant | Grant[] };

const grantIn = ({ authorizationData = [] }: Answer): Grant | undefined => [authorizationData].flat()[0];

export const ECRAuthorizationToken = {
  field: "ecrAuthorizationToken",
  schema,
  lifetime: "token",
  isAmbient: ({ auth }) => !auth?.secretRef && !auth?.jwt,
  isShared: true,
  keysOf: ({ scope }) => ["expires_at", "password", "username", ...(scope === "public" ? [] : ["proxy_endpoint"])],
  registryOf: ({ scope }) =>
    scope === "public" ? goLiteral("public.ecr.aws") : '(trimPrefix "https://" .proxy_endpoint)',
  async generate({ scope = "private", ...login }, context) {
    const { service, target, variable } = APIS[scope];
    const domain = login.region.startsWith("cn-") ? "amazonaws.com.cn" : "amazonaws.com";
    const { origin, protocol, hostname, host } = new URL(
      process.env[variable] || process.env.AWS_ENDPOINT_URL || `https://api.${service}.${login.region}.${domain}`,
    );
    const signer = await (await stsOf(login, context)).config.signer();
    const own = {
      host,
      "content-type": "application/x-amz-json-1.1",
      "x-amz-target": `${target}.GetAuthorizationToken`,
    };
    const { headers } = await signer.sign(
      { method: "POST", protocol, hostname, path: "/", headers: own, body: "{}" },
      { signingService: service },
    );
    const api = new Rest(context.gate(`Amazon ECR in ${login.region}`), origin, {
      codeOf: ({ __type }) => String(__type).split("#").at(-1),
      throttling: THROTTLING,
    });
    const answer = await api
      .json<Answer>({ path: "/", headers, json: {} }, (one) => grantIn(one)?.authorizationToken)
      .catch(refusedLogin("to ECR", `Allow ${service}:GetAuthorizationToken in the login's policy`));
    const { authorizationToken = "", expiresAt, proxyEndpoint } = grantIn(answer) as Grant;
    const [username, password] = Buffer.from(authorizationToken, "base64").toString().split(":");
    const expires = expiresAt * 1000;
    return {
      values: valuesOfText({ username, password, proxy_endpoint: proxyEndpoint, expires_at: unixTime(expires) }),
      expires,
    };
  },
} satisfies Generator<z.output<typeof schema>>;
